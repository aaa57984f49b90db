// Keeps one person's work in this browser.

import { assignment, say } from "../document.ts";
import { change, copies, copy, keys, recall, remember, VERSIONS } from "./shelf.ts";
import { asVersion, isSame, type Store, type Version, type Work } from "./work.ts";

const MOST_VERSIONS = { checked: 30, other: 30 };
const IS_PACKAGED = Boolean(document.querySelector("meta[name=scorm]"));

/** A person is "@" and a platform's login, or "~" and a number. The first in a browser is "", as all were in 0.2.0. */
export function prefixOf(person: string): string {
  return `workbench${person.slice(0, 1)}${encodeURIComponent(person.slice(1))}:${assignment.file}:`;
}

export function stored(key: string): Version | null {
  const [quick, lasting] = [recall(key), copies.get(key)].map(asVersion);
  return lasting && lasting.time > (quick?.time ?? 0) ? lasting : quick;
}

/** In any of the course's assignments, the latest first. */
export function workUnder(prefix: string, but = ""): Version[] {
  const found = keys().filter((key) => key.startsWith(prefix) && key !== but && !key.endsWith(VERSIONS));
  return found.flatMap((key) => stored(key) ?? []).sort((a, b) => b.time - a.time);
}

function asVersions(value: unknown): Version[] {
  return Array.isArray(value) ? value.flatMap((one) => asVersion(one) ?? []) : [];
}

/** Frequent versions, made at checks, never push out those that were put aside before they were replaced. */
function withVersion(earlier: Version[], given: Version): Version[] {
  const twin = earlier.find((other) => isSame(other, given));
  const version = { ...given, points: given.points ?? twin?.points };
  if (twin && given.kind === "checked") Object.assign(version, { kind: twin.kind, label: twin.label });
  const left = { ...MOST_VERSIONS };
  return [version, ...earlier.filter((other) => other !== twin)].filter(
    (one) => left[one.kind === "checked" ? "checked" : "other"]-- > 0,
  );
}

export class BrowserStore implements Store {
  latest: Version | null;
  readonly isHandedIn: boolean = false;
  private readonly key: string;
  private isWorking: boolean;
  private kept: Version[] = [];
  /** The oldest first: those that IndexedDB does not have yet. */
  private waiting: Version[];
  private shelving = Promise.resolve();

  /** `adopt` gets work from another tab that is newer than this one's. */
  constructor(
    private readonly prefix: string,
    private readonly adopt: (work: Work) => void,
  ) {
    this.key = prefix + assignment.id;
    this.latest = stored(this.key);
    this.isWorking = remember(`${this.key}:trial`, 0);
    this.waiting = asVersions(recall(this.key + VERSIONS)).reverse();
    this.shelve();
    addEventListener("storage", (event) => event.key === this.key && this.catchUp());
    for (const event of ["focus", "pageshow"]) addEventListener(event, () => this.catchUp());
  }

  get status(): string {
    return say(this.isWorking ? "stored" : "not_stored");
  }

  get trouble(): string {
    return !this.isWorking ? say("no_storage") : IS_PACKAGED ? say("no_platform") : "";
  }

  secure(): boolean {
    return this.isWorking && !IS_PACKAGED;
  }

  save(work: Work): void {
    const found = stored(this.key);
    if (found && found.time > (this.latest?.time ?? 0)) this.putAside(found);
    this.write(work, Math.max(Date.now(), (found?.time ?? 0) + 1, (this.latest?.time ?? 0) + 1));
  }

  async versions(): Promise<Version[]> {
    await this.shelve();
    return this.waiting.reduce(withVersion, this.kept);
  }

  async otherAssignments(): Promise<Version[]> {
    return assignment.isExam ? [] : workUnder(this.prefix, this.key);
  }

  keep(version: Omit<Version, "time">): void {
    this.waiting.push({ ...version, time: Date.now() });
    this.shelve();
  }

  setting<T>(name: string): T | null {
    return recall<T>(`${this.key}:${name}`);
  }

  set(name: string, value: unknown): void {
    remember(`${this.key}:${name}`, value);
  }

  protected write({ files, proofs }: Work, time: number): void {
    this.latest = { files, proofs, time, kind: "assignment", label: assignment.label };
    this.isWorking = remember(this.key, this.latest);
    copy(this.key, this.latest);
  }

  protected putAside({ files, proofs }: Work, kind = "elsewhere"): void {
    this.keep({ files, proofs, kind, label: "" });
  }

  private shelve(): Promise<void> {
    this.shelving = this.shelving.then(async () => {
      const taken = [...this.waiting];
      let all = this.kept;
      const add = (value: unknown) => {
        all = taken.reduce(withVersion, asVersions(value));
        return all;
      };
      if (await change(this.key + VERSIONS, add)) {
        [this.kept, this.waiting] = [all, this.waiting.slice(taken.length)];
        remember(this.key + VERSIONS, null); // where 0.2.0 had them
      }
    });
    return this.shelving;
  }

  private catchUp(): void {
    const found = stored(this.key);
    if (!found || found.time <= (this.latest?.time ?? 0)) return;
    if (this.latest && !this.isWorking) this.putAside(this.latest);
    this.latest = found;
    this.adopt(found);
  }
}
