import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  codeFolding,
  ensureSyntaxTree,
  foldEffect,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter, tagHighlighter, tags } from "@lezer/highlight";
import { assignment, say } from "./document.ts";
import { marks } from "./marks.ts";

const KEYS: Record<string, (view: EditorView) => boolean> = {
  indent: commands.indentMore,
  dedent: commands.indentLess,
  undo: commands.undo,
  redo: commands.redo,
};
const functionNames = tagHighlighter([
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "tok-function" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "tok-function tok-defined" },
]);

interface Listeners {
  onEdit(): void;
  /** The student has put the cursor into this exercise. */
  onEnter(exercise: string): void;
}

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, code: string, { onEdit, onEnter }: Listeners) {
    this.view = new EditorView({
      parent,
      doc: code,
      extensions: [
        [pythonLanguage, indentUnit.of("    "), indentOnInput(), closeBrackets(), bracketMatching()],
        [syntaxHighlighting(classHighlighter), syntaxHighlighting(functionNames)],
        codeFolding({ placeholderText: say("statement") }),
        [
          lineNumbers(),
          drawSelection(),
          highlightActiveLine(),
          commands.history(),
          marks.fault.field,
          marks.step.field,
        ],
        keymap.of([
          ...closeBracketsKeymap,
          ...commands.defaultKeymap,
          ...commands.historyKeymap,
          commands.indentWithTab,
        ]),
        EditorView.contentAttributes.of({ "aria-label": say("editor"), "aria-describedby": "editor-keys" }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (transactions.some((one) => one.annotation(Transaction.remote))) return;
          if (docChanged) onEdit();
          const exercise = transactions.some((one) => one.annotation(Transaction.userEvent)) && this.exerciseAtCursor();
          if (exercise) onEnter(exercise);
        }),
      ],
    });
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  /** Only what differs is replaced, so the cursor stays. It is no edit: undo does not take it back. */
  set code(text: string) {
    const [old, code] = [this.code, this.view.state.toText(text).toString()];
    let [from, tail] = [0, 0];
    const shared = Math.min(old.length, code.length);
    while (from < shared && old[from] === code[from]) from++;
    while (tail < shared - from && old.at(-1 - tail) === code.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from, to: old.length - tail, insert: code.slice(from, code.length - tail) },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }

  focus(): void {
    this.view.focus();
  }

  mark(kind: keyof typeof marks, line: number | null, remark = ""): void {
    this.view.dispatch({ effects: marks[kind].set.of({ line, remark }) });
  }

  reveal(line: number, movesCursor = false): void {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    const selection = movesCursor ? { anchor: from + text.length - text.trimStart().length } : undefined;
    this.view.dispatch({ selection, effects: EditorView.scrollIntoView(from, { yMargin: 90 }) });
  }

  /** Its head comes to the top, and the cursor to its end. */
  goTo(exercise: string): void {
    const found = this.exercises().findLast(({ name }) => name === exercise);
    if (!found) {
      this.reveal(this.view.state.doc.lines, true); // a whole program stands at the end
      return;
    }
    const anchor = found.from + this.view.state.sliceDoc(found.from, found.to).trimEnd().length;
    const head = this.view.state.doc.lineAt(found.from).from;
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(head, { y: "start", yMargin: 16 }),
    });
  }

  /** The page shows each statement beside the editor, so there it takes one line until it is clicked. */
  foldStatements(): void {
    const { state } = this.view;
    const effects = this.exercises().flatMap(({ from, to }) => {
      const found = /^([^\n]*:\n\s*""")(.*?)"""/s.exec(state.sliceDoc(from, to));
      const start = from + (found?.[1].length ?? 0);
      return found ? foldEffect.of({ from: start, to: start + found[2].length }) : [];
    });
    this.view.dispatch({ effects });
  }

  /** A key of the row that touch screens get: a command's name, or text. */
  press(key: string): void {
    if (KEYS[key]) KEYS[key](this.view);
    else this.view.dispatch(this.view.state.replaceSelection(key), { userEvent: "input.type", scrollIntoView: true });
    this.focus();
  }

  private exerciseAtCursor(): string | undefined {
    const { head } = this.view.state.selection.main;
    return this.exercises().find(({ from, to }) => from <= head && head <= to)?.name;
  }

  private exercises(): { name: string; from: number; to: number }[] {
    const { state } = this.view;
    const found: ReturnType<Editor["exercises"]> = [];
    ensureSyntaxTree(state, state.doc.length, 300)?.iterate({
      enter({ node, from, to }) {
        const head = /^(Function|Class)Definition$/.test(node.name) && node.getChild("VariableName");
        const name = head ? state.sliceDoc(head.from, head.to) : "";
        if (assignment.exercises.includes(name)) found.push({ name, from, to });
        return node.name !== "FunctionDefinition";
      },
    });
    return found;
  }
}
