// Keeps the work. localStorage takes each keystroke at once and tells other tabs, but reaches the disk seconds
// later, so IndexedDB gets a copy that outlasts a crash of the whole browser.

import { assignment } from "./document.ts";

export interface Work {
  code: string;
  proofs: Record<string, string>;
}

export interface Version extends Work {
  time: number;
  /** The key of the text that says what it is. */
  kind: string;
  label: string;
}

const PREFIX = `workbench:${assignment.file}:`;
const KEY = PREFIX + assignment.id;
const MOST_VERSIONS = { checked: 8, other: 20 };

export function recall<T>(key: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function isVersion(value: unknown): value is Version {
  const { code, proofs, time } = (value ?? {}) as Version;
  return typeof code === "string" && proofs instanceof Object && typeof time === "number";
}

function stored(key: string): Version | null {
  const value = recall(key);
  return isVersion(value) ? value : null;
}

export function isSame(one: Work, other: Work): boolean {
  const names = Object.keys({ ...one.proofs, ...other.proofs });
  return one.code === other.code && names.every((name) => (one.proofs[name] ?? "") === (other.proofs[name] ?? ""));
}

/** What was last worked on in the pages of the course's other assignments, the latest first. */
export function otherAssignments(): Version[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key !== KEY);
    return keys.flatMap((key) => stored(key) ?? []).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

const database = new Promise<IDBDatabase>((resolve, reject) => {
  const request = indexedDB.open("workbench");
  request.onupgradeneeded = () => request.result.createObjectStore("work");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

function withCopies(mode: IDBTransactionMode, use: (copies: IDBObjectStore) => void): void {
  database
    .then((open) => use(open.transaction("work", mode, { durability: "strict" }).objectStore("work")))
    .catch(() => {});
}

export class Store {
  /** As this tab last read or wrote it. */
  latest = stored(KEY);
  isWorking = remember(`${KEY}:trial`, 0);
  private unstored: Version[] = [];

  /** `adopt` gets work that is newer than this tab's: from another tab, or from before a crash. */
  constructor(private readonly adopt: (work: Work) => void) {
    const atStart = this.latest;
    addEventListener("storage", (event) => event.key === KEY && this.catchUp());
    for (const event of ["focus", "pageshow"]) addEventListener(event, () => this.catchUp());
    withCopies("readonly", (copies) => {
      const request = copies.get(KEY);
      request.onsuccess = () => {
        const copy = request.result;
        if (!isVersion(copy) || copy.time <= (atStart?.time ?? 0)) return;
        if (this.latest !== atStart) return this.keep(copy, "elsewhere");
        this.save(copy);
        adopt(copy);
      };
    });
  }

  save({ code, proofs }: Work): void {
    const found = stored(KEY);
    if (found && found.time > (this.latest?.time ?? 0)) this.keep(found, "elsewhere");
    const time = Math.max(Date.now(), (found?.time ?? 0) + 1, (this.latest?.time ?? 0) + 1);
    const latest = { code, proofs, time, kind: "assignment", label: assignment.label };
    this.latest = latest;
    this.isWorking = remember(KEY, latest) || (this.makeRoom() && remember(KEY, latest));
    withCopies("readwrite", (copies) => copies.put(latest, KEY));
  }

  /** The latest first. */
  versions(): Version[] {
    const kept = recall(`${KEY}:versions`);
    return [...this.unstored, ...(Array.isArray(kept) ? kept.filter(isVersion) : [])];
  }

  /** Frequent versions, made at checks, never push out those that were put aside before they were replaced. */
  keep({ code, proofs }: Work, kind: string, label = ""): void {
    const version = { code, proofs, kind, label, time: Date.now() };
    const earlier = this.versions();
    if (kind === "checked" && earlier.some((other) => isSame(other, version))) return;
    const left = { ...MOST_VERSIONS };
    const versions = [version, ...earlier.filter((other) => !isSame(other, version))].filter(
      (one) => left[one.kind === "checked" ? "checked" : "other"]-- > 0,
    );
    let fitting = versions.length;
    while (fitting && !remember(`${KEY}:versions`, versions.slice(0, fitting))) fitting--;
    this.unstored = fitting ? [] : [version, ...this.unstored];
  }

  setting<T>(name: string): T | null {
    return recall<T>(`${KEY}:${name}`);
  }

  set(name: string, value: unknown): void {
    remember(`${KEY}:${name}`, value);
  }

  private catchUp(): void {
    const found = stored(KEY);
    if (!found || found.time <= (this.latest?.time ?? 0)) return;
    if (this.latest && !this.isWorking) this.keep(this.latest, "elsewhere");
    this.latest = found;
    this.adopt(found);
  }

  private makeRoom(): boolean {
    const kept = this.versions().filter((version) => version.kind !== "checked" && !this.unstored.includes(version));
    return remember(`${KEY}:versions`, kept);
  }
}
