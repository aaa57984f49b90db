// Starts a Python from bytes that are already here.

import { loadPyodide, type PyodideAPI } from "pyodide";
// @ts-expect-error: it comes without types
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";
import { discard } from "../packing.ts";

export interface Python {
  api: PyodideAPI;
  exports: WebAssembly.Exports;
}

export type Native = (...numbers: number[]) => number;

const STDLIB = "/lib/python314.zip";
const DEEPEST = 10_000;

/** The other half of build/stacks.ts. A browser without `promising` stays on its one stack. */
function onNewStack(exports: WebAssembly.Exports, values: number[]): number {
  const interpret = exports._PyEval_EvalFrameDefault as Native;
  const { promising } = WebAssembly as { promising?: (start: Native) => (...values: number[]) => Promise<number> };
  if (!promising) return interpret(...values);
  const { depth, result } = exports as Record<string, WebAssembly.Global>;
  const before = depth.value;
  // Nothing suspends it, so it is over when this returns. If it was stopped, the depth is still where that happened.
  if (before < DEEPEST) promising(interpret)(...values).catch(() => {});
  if (depth.value >= DEEPEST) throw new RangeError("too deep");
  if (depth.value !== before) throw new Error("stopped");
  return result.value;
}

/** Pyodide's wasm-gc trampoline crashes iOS 18. It has a slower one in JavaScript, for when that does not compile. */
export function avoidTrampoline(): void {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw new WebAssembly.CompileError("not on iOS");
      return new Module(bytes);
    },
  });
}

/** `adapted` may replace what the module imports. Start one Python at a time. */
export async function startPython(
  module: WebAssembly.Module,
  stdlib: Uint8Array<ArrayBuffer>,
  adapted = (imports: WebAssembly.Imports) => imports,
): Promise<Python> {
  let exports: WebAssembly.Exports = {};
  // Pyodide wants to download its two files.
  globalThis.fetch = async () => Object.assign(new Response(), { arrayBuffer: async () => stdlib.buffer });
  WebAssembly.instantiateStreaming = async (_, imports = {}) => {
    const trampoline = imports.env._PyEM_TrampolineCall_JS as Native;
    imports.env._PyEM_TrampolineCall_JS = (target: number, a: number, b: number, c: number) =>
      target ? trampoline(target, a, b, c) : onNewStack(exports, [a, b, c]);
    const instance = await WebAssembly.instantiate(module, adapted(imports));
    exports = instance.exports;
    return { instance, module };
  };
  const api = await loadPyodide({
    createPyodideModule,
    indexURL: "file:///",
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    jsglobals: {},
    env: { PYTHONHASHSEED: "0", LABY_CACHE: "/tmp" },
  });
  // Both Pythons read the same bytes.
  const copy = api.FS.lookupPath(STDLIB, {}).node.contents;
  api.FS.writeFile(STDLIB, stdlib, { canOwn: true } as object);
  discard(copy);
  return { api, exports };
}
