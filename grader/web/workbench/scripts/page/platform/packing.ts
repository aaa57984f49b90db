// Work as short plain text. `teacher/sources/scorm_export.py` reads the pieces that are handed in.

import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";
import { assignment } from "../document.ts";
import { asVersion, type Version } from "../work/work.ts";
import { MOST_IN_A_FIELD } from "./api.ts";

const PIECE = /^laby\.(\w+)\.(\d+)\.(\d+)\.([\w-]*)$/;
const HEAD = "laby.12345678.999.999.".length;

/** Text, or the name of a passage that stands as it was handed out. */
type Part = string | [string];

export function packed(value: unknown): string {
  const bytes = zlibSync(strToU8(JSON.stringify(value)), { level: 9 });
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function unpacked(text: string) {
  return JSON.parse(strFromU8(unzlibSync(strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true))));
}

/** Each says which save it is of, and where it belongs. The first may be longer. */
export function inPieces(text: string, tag: string, first = MOST_IN_A_FIELD): string[] {
  const pieces = [text.slice(0, first - HEAD)];
  for (let at = first - HEAD; at < text.length; at += MOST_IN_A_FIELD - HEAD)
    pieces.push(text.slice(at, at + MOST_IN_A_FIELD - HEAD));
  return pieces.map((piece, at) => `laby.${tag}.${at}.${pieces.length}.${piece}`);
}

/** The given functions, the stubs and the statements. They go by name, so work outlasts a page that is made again. */
function passages(file: string): Map<string, string> {
  const found = new Map<string, string>();
  const sections = (assignment.skeleton[file] ?? "").split(/^(?=[ \t]*(?:def|class) \w)/m);
  for (const section of sections) {
    let name = section.match(/^\s*(?:def|class) (\w+)/)?.[1] ?? "";
    while (found.has(name)) name += "+";
    found.set(name, section.replace(/(\n[ \t]*([#@].*)?)+$/, ""));
    found.set(`${name}"`, section.match(/r?"""[\s\S]*?"""/)?.[0] ?? "");
  }
  return found;
}

/** `base` is the time of the work that the platform had when the page was opened. */
export function shortened({ files, proofs, time }: Version, base: number): string {
  const short = Object.entries(files).map(([file, text]) => {
    let parts: Part[] = [text];
    for (const [name, passage] of passages(file)) {
      if (passage.length < 40) continue;
      const cut = (part: string) => part.split(passage).flatMap((rest, at): Part[] => (at ? [[name], rest] : [rest]));
      parts = parts.flatMap((part) => (typeof part === "string" ? cut(part) : [part]));
    }
    return [file, parts];
  });
  return packed([time, short, proofs, base]);
}

/** None, if the pieces are not all there and whole. */
export function restored(first: string, others: string[]): (Version & { base: number }) | null {
  const [, tag, , count] = first.match(PIECE) ?? [];
  const pieces = [first, ...others].flatMap((piece) => (piece.match(PIECE)?.[1] === tag ? [piece.split(".")] : []));
  try {
    const text = Array.from({ length: Number(count) }, (_, at) => pieces.find((piece) => Number(piece[2]) === at)?.[4]);
    if (text.includes(undefined)) return null;
    const [time, short, proofs, base]: [number, [string, Part[]][], unknown, number] = unpacked(text.join(""));
    const files = short.map(([file, parts]) => {
      const known = passages(file);
      return [file, parts.map((part) => (typeof part === "string" ? part : (known.get(part[0]) ?? ""))).join("")];
    });
    const version = asVersion({ files: Object.fromEntries(files), proofs, time, kind: "assignment", label: "" });
    return version && { ...version, base };
  } catch {
    return null;
  }
}
