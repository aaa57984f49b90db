// The worker, seen from the page.

import type { Archives, FromWorker, Operations, ToWorker } from "../messages.ts";
import { discard, fromBase64, inviteCollector, unpacked } from "../packing.ts";
import { all, say } from "./document.ts";

interface Asked {
  request: ToWorker;
  signal?: AbortSignal;
  onReply(reply: unknown): void;
  resolve(): void;
  reject(error: Error): void;
}

/** The student ended it, so nothing is wrong. */
export class Stopped extends Error {}

const LONGEST_SILENCE_MS = 300_000; // steps end every loop in a check, so this is for faults below them
const PATIENCE_MS = 1500; // with a program that keeps a later request waiting
const ENDING_MS = 2500; // until a worker that was ended has given its memory back
const IDLE_MS = 15_000;
const IS_IOS = /^iP/.test(navigator.platform) || (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1);

const asked = new Map<number, Asked>();
let worker: Promise<Worker> | null = null;
let archives: [name: string, packed: Blob][] | undefined;
let lastId = 0;
/** The request whose program is running, and the one whose program waits for a line. */
let [holder, reader] = [0, 0];
let isBloated = false;
let [timer, impatience] = [0, 0];

export function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

function alive(url: string): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const fresh = new Worker(url, { type: "module" });
    fresh.onmessage = () => resolve(fresh);
    fresh.onerror = (event) => reject(event.message ?? "Worker");
  });
}

/** Its text leaves the document, which would hold it for ever. */
function takenOut({ content }: HTMLTemplateElement): Blob {
  const pieces = ([...content.childNodes] as Comment[]).map((comment) => {
    const bytes = fromBase64(comment.data);
    comment.data = "";
    return bytes;
  });
  const whole = new Blob(pieces);
  pieces.forEach(discard);
  return whole;
}

/** From a data: URL it has an origin of its own and no storage. Some platforms allow only a blob: URL. */
async function started(): Promise<Worker> {
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
  archives ??= all<HTMLTemplateElement>("[data-archive]").map((one) => [one.dataset.archive as string, takenOut(one)]);
  const { script, ...packed }: Record<string, Archives["python"]> = Object.fromEntries(
    await Promise.all(archives.map(async ([name, blob]) => [name, new Uint8Array(await blob.arrayBuffer())])),
  );
  const code = new Blob([await unpacked(script)], { type: "text/javascript" });
  const fresh = await alive(await dataUrl(code)).catch(() => alive(URL.createObjectURL(code)));
  fresh.onmessage = ({ data }) => receive(data);
  fresh.onerror = (event) => fail(event.message ?? "Worker");
  const buffers = Object.values(packed).map(({ buffer }) => buffer);
  fresh.postMessage({ packed: packed as Archives, isIos: IS_IOS } satisfies ToWorker, buffers);
  inviteCollector();
  return fresh;
}

function send(message?: ToWorker): void {
  worker ??= started();
  worker.then(
    (running) => message && running.postMessage(message),
    (error) => fail(String(error)),
  );
}

function watch(): void {
  const isBusy = [...asked.keys()].some((id) => id !== reader);
  document.body.classList.toggle("busy", isBusy);
  clearTimeout(timer);
  if (isBusy && !holder) timer = window.setTimeout(() => end(new Error(say("too_long"))), LONGEST_SILENCE_MS);
  else if (isBloated && !asked.size) timer = window.setTimeout(stop, IDLE_MS);
  clearTimeout(impatience);
  if (holder && lastId > holder) impatience = window.setTimeout(stop, PATIENCE_MS);
}

function receive(message: FromWorker): void {
  if ("fault" in message) fail(message.fault);
  else if ("reply" in message) {
    asked.get(message.id)?.onReply(message.reply);
    if (holder) return;
    if ((message.reply as { waits?: true } | null)?.waits) reader = message.id;
  } else if ("refusal" in message) asked.get(message.id)?.reject(new Error(message.refusal));
  else if ("holds" in message) holder = message.holds ? message.id : 0;
  else if ("isDone" in message) {
    asked.get(message.id)?.resolve();
    asked.delete(message.id);
    isBloated = message.isBloated;
    inviteCollector();
  }
  watch();
}

/** Ends the worker. With `only`, the other requests go to a new one. */
function end(error: Error, only = 0): void {
  worker?.then(
    (running) => {
      running.onmessage = null;
      running.terminate();
    },
    () => {},
  );
  [worker, holder, isBloated] = [null, 0, false];
  for (const [id, { reject, request, signal }] of asked) {
    if (only && id !== only && id !== reader && !signal?.aborted) send(request);
    else {
      asked.delete(id);
      reject(error);
    }
  }
  watch();
}

function fail(problem: string): void {
  end(new Error(say("broken", { problem })));
}

/** Ends the program that is running, or else all that is under way. A new Python gets ready in the meantime. */
export function stop(): void {
  end(new Stopped(say("stopped")), holder);
  setTimeout(() => send(), ENDING_MS);
}

/** For the program that waits: a line with its end, or nothing for the end of the input. */
export function type(typed: string): void {
  send({ id: reader, typed });
  reader = 0;
  watch();
}

/** An error's message is for the student. After `signal` aborts, no more replies are passed on. */
export function ask<Name extends keyof Operations>(
  operation: Name,
  values: Operations[Name][0],
  onReply: (reply: Operations[Name][1]) => void,
  signal?: AbortSignal,
): Promise<void> {
  const request = { id: ++lastId, operation, values };
  signal?.addEventListener("abort", () => asked.has(request.id) && send({ cancel: request.id }));
  return new Promise((resolve, reject) => {
    asked.set(request.id, { request, signal, onReply: (reply) => signal?.aborted || onReply(reply), resolve, reject });
    send(request);
    watch();
  });
}
