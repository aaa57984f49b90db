// Run and the console: one screen, on which a program prints and asks, and the student tries things.

import type { Ending, Files, Happening } from "../messages.ts";
import { assignment, element, linkTo, made, say, sentence } from "./document.ts";
import { areSame, type Editor } from "./editing/editor.ts";
import { Prompt } from "./editing/prompt.ts";
import { showTab } from "./layout.ts";
import { ask, Stopped, stop, type } from "./python.ts";
import { Screen } from "./screen.ts";

type State = "idle" | "running" | "waiting";
type Start = (onReply: (happening: Happening) => void, signal: AbortSignal) => Promise<void>;

/** The element of web/feedback/turtle.js. */
interface TurtleCanvas extends HTMLElement {
  extend(start: number, entries: unknown[]): void;
  follow(poses: unknown[]): void;
}

export class Terminal {
  readonly prompt: Prompt;
  private readonly screen = new Screen();
  private readonly typed = element<HTMLInputElement>("typed");
  private readonly canvas = element<TurtleCanvas>("drawing");
  private latest = new AbortController();
  /** Pasted lines that the program has not asked for yet. */
  private ahead: string[] = [];

  constructor(private readonly editor: Editor) {
    this.prompt = new Prompt(
      () => Object.values(editor.files).join("\n"),
      (text) => this.command(text, editor.file, false),
    );
    element("typing").onsubmit = (event) => {
      event.preventDefault();
      this.answer(this.typed.value);
    };
    element("end-input").onclick = () => this.answer(null);
    this.typed.onpaste = (event) => this.pasted(event);
    element("output").onkeydown = (event) => this.pressed(event);
    element("transcript").onclick = ({ target }) => {
      if (!getSelection()?.toString() && !(target as Element).closest("a, button")) this.focus();
    };
    this.state = "idle";
  }

  run(): void {
    const { files, file } = this.editor;
    this.latest.abort();
    this.screen.clear();
    this.canvas.hidden = true;
    this.editor.mark("fault", null);
    this.begin(files, (onReply, signal) => ask("run", { files, file }, onReply, signal));
  }

  /** Lines from the feedback. They meet the code as a check does, with nothing left from before. */
  tryOut(text: string, exercise: string): void {
    this.command(text.trimEnd(), assignment.exercises[exercise], true);
    if (matchMedia("(pointer: fine)").matches) this.prompt.focus();
  }

  /** A program that waits needs no new Python. */
  stop(): void {
    if (this.state !== "waiting" || document.body.classList.contains("busy")) {
      stop();
      return;
    }
    this.latest.abort();
    this.end({ ending: say("stopped"), failed: false, places: [] });
  }

  private get state(): State {
    return document.body.dataset.terminal as State;
  }

  private set state(state: State) {
    document.body.dataset.terminal = state;
  }

  private command(text: string, file: string, afresh: boolean): void {
    const { files } = this.editor;
    const course = element("playground")?.firstElementChild?.getAttribute("data-state") ?? null;
    this.prompt.remember(text);
    this.screen.add(made("pre", text, "command"));
    this.begin(files, (onReply, signal) => ask("command", { files, file, text, afresh, course }, onReply, signal));
  }

  private async begin(files: Files, start: Start): Promise<void> {
    this.latest.abort();
    this.latest = new AbortController();
    const { signal } = this.latest;
    [this.state, this.ahead] = ["running", []];
    showTab("output");
    try {
      await start((happening) => this.show(happening, files), signal);
    } catch (error) {
      if (!signal.aborted)
        this.end({ ending: (error as Error).message, failed: !(error instanceof Stopped), places: [] });
    }
  }

  private show(happening: Happening, files: Files): void {
    if ("printed" in happening) this.screen.print(happening.printed);
    else if ("drawn" in happening) this.draw(happening.drawn);
    else if ("remark" in happening) this.screen.add(made("p", happening.remark, "remark"));
    else if ("waits" in happening) this.wait();
    else if ("ending" in happening) {
      this.end(happening);
      const place = happening.places.at(-1);
      if (!place || !areSame(files, this.editor.files)) return;
      this.editor.mark("fault", place, happening.ending);
      this.editor.reveal(place);
    }
  }

  private draw(drawn: string): void {
    const [start, entries, poses] = JSON.parse(drawn);
    this.canvas.hidden = false;
    this.canvas.extend(start, entries);
    this.canvas.follow(poses);
  }

  private wait(): void {
    this.screen.flush();
    this.state = "waiting";
    if (this.ahead.length) queueMicrotask(() => this.answer(this.ahead.shift() as string));
    if (!element("output").hidden) this.focus();
    this.screen.toEnd();
  }

  /** Null ends the input. */
  private answer(line: string | null): void {
    this.typed.value = "";
    if (this.state !== "waiting") {
      if (line !== null) this.ahead.push(line);
      return;
    }
    this.screen.echo(line ?? "");
    this.state = "running";
    type(line === null ? "" : `${line}\n`);
  }

  private end({ ending, failed, places }: Ending): void {
    const hadFocus = element("typing").contains(document.activeElement);
    const block = made("p", "", failed ? "ending failed" : "ending");
    block.append(sentence(ending));
    for (const place of places) block.append(linkTo(place, place.label));
    this.state = "idle";
    this.screen.add(block);
    element("announcer").textContent = ending;
    if (hadFocus) this.prompt.focus();
  }

  private focus(): void {
    (this.state === "idle" ? this.prompt : this.typed).focus();
  }

  private pasted(event: ClipboardEvent): void {
    const lines = (this.typed.value + (event.clipboardData?.getData("text") ?? "")).split(/\r?\n/);
    if (lines.length === 1) return;
    event.preventDefault();
    const rest = lines.pop() as string;
    for (const line of lines) this.answer(line);
    this.typed.value = rest;
  }

  private pressed(event: KeyboardEvent): void {
    if (!event.ctrlKey || this.state === "idle") return;
    const hasSelection = getSelection()?.toString() || this.typed.selectionStart !== this.typed.selectionEnd;
    if (event.key === "d" && !this.typed.value) this.answer(null);
    else if (event.key === "c" && !hasSelection) this.stop();
    else return;
    event.preventDefault();
  }
}
