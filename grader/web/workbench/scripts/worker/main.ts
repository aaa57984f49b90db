// The worker: the judge in one Python, and students' code in another.

import type { PyProxy } from "pyodide/ffi";
import type { Archives, FromWorker, ToWorker } from "../messages.ts";
import { unpacked } from "../packing.ts";
import { Guest } from "./guest.ts";
import { startPython } from "./python.ts";

type Serve = (request: string) => PyProxy & Iterable<string>;

let service: Promise<Serve>;
const cancelled = new Set<number>();
const send: (message: FromWorker) => void = self.postMessage.bind(self);

async function started(packed: Archives): Promise<Serve> {
  const [module, stdlib, libraries, engine, guestCode] = await Promise.all([
    unpacked(packed.python).then((bytes) => WebAssembly.compile(bytes)),
    ...[packed.stdlib, packed.libraries, packed.engine, packed.guest].map(unpacked),
  ] as const);
  const guest = await Guest.start(module, stdlib, guestCode);
  const { api } = await startPython(module, stdlib);
  api.FS.writeFile("/libraries.zip", libraries);
  api.unpackArchive(engine, "zip", { extractDir: "/engine" });
  return api.runPython(
    "import sys; sys.path[:1] = '/engine', '/libraries.zip'\nfrom grader.student.workbench.service import start; start",
  )(guest);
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
  const serve = await service;
  await pause();
  const replies = serve(JSON.stringify({ operation, values }));
  for (const reply of cancelled.has(id) ? [] : replies) {
    send({ id, ...JSON.parse(reply) });
    await pause();
    if (cancelled.has(id)) break;
  }
  replies.destroy();
  cancelled.delete(id);
  send({ id, isDone: true });
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("packed" in data) service = started(data.packed);
  else if ("cancel" in data) cancelled.add(data.cancel);
  else answer(data.id, data.operation, data.values).catch((error) => send({ fault: String(error) }));
};
