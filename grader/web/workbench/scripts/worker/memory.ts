// The guest's memory. An instance that waits is kept as the blocks in which it differs from the image.

import { discard } from "../packing.ts";

const BLOCK = 1024; // in words of four bytes

export interface Changes {
  /** Where each block begins. */
  starts: number[];
  words: Int32Array;
}

type Span = [from: number, to: number];

function differs(one: Int32Array, other: Int32Array, start: number): boolean {
  for (let at = start; at < start + BLOCK; at += 4) {
    const first = (one[at] ^ other[at]) | (one[at + 1] ^ other[at + 1]);
    if (first | (one[at + 2] ^ other[at + 2]) | (one[at + 3] ^ other[at + 3])) return true;
  }
  return false;
}

export class Image {
  private readonly words: Int32Array;
  private readonly parts: Span[];

  /** The stack lies between the statics and the heap, and is empty. `heapEnd` gives the address where that ends now. */
  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly stack: Span,
    private readonly heapEnd: () => number,
  ) {
    this.parts = this.inUse();
    this.words = new Int32Array(this.parts[1][1]);
    for (const [from, to] of this.parts) this.words.set(this.live.subarray(from, to), from);
  }

  changes(): Changes {
    const [{ live }, starts] = [this, [] as number[]];
    for (const [from, to] of this.inUse())
      for (let start = from; start < to; start += BLOCK)
        if (start >= this.words.length || differs(live, this.words, start)) starts.push(start);
    const words = new Int32Array(starts.length * BLOCK);
    for (const [at, start] of starts.entries()) words.set(live.subarray(start, start + BLOCK), at * BLOCK);
    return { starts, words };
  }

  restore(changes?: Changes): void {
    const { live } = this;
    for (const [from, to] of this.parts) live.set(this.words.subarray(from, to), from);
    if (!changes) return;
    for (const [at, start] of changes.starts.entries())
      live.set(changes.words.subarray(at * BLOCK, (at + 1) * BLOCK), start);
  }

  private get live(): Int32Array {
    return new Int32Array(this.memory.buffer);
  }

  private inUse(): Span[] {
    const block = (address: number, round: (value: number) => number) => round(address / 4 / BLOCK) * BLOCK;
    return [
      [0, block(this.stack[0], Math.ceil)],
      [block(this.stack[1], Math.floor), block(this.heapEnd(), Math.ceil)],
    ];
  }
}

export function forget(changes?: Changes): void {
  if (changes) discard(changes.words);
}
