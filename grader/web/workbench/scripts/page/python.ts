// The worker, seen from the page. It starts from a data: URL, so it has an origin of its own and no storage.

import type { Archives, FromWorker, Operations, ToWorker } from "../messages.ts";
import { unpacked } from "../packing.ts";
import { all, say } from "./document.ts";

interface Asked {
  onReply(reply: unknown): void;
  resolve(): void;
  reject(error: Error): void;
}

const LONGEST_SILENCE_MS = 300_000; // steps end every loop, so this is for faults below them

const asked = new Map<number, Asked>();
let worker: Promise<Worker> | null = null;
let lastId = 0;
let watchdog = 0;

export function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

async function started(): Promise<Worker> {
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
  const { script, ...packed } = Object.fromEntries(
    all("[data-archive]").map((e) => [e.dataset.archive, e.textContent]),
  );
  const url = await dataUrl(new Blob([await unpacked(script)], { type: "text/javascript" }));
  const fresh = new Worker(url, { type: "module" });
  fresh.onmessage = ({ data }) => receive(data);
  fresh.onerror = (event) => stop(say("broken", { problem: event.message ?? "Worker" }));
  fresh.postMessage({ packed: packed as Archives } satisfies ToWorker);
  return fresh;
}

function send(message: ToWorker): void {
  worker ??= started();
  worker.then(
    (running) => running.postMessage(message),
    (error) => stop(say("broken", { problem: String(error) })),
  );
}

function watch(): void {
  clearTimeout(watchdog);
  if (asked.size) watchdog = window.setTimeout(() => stop(say("too_long")), LONGEST_SILENCE_MS);
  document.body.classList.toggle("busy", asked.size > 0);
}

function receive(message: FromWorker): void {
  if ("fault" in message) stop(say("broken", { problem: message.fault }));
  else if ("reply" in message) asked.get(message.id)?.onReply(message.reply);
  else if ("refusal" in message) asked.get(message.id)?.reject(new Error(message.refusal));
  else {
    asked.get(message.id)?.resolve();
    asked.delete(message.id);
  }
  watch();
}

/** Ends all that is under way. The next request starts a new worker. */
export function stop(reason: string): void {
  worker?.then(
    (running) => running.terminate(),
    () => {},
  );
  worker = null;
  for (const { reject } of asked.values()) reject(new Error(reason));
  asked.clear();
  watch();
}

/** An error's message is for the student. After `signal` aborts, no more replies are passed on. */
export function ask<Name extends keyof Operations>(
  operation: Name,
  values: Operations[Name][0],
  onReply: (reply: Operations[Name][1]) => void,
  signal?: AbortSignal,
): Promise<void> {
  const id = ++lastId;
  signal?.addEventListener("abort", () => asked.has(id) && send({ cancel: id }));
  return new Promise((resolve, reject) => {
    asked.set(id, { onReply: (reply) => signal?.aborted || onReply(reply), resolve, reject });
    send({ id, operation, values });
    watch();
  });
}
