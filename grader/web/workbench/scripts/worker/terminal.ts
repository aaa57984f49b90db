// What a program meets in Run and in the console: a screen, a keyboard and the real time.
//
// A worker cannot wait for a message in the middle of a call. So a program that wants a line is ended, and is run
// again once the line is typed. It then gets the same answers as before, and so comes to the same place.

import type { Happening } from "../messages.ts";

/** How much the page is sent in a millisecond, and at once. A program that prints more is slowed down. */
const [MESSAGES_PER_MS, CHARACTERS_PER_MESSAGE, BURST_MS] = [4, 400, 1000];

let cell: Int32Array | undefined;

function sleep(milliseconds: number): void {
  const end = performance.now() + milliseconds;
  try {
    cell ??= new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);
    Atomics.wait(cell, 0, 0, milliseconds);
  } catch {
    while (performance.now() < end); // this browser has no shared memory for such a page
  }
}

export class Terminal {
  /** What to add to `now` for the date. */
  readonly epoch = Date.now() - performance.now();
  /** Settles when the line that the program waits for is there. */
  waiting: Promise<void> | null = null;
  private wake = () => {};
  private readonly lines: string[] = [];
  /** Each reading of the clock, and how often in a row it came. */
  private readonly readings: { time: number; count: number }[] = [];
  private shown = 0;
  hasShown = false;
  /** How far this round has come. */
  private at = { line: 0, reading: 0, repeat: 0, told: 0 };
  private sentUntil = 0;

  constructor(
    private readonly show: (happening: Happening) => void,
    readonly hold: (holds: boolean) => void,
  ) {}

  rewind(): void {
    this.at = { line: 0, reading: 0, repeat: 0, told: 0 };
  }

  /** The first letter says what it is, as in student/workbench/guest/terminal.py. */
  tell(text: string): void {
    if (this.at.told++ < this.shown) return;
    this.shown++;
    const [kind, rest] = [text[0], text.slice(1)];
    if (kind === "s") {
      sleep(1000 * Number(rest));
      return;
    }
    this.hasShown = true;
    this.show(kind === "d" ? { drawn: rest } : { printed: rest });
    const now = performance.now();
    this.sentUntil = Math.max(this.sentUntil, now) + (1 + rest.length / CHARACTERS_PER_MESSAGE) / MESSAGES_PER_MS;
    if (this.sentUntil > now + BURST_MS) sleep(20);
  }

  /** Nothing, if it has yet to be typed. */
  read(): string | undefined {
    if (this.at.line < this.lines.length) return this.lines[this.at.line++];
    this.waiting = new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  type(line: string): void {
    this.lines.push(line);
    this.waiting = null;
    this.wake();
  }

  /** In milliseconds. The browser's clock is coarse, and a measured time should not be 0. */
  now(): number {
    const { at, readings } = this;
    if (at.repeat === readings[at.reading]?.count && at.reading + 1 < readings.length)
      Object.assign(at, { reading: at.reading + 1, repeat: 0 });
    if (at.repeat === (readings[at.reading]?.count ?? 0)) {
      const time = performance.now();
      if (time !== readings[at.reading]?.time)
        Object.assign(at, { reading: readings.push({ time, count: 0 }) - 1, repeat: 0 });
      readings[at.reading].count++;
    }
    return readings[at.reading].time + 1e-5 * at.repeat++;
  }
}
