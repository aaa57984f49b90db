// A worker's stack holds about 300 calls that pass through C, as in `any(visit(cell) for cell in cells)`. So each
// 64th nested run of Python's interpreter goes out to worker/python.ts, which lets it go on on a new stack.

import { END, encoded, GLOBAL_GET, GLOBAL_SET, I32, I32_CONST, IF, LOCAL_GET, type Module, SECTION } from "./wasm.ts";

const INTERPRETER = "_PyEval_EvalFrameDefault";
const WAY_OUT = "_PyEM_TrampolineCall_JS"; // a new import would renumber every function
const [ELSE, CALL, ADD, SUBTRACT, AND] = [0x05, 0x10, 0x6a, 0x6b, 0x71];

export function spreadOverStacks(module: Module): void {
  const [imported, list] = [module.imported("function"), module.read(SECTION.exports)];
  const exports = list.list(() => ({ name: Buffer.from(list.sized()).toString(), _: list.byte(), at: list.number() }));
  const position = exports.filter(({ name }) => name === INTERPRETER)[0].at - imported.length;
  module.append(SECTION.functions, encoded(module.types()[position]));
  const moved = imported.length + module.bodies.push(module.bodies[position]) - 1;

  const [depth, result] = ["depth", "result"].map((name) => module.addGlobal(name, I32, [I32_CONST, 0]));
  const count = (way: number) => [GLOBAL_GET, ...depth, I32_CONST, 1, way, GLOBAL_SET, ...depth];
  const call = (number: number) => [LOCAL_GET, 0, LOCAL_GET, 1, LOCAL_GET, 2, CALL, ...encoded(number)];
  const noLocals = [0];
  const steps = [
    count(ADD),
    [GLOBAL_GET, ...depth, I32_CONST, 63, AND],
    [IF, I32, ...call(moved)],
    [ELSE, I32_CONST, 0, ...call(imported.indexOf(WAY_OUT)), END],
    count(SUBTRACT),
    [GLOBAL_SET, ...result, GLOBAL_GET, ...result, END],
  ];
  module.bodies[position] = Uint8Array.from([noLocals, ...steps].flat());
}
