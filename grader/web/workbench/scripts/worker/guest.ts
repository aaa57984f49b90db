// The Python that runs a student's code. Once it is set up, all its ways out are shut, so its whole state is its
// memory, and an instance is a copy of that.

import { unzipSync } from "fflate";
import { type Changes, forget, Image } from "./memory.ts";
import { type Native, type Python, startPython } from "./python.ts";
import type { Terminal } from "./terminal.ts";

const TELLING = 1000; // the file descriptor that `tell` writes to, and that a terminal's keyboard is read from
const SHELF = 1001; // as in student/workbench/guest/library.py
const [PLENTY, IMPORT_FUEL] = [2n ** 60n, 10n ** 10n];
const EXCHANGE = 1002; // on which it asks a teacher's test
const MADE_UP_EPOCH = 1.8e12;
const [NO_SUCH_FILE, BAD_DESCRIPTOR] = [44, 8];
const LEFT_OPEN = /^(_PyEM_TrampolineCall_JS|emscripten_get_heap_max|_(tzset|timegm|mktime|localtime|gmtime)_js)$/;

export interface Reply {
  /** Empty, or why the instance is gone. After "input" it is still there, as it was before the request. */
  stopped: string;
  text: string;
  steps: number;
  /** As JSON. */
  told: string;
}

type Answer = (question: string) => string | undefined;

export class Guest {
  private limits = { memoryBytes: 0, hostCalls: 0, characters: 0 };
  private python!: Python;
  private entry = 0;
  private stackPointer = 0;
  private image: Image | null = null;
  /** The instances that wait, with their memory. One that has not run yet has the image. */
  private readonly waiting = new Map<number, Changes>();
  private terminal: Terminal | undefined;
  private stdlib!: Uint8Array;
  private fromShelf: Uint8Array | undefined;
  /** For each import that is under way, the fuel from before. */
  private fuelBefore: bigint[] = [];
  private running: number | null = null;
  private told: string[] = [];
  private hostCalls = 0;
  private answer: Answer | undefined;
  private answered = new Uint8Array();
  private characters = 0;
  private readonly decoder = new TextDecoder();

  static async start(module: WebAssembly.Module, stdlib: Uint8Array<ArrayBuffer>, code: Uint8Array): Promise<Guest> {
    const guest = new Guest();
    guest.python = await startPython(module, stdlib, (imports) => guest.guarded(imports));
    guest.python.api.FS.writeFile("/guest.zip", code);
    guest.entry = guest.python.api.runPython(
      "import sys; sys.path.append('/guest.zip'); from _sandbox.browser import call; id(call)",
    );
    guest.stdlib = stdlib;
    const { native, memory } = guest;
    guest.stackPointer = native.emscripten_stack_get_current();
    guest.image = new Image(memory, [native.emscripten_stack_get_end(), guest.stackPointer], () => native.sbrk(0));
    return guest;
  }

  limit(memoryBytes: number, hostCalls: number, characters: number): void {
    this.limits = { memoryBytes, hostCalls, characters };
    const { memory } = this;
    const grow = memory.grow.bind(memory); // Emscripten takes more than it needs
    memory.grow = (pages) => grow(Math.min(pages, (memoryBytes - this.buffer.byteLength) >> 16));
  }

  /** As `ask`, for a program that somebody watches, types to and stops. */
  attend(instance: number, request: string, terminal: Terminal): Reply {
    this.switchTo(instance);
    const before = (this.image as Image).changes();
    this.terminal = terminal;
    terminal.rewind();
    terminal.hold(true);
    const reply = this.ask(instance, request, 2 ** 60);
    terminal.hold(false);
    this.terminal = undefined;
    if (!terminal.waiting) {
      forget(before);
      return reply;
    }
    this.waiting.set(instance, before);
    return { ...reply, stopped: "input" };
  }

  ask(instance: number, request: string, budget: number): Reply {
    this.switchTo(instance);
    const { fuel, depth } = this.python.exports as Record<string, WebAssembly.Global>;
    [this.told, this.fuelBefore, this.hostCalls, this.characters] = [[], [], 0, 0];
    [fuel.value, depth.value] = [BigInt(Math.ceil(budget)), 0];
    let { stopped, text } = this.called(request);
    const left = Number(fuel.value < 0 ? fuel.value : (this.fuelBefore[0] ?? fuel.value));
    fuel.value = PLENTY;
    if (left < 0 || this.hasCalledTooOften) stopped = "steps";
    if (stopped) this.running = null;
    return { stopped, text, steps: stopped === "steps" ? budget : budget - left, told: JSON.stringify(this.told) };
  }

  /** As `ask`, for a test. From within `answer` it may be called again, on what is left of the first budget. */
  converse(instance: number, request: string, budget: number, answer: Answer): Reply {
    const outer = this.answer;
    this.answer = answer;
    const reply = outer ? this.calledWithin(request) : this.ask(instance, request, budget);
    this.answer = outer;
    return reply;
  }

  /** The guest let go of Python's lock when it began to write. */
  private calledWithin(request: string): Reply {
    const { native } = this;
    const state = native.PyGILState_Ensure();
    const { stopped, text } = this.called(request);
    if (!stopped) native.PyGILState_Release(state);
    const { fuel } = this.python.exports as Record<string, WebAssembly.Global>;
    return { stopped: stopped && fuel.value < 0 ? "steps" : stopped, text, steps: 0, told: "[]" };
  }

  private called(request: string): { stopped: string; text: string } {
    const { native } = this;
    let [stopped, text] = ["", ""];
    try {
      const question = native.PyBytes_FromStringAndSize(0, request.length);
      const bytes = this.bytes(native.PyBytes_AsString(question), request.length);
      for (let at = 0; at < request.length; at++) bytes[at] = request.charCodeAt(at);
      const answer = native.PyObject_CallOneArg(this.entry, question);
      if (!answer) throw new Error("no answer");
      text = this.decoder.decode(this.bytes(native.PyBytes_AsString(answer), native.PyBytes_Size(answer)));
      native.Py_DecRef(question);
      native.Py_DecRef(answer);
    } catch (error) {
      const isTooDeep = error instanceof RangeError || (error as Error).name === "InternalError";
      stopped = isTooDeep ? "stack" : "system";
    }
    return { stopped, text };
  }

  drop(instance: number): void {
    if (this.running === instance) this.running = null;
    forget(this.waiting.get(instance));
    this.waiting.delete(instance);
  }

  private get native(): Record<string, Native> {
    return this.python.exports as Record<string, Native>;
  }

  private get memory(): WebAssembly.Memory {
    return this.python.exports.memory as WebAssembly.Memory;
  }

  get buffer(): ArrayBuffer {
    return this.memory.buffer;
  }

  private bytes(address: number, length?: number): Uint8Array {
    return new Uint8Array(this.buffer, address >>> 0, length);
  }

  private switchTo(instance: number): void {
    if (this.running === instance) return;
    const image = this.image as Image;
    if (this.running !== null) this.waiting.set(this.running, image.changes());
    image.restore(this.waiting.get(instance));
    this.native._emscripten_stack_restore(this.stackPointer);
    this.drop(instance);
    this.running = instance;
  }

  private guarded(imports: WebAssembly.Imports): WebAssembly.Imports {
    const guardedSet = (functions: WebAssembly.ModuleImports) =>
      Object.fromEntries(
        Object.entries(functions).map(([name, usual]) => {
          if (typeof usual !== "function" || LEFT_OPEN.test(name)) return [name, usual];
          const shut = this.inPlaceOf(name, usual as Native);
          return [name, (...values: number[]) => (this.image ? shut : usual)(...values)];
        }),
      );
    const { env, wasi_snapshot_preview1: wasi } = imports;
    return { ...imports, env: guardedSet(env), wasi_snapshot_preview1: guardedSet(wasi) };
  }

  /** A clock, more memory up to the limit, `tell`, the library, and no files. Anything else ends the instance. */
  private inPlaceOf(name: string, usual: Native): Native {
    if (name === "emscripten_resize_heap") return (size) => (size >>> 0 > this.limits.memoryBytes ? 0 : usual(size));
    if (name === "fd_write")
      return (...values) => (values[0] === EXCHANGE ? this.exchange(values) : this.write(values));
    if (name === "fd_read")
      return (...values) => (values[0] === EXCHANGE ? this.readAnswer(values) : this.read(values));
    if (name === "emscripten_get_now") return () => this.time(false);
    if (name === "emscripten_date_now") return () => this.time(true);
    if (name === "clock_time_get") return (clock, _, address) => this.writeTime(this.time(clock === 0), address);
    if (name.startsWith("fd_")) return () => BAD_DESCRIPTOR;
    if (name.startsWith("__syscall_")) return () => -NO_SUCH_FILE;
    return () => {
      throw new Error(`${name} is shut`);
    };
  }

  /** What counts as written is the size of the answer. */
  private exchange([, parts, , written]: number[]): number {
    const view = new DataView(this.buffer);
    const question = this.decoder.decode(this.bytes(view.getUint32(parts, true), view.getUint32(parts + 4, true)));
    const answer = question.length > this.limits.characters ? undefined : this.answer?.(question);
    if (answer === undefined) throw new Error("no test is listening");
    this.answered = new TextEncoder().encode(answer);
    new DataView(this.buffer).setUint32(written, this.answered.length, true);
    return 0;
  }

  private readAnswer([, parts, , count]: number[]): number {
    const view = new DataView(this.buffer);
    const answer = this.answered.subarray(0, view.getUint32(parts + 4, true));
    this.bytes(view.getUint32(parts, true), answer.length).set(answer);
    view.setUint32(count, answer.length, true);
    return 0;
  }

  private write([descriptor, parts, , written]: number[]): number {
    if (descriptor !== TELLING && descriptor !== SHELF) return BAD_DESCRIPTOR;
    const view = new DataView(this.buffer);
    const length = view.getUint32(parts + 4, true);
    if (!this.terminal) this.countHostCall(length);
    const text = this.decoder.decode(this.bytes(view.getUint32(parts, true), length));
    if (descriptor === SHELF) this.askShelf(text);
    else if (this.terminal) this.terminal.tell(text);
    else this.told.push(text);
    view.setUint32(written, length, true);
    return 0;
  }

  private askShelf(text: string): void {
    const fuel = this.python.exports.fuel as WebAssembly.Global;
    if (text === "+") {
      this.fuelBefore.push(fuel.value);
      fuel.value = IMPORT_FUEL;
    } else if (text === "-") fuel.value = this.fuelBefore.pop() ?? fuel.value;
    else this.fromShelf = unzipSync(this.stdlib, { filter: ({ name }) => name === text })[text];
  }

  private read([descriptor, parts, , count]: number[]): number {
    if (descriptor !== TELLING && descriptor !== SHELF) return BAD_DESCRIPTOR;
    const view = new DataView(this.buffer);
    const bytes = descriptor === SHELF ? (this.fromShelf ?? new Uint8Array()) : this.typed();
    const fitting = bytes.subarray(0, view.getUint32(parts + 4, true));
    this.bytes(view.getUint32(parts, true)).set(fitting);
    view.setUint32(count, fitting.length, true);
    return 0;
  }

  /** No Python code can catch the error, so a program waits for its input wherever it asks. */
  private typed(): Uint8Array {
    const line = this.terminal?.read();
    if (line === undefined) throw new Error("nothing was typed");
    return new TextEncoder().encode(line);
  }

  /** In milliseconds. Without a terminal it is made up. */
  private time(isDate: boolean): number {
    const { terminal } = this;
    return (isDate ? (terminal?.epoch ?? MADE_UP_EPOCH) : 0) + (terminal?.now() ?? this.countHostCall());
  }

  private writeTime(milliseconds: number, address: number): number {
    const nanoseconds = BigInt(Math.floor(milliseconds)) * 1_000_000n + BigInt(Math.round((milliseconds % 1) * 1e6));
    new DataView(this.buffer).setBigUint64(address, nanoseconds, true);
    return 0;
  }

  private countHostCall(characters = 0): number {
    this.characters += characters;
    this.hostCalls++;
    if (this.hasCalledTooOften) throw new Error("too many calls to the host");
    return this.hostCalls;
  }

  private get hasCalledTooOften(): boolean {
    return this.hostCalls > this.limits.hostCalls || this.characters > this.limits.characters;
  }
}
