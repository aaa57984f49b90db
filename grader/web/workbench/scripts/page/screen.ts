// The text in the console. Only its end is kept, as in a terminal.

import { element, made, say } from "./document.ts";

const [MOST_CHARACTERS, MOST_LINES, FRAME_MS] = [200_000, 5000, 40];
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it is about
const [STYLES, UNPRINTABLE] = [/\x1b\[[\d;?]*[A-Za-z]/g, /[\0-\x08\x0b\x0c\x0e-\x1f\x7f]/g];

/** A carriage return begins the line anew, as a countdown wants. */
function readable(text: string): string {
  const escaped = (found: string) => `\\x${found.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const lines = text.replace(STYLES, "").replace(UNPRINTABLE, escaped).split(/\r*\n/);
  return lines.map((line) => line.slice(line.replace(/\r$/, "").lastIndexOf("\r") + 1)).join("\n");
}

function endOf(text: string, characters: number, lines: number): string {
  return characters > 0 && lines > 0 ? text.slice(-characters).split("\n").slice(-lines).join("\n") : "";
}

function sizeOf(text: string): [characters: number, lines: number] {
  return [text.length, text.split("\n").length - 1];
}

export class Screen {
  private readonly box = element("printed");
  /** The line that is not ended yet. What a program asks for is typed behind it. */
  private readonly open = element("open-line");
  private pending = "";
  private timer = 0;
  private readonly sizes = new Map<Element, [characters: number, lines: number]>();

  print(text: string): void {
    this.pending += text;
    this.timer ||= window.setTimeout(() => this.flush(), FRAME_MS);
  }

  /** Below all that was printed. */
  add(block: HTMLElement): void {
    this.flush();
    if (this.open.textContent) this.append(made("pre", `${this.open.textContent}\n`));
    this.open.textContent = "";
    this.append(block);
    this.toEnd();
  }

  /** It joins the line of the question. */
  echo(typed: string): void {
    const line = made("pre", this.open.textContent);
    line.append(made("b", typed), "\n");
    this.open.textContent = "";
    this.append(line);
  }

  clear(): void {
    this.pending = this.open.textContent = "";
    this.box.replaceChildren();
    this.sizes.clear();
    delete this.box.dataset.cut;
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    if (!this.pending) return;
    const { scrollHeight, scrollTop, clientHeight } = element("transcript");
    const whole = readable(this.open.textContent + this.pending);
    const text = endOf(whole, MOST_CHARACTERS, MOST_LINES);
    const ended = text.lastIndexOf("\n") + 1;
    if (text !== whole) {
      this.clear();
      this.box.dataset.cut = say("cut");
    }
    this.pending = "";
    this.open.textContent = text.slice(ended);
    if (ended) this.append(made("pre", text.slice(0, ended)));
    if (scrollHeight - scrollTop - clientHeight < 60) this.toEnd();
  }

  toEnd(): void {
    element("transcript").scrollTo(0, element("transcript").scrollHeight);
  }

  private append(block: HTMLElement): void {
    this.box.append(block);
    this.sizes.set(block, sizeOf(block.textContent));
    let [characters, lines] = [...this.sizes.values()].reduce(([a, b], [c, d]) => [a + c, b + d]);
    for (const [old, size] of this.sizes) {
      if (old === block || (characters <= MOST_CHARACTERS && lines <= MOST_LINES)) break;
      [characters, lines] = [characters - size[0], lines - size[1]];
      this.box.dataset.cut = say("cut");
      // One block may hold all that was printed, so it keeps what still fits.
      const rest = old.matches("pre") ? endOf(old.textContent, MOST_CHARACTERS - characters, MOST_LINES - lines) : "";
      if (rest) {
        old.textContent = rest;
        this.sizes.set(old, sizeOf(rest));
        break;
      }
      old.remove();
      this.sizes.delete(old);
    }
  }
}
