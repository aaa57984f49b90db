// Rewrites a WebAssembly module so that it counts its own instructions, as wasmtime does on a desktop.
// Each function adds them up in a local, and takes that off the exported global `fuel` as it returns.
// A loop traps as soon as its function has used more than is left, and leaves `fuel` below zero.

import {
  END,
  encoded,
  GLOBAL_GET,
  GLOBAL_SET,
  I32,
  I64,
  I64_CONST,
  IF,
  LOCAL_GET,
  type Module,
  Reader,
  SECTION,
} from "./wasm.ts";

const [UNREACHABLE, BLOCK, LOOP, BR_TABLE, EMPTY] = [0x00, 0x02, 0x03, 0x0e, 0x40];
const [LOCAL_SET, LOCAL_TEE, I64_GT, I64_ADD, I64_SUB, I64_EXTEND] = [0x21, 0x22, 0x55, 0x7c, 0x7d, 0xad];
const [PREFIX, MEMORY_COPY, MEMORY_FILL] = [0xfc, 10, 11];
const MINUS_ONE = 0x7f;
const FREE = new Set([0x00, 0x01, 0x02, 0x03, 0x05, 0x0b, 0x0f, 0x1a]);
const LEAVES = new Set([0x0f, 0x12, 0x13]);
const BRANCHES = new Set([0x03, 0x04, 0x05, 0x07, 0x0b, 0x0c, 0x0d, 0x0e, 0x18, 0x19, ...LEAVES]);
const OPENS = new Set([BLOCK, LOOP, IF, 0x06]);
const CLOSES = new Set([END, 0x18]);
const ONE_NUMBER = new Set([...OPENS, 7, 8, 9, 0x0c, 0x0d, 0x10, 0x12, 0x18, 0x3f, 0x40, 0x41, 0x42, 0xd0, 0xd2]);
const NUMBERS_AFTER_PREFIX = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1, 2, 1, 2, 1, 1, 1];

function skipOperands(code: Reader, opcode: number): void {
  if (ONE_NUMBER.has(opcode) || (opcode >= 0x20 && opcode <= 0x26)) code.number();
  else if (opcode === 0x11 || opcode === 0x13 || (opcode >= 0x28 && opcode <= 0x3e)) code.skipNumbers(2);
  else if (opcode === BR_TABLE) code.skipNumbers(code.number() + 1);
  else if (opcode === 0x1c) code.sized();
  else if (opcode === 0x43) code.at += 4;
  else if (opcode === 0x44) code.at += 8;
  else if (opcode === PREFIX) code.skipNumbers(NUMBERS_AFTER_PREFIX[code.number()]);
  else if ([0x0a, 0x14, 0x15, 0x1f].includes(opcode) || opcode > 0xd2) throw new Error(`Unknown opcode ${opcode}`);
}

function meteredFunction(body: Uint8Array, parameters: number, fuel: number[]): Uint8Array {
  const code = new Reader(body);
  const groups = code.list(() => [code.number(), code.byte()]);
  const locals = groups.reduce((sum, [count]) => sum + count, parameters);
  const [used, length] = [encoded(locals), encoded(locals + 1)];
  const addToUsed = [LOCAL_GET, ...used, I64_ADD, LOCAL_SET, ...used];
  const out = encoded(groups.length + 2);
  for (const [count, type] of [...groups, [1, I64], [1, I32]]) out.push(...encoded(count), type);
  let [pending, depth] = [0, 1];
  while (!code.isDone) {
    const start = code.at;
    const opcode = code.byte();
    skipOperands(code, opcode);
    depth += Number(OPENS.has(opcode)) - Number(CLOSES.has(opcode));
    if (!FREE.has(opcode)) pending++;
    if (pending && BRANCHES.has(opcode)) {
      out.push(I64_CONST, ...encoded(pending, 64), ...addToUsed);
      pending = 0;
    }
    if (depth === 0 || LEAVES.has(opcode)) {
      out.push(GLOBAL_GET, ...fuel, LOCAL_GET, ...used, I64_SUB, GLOBAL_SET, ...fuel);
    }
    if (opcode === PREFIX && [MEMORY_COPY, MEMORY_FILL].includes(body[start + 1])) {
      out.push(LOCAL_TEE, ...length, LOCAL_GET, ...length, I64_EXTEND, ...addToUsed); // a step for each byte
    }
    for (let at = start; at < code.at; at++) out.push(body[at]);
    if (opcode === LOOP) {
      out.push(LOCAL_GET, ...used, GLOBAL_GET, ...fuel, I64_GT, IF, EMPTY);
      out.push(I64_CONST, MINUS_ONE, GLOBAL_SET, ...fuel, UNREACHABLE, END);
    }
  }
  return Uint8Array.from(out);
}

export function meter(module: Module): void {
  const types = module.read(SECTION.types);
  const parameters = types.list(() => [types.byte(), types.sized().length, types.sized()][1] as number);
  const plenty = [...Array(8).fill(0xff), 0x3f];
  const fuel = module.addGlobal("fuel", I64, [I64_CONST, ...plenty]);
  module.bodies = module.types().map((type, at) => meteredFunction(module.bodies[at], parameters[type], fuel));
}
