// The editor. Each of the student's files has a tab, with its own cursor and undo.

import { history, indentWithTab, isolateHistory } from "@codemirror/commands";
import { codeFolding, foldEffect } from "@codemirror/language";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type StateEffect, Transaction, type TransactionSpec } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import type { Files, Place } from "../../messages.ts";
import { assignment, element, made, onClick, say } from "../document.ts";
import { type Definition, definitions, textOf } from "./definitions.ts";
import { marks } from "./marks.ts";
import { press, pythonText } from "./python_text.ts";

const undoing = new Compartment();

interface Listeners {
  onEdit(): void;
  /** The student has put the cursor into this exercise. */
  onEnter(exercise: string): void;
}

export function areSame(one: Files | null, other: Files): boolean {
  return one !== null && Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
}

/** Only what differs is replaced, so the cursor stays. */
function change(old: string, text: string) {
  let [from, tail] = [0, 0];
  const shared = Math.min(old.length, text.length);
  while (from < shared && old[from] === text[from]) from++;
  while (tail < shared - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

export class Editor {
  /** The one in front. */
  file = "";
  private readonly view = new EditorView({ parent: element("editor") });
  private readonly states = new Map<string, EditorState>();
  private readonly scrolled = new Map<string, StateEffect<unknown>>();

  constructor(private readonly listeners: Listeners) {
    onClick("file", (file) => {
      this.bringForward(file);
      this.enter();
    });
  }

  get files(): Files {
    return Object.fromEntries([...this.states.keys()].map((file) => [file, this.state(file).doc.toString()]));
  }

  /** If it `isUndone` by Ctrl+Z, that is one step. If not, the steps before it are forgotten, as they no longer fit. */
  show(files: Files, isUndone: boolean): void {
    for (const file of this.states.keys()) if (!(file in files)) this.states.delete(file);
    for (const [file, text] of Object.entries(files)) {
      if (!this.states.has(file)) this.states.set(file, this.newState(file, text));
      const old = this.state(file).doc.toString();
      const changes = change(old, this.state(file).toText(text).toString());
      const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
      if (changes.insert || changes.from < changes.to) this.apply(file, { changes, annotations });
      for (const kept of isUndone ? [] : [[], history()]) this.apply(file, { effects: undoing.reconfigure(kept) });
    }
    const tabs = Object.keys(files).map((file) => {
      const tab = made("button", file);
      tab.dataset.file = file;
      return tab;
    });
    element("files").replaceChildren(...tabs);
    this.bringForward(this.file in files ? this.file : Object.keys(files)[0]);
  }

  focus(): void {
    this.view.focus();
  }

  find(): void {
    openSearchPanel(this.view);
  }

  press(key: string): void {
    press(this.view, key);
  }

  mark(kind: keyof typeof marks, place: Place | null, remark = ""): void {
    for (const file of this.states.keys())
      this.apply(file, { effects: marks[kind].set.of({ line: file === place?.file ? place.line : null, remark }) });
  }

  reveal({ file, line }: Place, movesCursor = false): void {
    if (!this.states.has(file)) return;
    this.bringForward(file);
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    const selection = movesCursor ? { anchor: from + text.length - text.trimStart().length } : undefined;
    this.view.dispatch({ selection, effects: EditorView.scrollIntoView(from, { yMargin: 90 }) });
  }

  /** Its head comes to the top, and the cursor to its end. A whole program is at the end of its file. */
  goTo(exercise: string): void {
    this.bringForward(assignment.exercises[exercise]);
    const text = this.view.state.doc.toString();
    const found = this.exercises(this.file).findLast(({ name }) => name === exercise);
    const anchor = found ? found.from + textOf(text, found).length : text.trimEnd().length;
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(found?.from ?? anchor, { y: found ? "start" : "nearest", yMargin: 16 }),
    });
  }

  /** The page shows each statement beside the editor, so there it takes one line until it is clicked. */
  foldStatements(): void {
    for (const file of this.states.keys()) {
      const effects = this.exercises(file).flatMap(({ from, to }) => {
        const found = /^([^\n]*:\n\s*""")(.*?)"""/s.exec(this.state(file).sliceDoc(from, to));
        const start = from + (found?.[1].length ?? 0);
        return found ? foldEffect.of({ from: start, to: start + found[2].length }) : [];
      });
      this.apply(file, { effects });
    }
  }

  private state(file: string): EditorState {
    return file === this.file ? this.view.state : (this.states.get(file) as EditorState);
  }

  private apply(file: string, spec: TransactionSpec): void {
    if (file === this.file) this.view.dispatch(spec);
    else this.states.set(file, this.state(file).update(spec).state);
  }

  private bringForward(file: string): void {
    if (file !== this.file && this.states.has(file)) {
      if (this.states.has(this.file)) this.states.set(this.file, this.view.state);
      this.scrolled.set(this.file, this.view.scrollSnapshot());
      this.view.setState(this.state(file));
      this.file = file;
      this.view.dispatch({ effects: this.scrolled.get(file) ?? EditorView.scrollIntoView(0) });
    }
    for (const tab of element("files").children) tab.ariaCurrent = String(tab.textContent === this.file);
  }

  private newState(file: string, doc: string): EditorState {
    const elsewhere = () => Object.values({ ...this.files, [file]: "" }).join("\n");
    return EditorState.create({
      doc,
      extensions: [
        [pythonText(elsewhere), undoing.of(history()), search({ top: true })],
        [lineNumbers(), highlightActiveLine(), marks.fault.field, marks.step.field],
        codeFolding({ placeholderText: say("statement") }),
        keymap.of([...searchKeymap, { key: "Mod-h", run: openSearchPanel }, indentWithTab]),
        EditorView.contentAttributes.of({ "aria-label": say("editor"), "aria-describedby": "editor-keys" }),
        EditorView.updateListener.of((update) => this.updated(update)),
      ],
    });
  }

  private updated({ docChanged, transactions }: ViewUpdate): void {
    if (transactions.some((one) => one.annotation(Transaction.remote))) return;
    if (docChanged) this.listeners.onEdit();
    if (transactions.some((one) => one.annotation(Transaction.userEvent))) this.enter();
  }

  /** Outside all definitions, the cursor is in the exercise that has none: a whole program, or a file's only one. */
  private enter(): void {
    const [{ head }, found] = [this.view.state.selection.main, this.exercises(this.file)];
    const here = Object.keys(assignment.exercises).filter((name) => assignment.exercises[name] === this.file);
    const stubs = definitions(assignment.skeleton[this.file] ?? "").map(({ name }) => name);
    const exercise =
      found.findLast(({ from, to }) => from <= head && head < to)?.name ??
      here.find((name) => here.length === 1 || !stubs.includes(name));
    if (exercise) this.listeners.onEnter(exercise);
  }

  private exercises(file: string): Definition[] {
    return definitions(this.state(file).doc.toString()).filter(({ name }) => assignment.exercises[name] === file);
  }
}
