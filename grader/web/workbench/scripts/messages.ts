// What the page and its worker say to each other. The Python side is student/workbench/service.py.

/** The student's files, by name. */
export type Files = Record<string, string>;

export interface Place {
  file: string;
  line: number;
}

export interface Verdict {
  name: string;
  status: "passed" | "failed" | "not-started" | "grader-error";
  /** Null while they are still being worked out. */
  points: number | null;
  score: string;
  html: string;
  /** The line to mark, and what to say there. */
  place: Place | null;
  remark: string;
  canStep: boolean;
  /** If not, the verdict holds, but its line numbers are those of earlier code. */
  isFresh: boolean;
}

export interface Summary {
  total: string;
  /** An exam has no points. */
  share: number | null;
  notices: string;
  advice: string;
  next: string | null;
}

export interface Ending {
  ending: string;
  failed: boolean;
  /** The calls that were under way, the innermost last. */
  places: (Place & { label: string })[];
}

/** What happens in a run. After `waits`, it goes on when the page sends what was typed. */
export type Happening = { printed: string } | { drawn: string } | { remark: string } | { waits: true } | Ending;

export interface Opened {
  files: Files;
  proofs: Record<string, string>;
  remark: string;
}

/** For each operation: its values, and what it replies with, once or several times. */
export interface Operations {
  check: [{ files: Files; first: string; everything: boolean }, Verdict | Summary];
  run: [{ files: Files; file: string }, Happening];
  command: [{ files: Files; file: string; text: string; afresh: boolean; course: string | null }, Happening];
  step: [{ files: Files; name: string }, string];
  ask_course: [{ files: Files; request: unknown }, unknown];
  open_files: [{ given: Record<string, string>; files: Files; skeleton: Files }, Opened];
}

export type Archives = Record<"python" | "stdlib" | "libraries" | "engine" | "guest", Uint8Array<ArrayBuffer>>;

/** `typed` is a line with its end, or empty for the end of the input. */
export type ToWorker =
  | { packed: Archives; isIos: boolean }
  | { id: number; operation: string; values: unknown }
  | { id: number; typed: string }
  | { cancel: number };

/** While a student's program `holds` the worker, no message reaches it. */
export type FromWorker =
  | { isAlive: true }
  | { id: number; reply: unknown }
  | { id: number; refusal: string }
  | { id: number; holds: boolean }
  | { id: number; isDone: true; isBloated: boolean }
  | { fault: string };
