// Pyodide exports 7,000 functions for libraries that it could load. Each costs memory and time in every Python.

import { encoded, type Module, SECTION } from "./wasm.ts";

/** What worker/ and Pyodide's loader use. */
const OURS =
  /^(Py_Version|Py(Bytes|GILState)_\w+|PyObject_CallOneArg|Py_DecRef|_PyEval_EvalFrameDefault|sbrk|_?emscripten_stack_\w+)$/;
const A_FUNCTION = 0;
const ASSIGNED = /\b(\w+)=Module\["\1"\]=wasmExports\["(\w+)"\](?:\.value>>>0)?;/g;

/** `glue` is Pyodide's JavaScript, which names each export once in a list of variables, and then assigns it. */
function usesOf(glue: string): (name: string) => boolean {
  const counts = new Map<string, number>();
  for (const [word] of glue.replace(ASSIGNED, "").matchAll(/\w+/g)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return (name) => OURS.test(name) || counts.get(`_${name}`) !== 1 || counts.has(name);
}

export function dropUnusedExports(module: Module, glue: string): void {
  const [isUsed, linked, list] = [usesOf(glue), module.imported("global"), module.read(SECTION.exports)];
  const kept = list
    .list(() => ({ name: Buffer.from(list.sized()), kind: list.byte(), at: list.number() }))
    .filter(({ name, kind }) => kind !== A_FUNCTION || isUsed(String(name)) || linked.includes(String(name)));
  const entries = kept.flatMap(({ name, kind, at }) => [...encoded(name.length), ...name, kind, ...encoded(at)]);
  module.replace(SECTION.exports, [...encoded(kept.length), ...entries]);
}

export function withoutUnusedExports(glue: string): string {
  const isUsed = usesOf(glue);
  return glue.replace(ASSIGNED, (whole, _, name) => (isUsed(name) ? whole : ""));
}
