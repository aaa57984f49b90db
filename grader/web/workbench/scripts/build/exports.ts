// Pyodide exports 7,000 functions for libraries that it could load. Each costs memory and time in every Python.

import { encoded, type Module, SECTION } from "./wasm.ts";

/** What worker/ calls. */
const OURS = /^(PyBytes_\w+|PyObject_CallOneArg|Py_DecRef|_PyEval_EvalFrameDefault|sbrk|_?emscripten_stack_\w+)$/;
const A_FUNCTION = 0;
const DECLARED = /\b(\w+)=Module\["\1"\]=wasmExports\["\w+"\]/g;

/** `glue` is Pyodide's JavaScript, which names each export once in a list of variables, and then assigns it. */
export function dropUnusedExports(module: Module, glue: string): void {
  const counts = new Map<string, number>();
  for (const [word] of glue.replace(DECLARED, "").matchAll(/\w+/g)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const linked = new Set(module.imported("global"));
  const isUsed = (name: string) =>
    OURS.test(name) || linked.has(name) || counts.get(`_${name}`) !== 1 || counts.has(name);
  const list = module.read(SECTION.exports);
  const kept = list
    .list(() => ({ name: list.sized(), kind: list.byte(), at: list.number() }))
    .filter(({ name, kind }) => kind !== A_FUNCTION || isUsed(Buffer.from(name).toString()));
  const entries = kept.flatMap(({ name, kind, at }) => [...encoded(name.length), ...name, kind, ...encoded(at)]);
  module.replace(SECTION.exports, [...encoded(kept.length), ...entries]);
}
