// The builder's steps that need Node. Each changes one file: `node main.mjs STEP FILE ...`.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { loadPyodide } from "pyodide";
import { dropUnusedExports, withoutUnusedExports } from "./exports.ts";
import { meter } from "./meter.ts";
import { spreadOverStacks } from "./stacks.ts";
import { Module } from "./wasm.ts";

const [step, file, script, optimize] = process.argv.slice(2);

if (step === "meter") {
  const module = new Module(readFileSync(file));
  dropUnusedExports(module, readFileSync(createRequire(import.meta.url).resolve("pyodide/pyodide.asm.mjs"), "utf-8"));
  meter(module);
  spreadOverStacks(module);
  writeFileSync(file, module.bytes());
} else if (step === "glue") {
  writeFileSync(file, withoutUnusedExports(readFileSync(file, "utf-8")));
} else {
  // Only this very Python can make the bytecode that it runs.
  const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // columns would be a tenth of it
  python.FS.writeFile("/sources.zip", readFileSync(file));
  python.runPython(`${readFileSync(script, "utf-8")}\nprecompile("/sources.zip", ${optimize})`);
  writeFileSync(file, python.FS.readFile("/sources.zip"));
}
