// Keeps the work. localStorage takes each keystroke at once and tells other tabs, but reaches the disk seconds
// later, so IndexedDB gets a copy that outlasts a crash of the whole browser.

import { assignment } from "../document.ts";
import { asVersion, isSame, type Store, type Version, type Work } from "./work.ts";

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

function stored(key: string): Version | null {
  return asVersion(recall(key));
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

export class BrowserStore implements Store {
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
        const copy = asVersion(request.result);
        if (!copy || copy.time <= (atStart?.time ?? 0)) return;
        if (this.latest !== atStart) return this.putAside(copy);
        this.save(copy);
        adopt(copy);
      };
    });
  }

  save({ files, proofs }: Work): void {
    const found = stored(KEY);
    if (found && found.time > (this.latest?.time ?? 0)) this.putAside(found);
    const time = Math.max(Date.now(), (found?.time ?? 0) + 1, (this.latest?.time ?? 0) + 1);
    const latest = { files, proofs, time, kind: "assignment", label: assignment.label };
    this.latest = latest;
    this.isWorking = remember(KEY, latest) || (this.makeRoom() && remember(KEY, latest));
    withCopies("readwrite", (copies) => copies.put(latest, KEY));
  }

  async versions(): Promise<Version[]> {
    return this.kept();
  }

  async otherAssignments(): Promise<Version[]> {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key !== KEY);
      return keys.flatMap((key) => stored(key) ?? []).sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  }

  /** Frequent versions, made at checks, never push out those that were put aside before they were replaced. */
  keep(given: Omit<Version, "time">): void {
    const earlier = this.kept();
    const twin = earlier.find((other) => isSame(other, given));
    const version = { ...given, time: Date.now(), points: given.points ?? twin?.points };
    if (twin && given.kind === "checked") Object.assign(version, { kind: twin.kind, label: twin.label });
    const left = { ...MOST_VERSIONS };
    const versions = [version, ...earlier.filter((other) => !isSame(other, version))].filter(
      (one) => left[one.kind === "checked" ? "checked" : "other"]-- > 0,
    );
    let fitting = versions.length;
    while (fitting && !remember(`${KEY}:versions`, versions.slice(0, fitting))) fitting--;
    this.unstored = fitting ? [] : [version, ...this.unstored.filter((other) => other !== twin)];
  }

  setting<T>(name: string): T | null {
    return recall<T>(`${KEY}:${name}`);
  }

  set(name: string, value: unknown): void {
    remember(`${KEY}:${name}`, value);
  }

  private kept(): Version[] {
    const kept = recall(`${KEY}:versions`);
    return [...this.unstored, ...(Array.isArray(kept) ? kept.flatMap((one) => asVersion(one) ?? []) : [])];
  }

  private putAside({ files, proofs }: Work): void {
    this.keep({ files, proofs, kind: "elsewhere", label: "" });
  }

  private catchUp(): void {
    const found = stored(KEY);
    if (!found || found.time <= (this.latest?.time ?? 0)) return;
    if (this.latest && !this.isWorking) this.putAside(this.latest);
    this.latest = found;
    this.adopt(found);
  }

  private makeRoom(): boolean {
    const kept = this.kept().filter((version) => version.kind !== "checked" && !this.unstored.includes(version));
    return remember(`${KEY}:versions`, kept);
  }
}
