// The worker: the judge in one Python, and students' code in another.

import { unzipSync } from "fflate";
import type { PyProxy } from "pyodide/ffi";
import type { Archives, FromWorker, ToWorker } from "../messages.ts";
import { discard, inviteCollector, unpacked } from "../packing.ts";
import { Guest } from "./guest.ts";
import { avoidTrampoline, startPython } from "./python.ts";
import { Terminal } from "./terminal.ts";

type Serve = (request: string, terminal: Terminal) => PyProxy & Iterable<string>;

const BLOATED_BYTES = 100 << 20; // the guest's memory never shrinks

let service: Promise<[Serve, Guest]>;
const terminals = new Map<number, Terminal>();
const cancelled = new Set<number>();
const send: (message: FromWorker) => void = self.postMessage.bind(self);

async function started(packed: Archives, isIos: boolean): Promise<[Serve, Guest]> {
  if (isIos) avoidTrampoline();
  const python = await unpacked(packed.python);
  const compiling = WebAssembly.compile(python);
  discard(python);
  const [module, stdlib, guestCode] = await Promise.all([compiling, unpacked(packed.stdlib), unpacked(packed.guest)]);
  const guest = await Guest.start(module, stdlib, guestCode);
  inviteCollector();
  const { api } = await startPython(module, stdlib);
  const engine = await unpacked(packed.engine);
  const files = { ...unzipSync(engine), "libraries.zip": await unpacked(packed.libraries) };
  discard(engine);
  for (const [name, bytes] of Object.entries(files)) {
    api.FS.mkdirTree(`/engine/${name}`.replace(/\/[^/]*$/, ""));
    api.FS.writeFile(`/engine/${name}`, bytes, { canOwn: true } as object);
  }
  const start = api.runPython(
    "import sys; sys.path[:1] = '/engine', '/engine/libraries.zip'\nfrom grader.student.workbench.service import start; start",
  );
  const serve = start(guest);
  inviteCollector();
  return [serve, guest];
}

/** Lets waiting messages in. A timer would be slowed down in a hidden tab. */
function pause(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

async function answer(id: number, operation: string, values: unknown): Promise<void> {
  const [serve, guest] = await service;
  await pause();
  const terminal = new Terminal(
    (reply) => send({ id, reply }),
    (holds) => send({ id, holds }),
  );
  terminals.set(id, terminal);
  const replies = serve(JSON.stringify({ operation, values }), terminal);
  for (const reply of cancelled.has(id) ? [] : replies) {
    send({ id, ...JSON.parse(reply) });
    await (terminal.waiting ?? pause());
    if (cancelled.has(id)) break;
  }
  replies.destroy();
  cancelled.delete(id);
  terminals.delete(id);
  send({ id, isDone: true, isBloated: guest.buffer.byteLength > BLOATED_BYTES });
  inviteCollector();
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("packed" in data) service = started(data.packed, data.isIos);
  else if ("typed" in data) terminals.get(data.id)?.type(data.typed);
  else if ("cancel" in data) {
    cancelled.add(data.cancel);
    terminals.get(data.cancel)?.type("");
  } else answer(data.id, data.operation, data.values).catch((error) => send({ fault: String(error) }));
};
send({ isAlive: true });
