// Reads and changes a WebAssembly module, as far as the other steps here need it.

export const SECTION = { types: 1, functions: 3, globals: 6, exports: 7, code: 10 };
export const [IF, END, LOCAL_GET, GLOBAL_GET, GLOBAL_SET] = [0x04, 0x0b, 0x20, 0x23, 0x24];
export const [I32, I64, I32_CONST, I64_CONST] = [0x7f, 0x7e, 0x41, 0x42];
const [IS_MUTABLE, A_GLOBAL] = [1, 3];

export class Reader {
  at = 0;
  constructor(readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++];
  }

  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  skipNumbers(count: number): void {
    for (let left = count; left > 0; left--) this.number();
  }

  /** Bytes that follow their own count. */
  sized(): Uint8Array {
    const size = this.number();
    this.at += size;
    return this.bytes.subarray(this.at - size, this.at);
  }

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.at);
  }
}

/** With a `limit` of 64, the number reads the same as a signed one. */
export function encoded(value: number, limit = 128): number[] {
  return value < limit ? [value] : [(value & 127) | 128, ...encoded(value >>> 7, limit)];
}

function joined(...parts: ArrayLike<number>[]): Uint8Array {
  return Buffer.concat(parts.map((part) => Uint8Array.from(part)));
}

function sized(bytes: Uint8Array): Uint8Array {
  return joined(encoded(bytes.length), bytes);
}

export class Module {
  /** Of the functions that it defines. Their numbers come after those of the imported ones. */
  bodies: Uint8Array[];
  private readonly sections: [number, Uint8Array][] = [];
  private readonly imports: WebAssembly.ModuleImportDescriptor[];

  constructor(private readonly wasm: Uint8Array<ArrayBuffer>) {
    const file = new Reader(wasm.subarray(8));
    while (!file.isDone) this.sections.push([file.byte(), file.sized()]);
    const code = this.read(SECTION.code);
    this.bodies = code.list(() => code.sized());
    this.imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
  }

  read(section: number): Reader {
    return new Reader(this.section(section)[1]);
  }

  imported(kind: WebAssembly.ImportExportKind): string[] {
    return this.imports.filter((one) => one.kind === kind).map(({ name }) => name);
  }

  /** For each body, the number of its type. */
  types(): number[] {
    const functions = this.read(SECTION.functions);
    return functions.list(() => functions.number());
  }

  append(section: number, entry: number[]): void {
    const reader = this.read(section);
    this.section(section)[1] = joined(encoded(reader.number() + 1), reader.rest(), entry);
  }

  replace(section: number, bytes: number[]): void {
    this.section(section)[1] = Uint8Array.from(bytes);
  }

  /** An exported one. The result is its number, as code writes it. */
  addGlobal(name: string, type: number, value: number[]): number[] {
    const number = encoded(this.imported("global").length + this.read(SECTION.globals).number());
    this.append(SECTION.globals, [type, IS_MUTABLE, ...value, END]);
    this.append(SECTION.exports, [...sized(Buffer.from(name)), A_GLOBAL, ...number]);
    return number;
  }

  bytes(): Uint8Array {
    this.section(SECTION.code)[1] = Buffer.concat([joined(encoded(this.bodies.length)), ...this.bodies.map(sized)]);
    return joined(this.wasm.subarray(0, 8), ...this.sections.flatMap(([id, bytes]) => [[id], sized(bytes)]));
  }

  private section(wanted: number): [number, Uint8Array] {
    return this.sections.find(([id]) => id === wanted) as [number, Uint8Array];
  }
}
