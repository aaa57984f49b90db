// The student's work, and what the page needs of a place that keeps it.

import type { Files } from "../../messages.ts";
import { assignment } from "../document.ts";
import { areSame } from "../editing/editor.ts";

export interface Work {
  files: Files;
  proofs: Record<string, string>;
}

export interface Version extends Work {
  time: number;
  /** The key of the text that says what it is. */
  kind: string;
  label: string;
  /** The total as it was shown, if this very work was checked. */
  points?: string;
}

export interface Store {
  /** As this tab last read or wrote it. */
  readonly latest: Version | null;
  /** Whether the teacher gets the work from here, with no file. */
  readonly isHandedIn: boolean;
  /** In a few words; and what is wrong, if anything is. The event "store-changed" says when to look again. */
  readonly status: string;
  readonly trouble: string;
  /** Finishes what is under way. Whether the work is safe if the page is closed now. */
  secure(): boolean;
  save(work: Work): void;
  /** Puts it among the versions. Where the same work is there already, that one gets the points. */
  keep(version: Omit<Version, "time">): void;
  /** The latest first. */
  versions(): Promise<Version[]>;
  /** What was last worked on in the pages of the course's other assignments, the latest first. */
  otherAssignments(): Promise<Version[]>;
  setting<T>(name: string): T | null;
  set(name: string, value: unknown): void;
}

/** `start.ts` chooses the store. `adopt` gets newer work from elsewhere. */
export const opening = {} as { store(adopt: (work: Work) => void): Store };

export const UNTOUCHED: Work = { files: assignment.skeleton, proofs: {} };

export function isSame(one: Work, other: Work): boolean {
  const names = Object.keys({ ...one.proofs, ...other.proofs });
  const hasSameProofs = names.every((name) => (one.proofs[name] ?? "") === (other.proofs[name] ?? ""));
  return hasSameProofs && areSame(one.files, other.files);
}

/** From what a store held, if that is one. Release 0.2.0 knew one file, and kept it as `code`. */
export function asVersion(value: unknown): Version | null {
  const { code, ...rest } = (value ?? {}) as Version & { code?: string };
  const version = { ...rest, files: rest.files ?? { [assignment.file]: code } };
  const hasFiles = Object.values(version.files).every((text) => typeof text === "string");
  return hasFiles && version.proofs instanceof Object && typeof version.time === "number" ? version : null;
}
