// The console's line.

import { closeCompletion } from "@codemirror/autocomplete";
import { history } from "@codemirror/commands";
import { Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { element, say } from "../document.ts";
import { press, pythonText } from "./python_text.ts";

const TEXTS = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])+"|'(?:\\.|[^'\\\n])+'|#.*/g;

/** As in Python's own console: a block ends with an empty line. */
function isComplete(text: string): boolean {
  const code = text.replace(TEXTS, (found) => (found[0] === "#" ? "" : "_"));
  const count = (pattern: RegExp) => code.match(pattern)?.length ?? 0;
  if (/\n\s*\n\s*$/.test(text)) return true;
  if (count(/[([{]/g) > count(/[)\]}]/g) || /"""|'''/.test(code)) return false;
  return !/(:[ \t]*|\\|^@.*|:[ \t]*\n(?:[ \t].*\n)*[ \t]+\S.*)$/.test(code);
}

export class Prompt {
  private readonly view: EditorView;
  private readonly earlier: string[] = [];
  private position = 0;

  constructor(elsewhere: () => string, submit: (text: string) => void) {
    const enter = ({ state }: EditorView) => {
      const { head } = state.selection.main;
      if (!isComplete(this.text) || (state.doc.lineAt(head).number < state.doc.lines && head > 0)) return false;
      const text = this.text.trimEnd();
      this.text = "";
      if (text) submit(text);
      return true;
    };
    const keys = keymap.of([
      { key: "Enter", run: enter },
      { key: "ArrowUp", run: () => this.leaf(-1) },
      { key: "ArrowDown", run: () => this.leaf(1) },
    ]);
    this.view = new EditorView({
      parent: element("prompt"),
      extensions: [
        [Prec.high(keys), pythonText(() => [elsewhere(), ...this.earlier].join("\n")), history()],
        [EditorView.lineWrapping, placeholder(say("prompt"))],
        EditorView.contentAttributes.of({ "aria-label": say("prompt"), enterkeyhint: "enter" }),
      ],
    });
  }

  focus(): void {
    this.view.focus();
  }

  press(key: string): void {
    press(this.view, key);
  }

  /** For the arrow keys. */
  remember(text: string): void {
    if (text !== this.earlier.at(-1)) this.earlier.push(text);
    this.position = this.earlier.length;
  }

  private get text(): string {
    return this.view.state.doc.toString();
  }

  private set text(insert: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, selection: { anchor: insert.length }, scrollIntoView: true });
    closeCompletion(this.view);
  }

  private leaf(way: number): boolean {
    const { doc, selection } = this.view.state;
    const isAtEdge = doc.lineAt(selection.main.head).number === (way < 0 ? 1 : doc.lines);
    const wanted = this.position + way;
    if (!isAtEdge || wanted < 0 || wanted > this.earlier.length) return false;
    this.position = wanted;
    this.text = this.earlier[wanted] ?? "";
    return true;
  }
}
