// What the page and its worker say to each other. The Python side is student/workbench/service.py.

export interface Verdict {
  name: string;
  status: "passed" | "failed" | "not-started" | "grader-error";
  /** Null while they are still being worked out. */
  points: number | null;
  score: string;
  html: string;
  /** The line to mark, and what to say there. */
  line: number | null;
  remark: string;
  canStep: boolean;
  /** If not, the verdict holds, but its line numbers are those of earlier code. */
  isFresh: boolean;
}

export interface Summary {
  total: string;
  share: number;
  notices: string;
  advice: string;
  next: string | null;
}

export interface Output {
  printed: string;
  waits: boolean;
  failed: boolean;
  ending: string;
  line: number | null;
}

export interface Opened {
  code: string;
  proofs: Record<string, string>;
  remark: string;
}

/** For each operation: its values, and what it replies with, once or several times. */
export interface Operations {
  check: [{ code: string; first: string; everything: boolean }, Verdict | Summary];
  run: [{ code: string; typed: string[]; seed: number }, Output];
  step: [{ code: string; name: string }, string];
  ask_course: [{ code: string; request: unknown }, unknown];
  open_file: [{ name: string; data: string; code: string; skeleton: string }, Opened];
}

export type Archives = Record<"python" | "stdlib" | "libraries" | "engine" | "guest", string>;

export type ToWorker = { packed: Archives } | { id: number; operation: string; values: unknown } | { cancel: number };

export type FromWorker =
  { id: number; reply: unknown } | { id: number; refusal: string } | { id: number; isDone: true } | { fault: string };
