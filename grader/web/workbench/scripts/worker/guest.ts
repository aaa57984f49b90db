// The Python that runs a student's code. Once it is set up, all its ways out are shut, so its whole state is its
// memory, and an instance is a copy of that.

import { type Native, type Python, startPython } from "./python.ts";

const TELLING = 1000; // the file descriptor that `tell` writes to
const [NO_SUCH_FILE, BAD_DESCRIPTOR] = [44, 8];
const LEFT_OPEN = /^(_PyEM_TrampolineCall_JS|emscripten_get_heap_max|_(tzset|timegm|mktime|localtime|gmtime)_js)$/;

type Memory = [statics: Uint8Array, heap: Uint8Array];

export interface Reply {
  /** Empty, or why the instance is gone. */
  stopped: string;
  text: string;
  steps: number;
  /** As JSON. */
  told: string;
}

export class Guest {
  private limits = { memoryBytes: 0, hostCalls: 0, characters: 0 };
  private python!: Python;
  private entry = 0;
  private stackPointer = 0;
  private image: Memory | null = null;
  /** The instances that wait, with their memory. One that has not run yet has the image. */
  private readonly waiting = new Map<number, Memory>();
  private readonly spare: ArrayBufferLike[] = [];
  private running: number | null = null;
  private told: string[] = [];
  private hostCalls = 0;
  private characters = 0;
  private readonly decoder = new TextDecoder();

  static async start(module: WebAssembly.Module, stdlib: Uint8Array<ArrayBuffer>, code: Uint8Array): Promise<Guest> {
    const guest = new Guest();
    guest.python = await startPython(module, stdlib, (imports) => guest.guarded(imports));
    guest.python.api.FS.writeFile("/guest.zip", code);
    guest.entry = guest.python.api.runPython(
      "import sys; sys.path.append('/guest.zip'); from _sandbox.browser import call; id(call)",
    );
    guest.stackPointer = guest.native.emscripten_stack_get_current();
    guest.image = guest.copied();
    return guest;
  }

  limit(memoryBytes: number, hostCalls: number, characters: number): void {
    this.limits = { memoryBytes, hostCalls, characters };
    const memory = this.python.exports.memory as WebAssembly.Memory;
    const grow = memory.grow.bind(memory); // Emscripten takes more than it needs
    memory.grow = (pages) => grow(Math.min(pages, (memoryBytes - this.buffer.byteLength) >> 16));
  }

  ask(instance: number, request: string, budget: number): Reply {
    this.switchTo(instance);
    const { native } = this;
    const { fuel, depth } = this.python.exports as Record<string, WebAssembly.Global>;
    [this.told, this.hostCalls, this.characters] = [[], 0, 0];
    let [stopped, text] = ["", ""];
    [fuel.value, depth.value] = [BigInt(Math.ceil(budget)), 0];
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
    const left = Number(fuel.value);
    fuel.value = 2n ** 60n;
    if (left < 0 || this.hasCalledTooOften) stopped = "steps";
    if (stopped) this.running = null;
    return { stopped, text, steps: stopped === "steps" ? budget : budget - left, told: JSON.stringify(this.told) };
  }

  drop(instance: number): void {
    if (this.running === instance) this.running = null;
    const memory = this.waiting.get(instance);
    if (memory && this.spare.length < 2) this.spare.push(memory[0].buffer);
    this.waiting.delete(instance);
  }

  private get native(): Record<string, Native> {
    return this.python.exports as Record<string, Native>;
  }

  private get buffer(): ArrayBuffer {
    return (this.python.exports.memory as WebAssembly.Memory).buffer;
  }

  private bytes(address: number, length?: number): Uint8Array {
    return new Uint8Array(this.buffer, address >>> 0, length);
  }

  private switchTo(instance: number): void {
    if (this.running === instance) return;
    if (this.running !== null) this.waiting.set(this.running, this.copied());
    const [statics, heap] = this.waiting.get(instance) ?? (this.image as Memory);
    this.bytes(0).set(statics);
    this.bytes(this.stackPointer).set(heap);
    this.native._emscripten_stack_restore(this.stackPointer);
    this.drop(instance);
    this.running = instance;
  }

  /** All that is in use: the stack, which lies between the two parts, is empty. */
  private copied(): Memory {
    const statics = this.bytes(0, this.native.emscripten_stack_get_end());
    const heap = this.bytes(this.stackPointer, this.native.sbrk(0) - this.stackPointer);
    const [size, spare] = [statics.length + heap.length, this.spare.pop()];
    const copy = new Uint8Array(spare && spare.byteLength >= size ? spare : new ArrayBuffer(size + (4 << 20)));
    copy.set(statics);
    copy.set(heap, statics.length);
    return [copy.subarray(0, statics.length), copy.subarray(statics.length, size)];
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

  /** A made-up clock, more memory up to the limit, `tell`, and no files. Anything else ends the instance. */
  private inPlaceOf(name: string, usual: Native): Native {
    if (name === "emscripten_resize_heap") return (size) => (size >>> 0 > this.limits.memoryBytes ? 0 : usual(size));
    if (name === "fd_write") return (...values) => (values[0] === TELLING ? this.tell(values) : BAD_DESCRIPTOR);
    if (name === "emscripten_get_now") return () => this.countHostCall();
    if (name === "emscripten_date_now") return () => 1.8e12 + this.countHostCall();
    if (name === "clock_time_get") return (clock, _, address) => this.writeTime(clock === 0 ? 1.8e12 : 0, address);
    if (name.startsWith("fd_")) return () => BAD_DESCRIPTOR;
    if (name.startsWith("__syscall_")) return () => -NO_SUCH_FILE;
    return () => {
      throw new Error(`${name} is shut`);
    };
  }

  private tell([, parts, , written]: number[]): number {
    const view = new DataView(this.buffer);
    const length = view.getUint32(parts + 4, true);
    this.countHostCall(length);
    this.told.push(this.decoder.decode(this.bytes(view.getUint32(parts, true), length)));
    view.setUint32(written, length, true);
    return 0;
  }

  private writeTime(start: number, address: number): number {
    new DataView(this.buffer).setBigUint64(address, BigInt(start + this.countHostCall()) * 1_000_000n, true);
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
