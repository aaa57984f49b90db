// Completion of names: those in the student's files, Python's own, and what can follow a dot.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { assignment } from "../document.ts";
import { codeIn } from "./definitions.ts";

const MEMBERS = /(?:\.|^[ \t]+def +|^[ \t]+(?=[A-Z_]+ *=))([\p{L}_][\p{L}\w]*)/gmu;
const NAMES = /(?<![.\p{L}\w])([\p{L}_][\p{L}\w]+)/gu;

function offered(context: CompletionContext, elsewhere: string): CompletionResult | null {
  const { state, pos } = context;
  const { from } = context.matchBefore(/[\p{L}\w]*/u) ?? { from: pos };
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  const owner = /(?:\b([\p{L}_][\p{L}\w]*)|[)\]"'])\.$/u.exec(before);
  if (/String|Comment|Number/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
  if (/\b(def|class|for|as) +$/.test(before) || !(owner || from < pos || context.explicit)) return null;
  const code = codeIn(`${state.sliceDoc(0, from)} ${state.sliceDoc(pos)}\n${elsewhere}`);
  const module = owner?.[1] && Object.hasOwn(assignment.members, owner[1]) && assignment.members[owner[1]];
  const own = module ? [] : [...code.matchAll(owner ? MEMBERS : NAMES)].map(([, name]) => name);
  const starred = [...code.matchAll(/^from +(\w+) +import +\*/gm)].flatMap(
    ([, name]) => assignment.members[name] ?? [],
  );
  const known = module || (owner ? assignment.members[""] : [...starred, ...assignment.members.builtins]);
  const isOwn = new Set(own);
  const names = new Set(owner?.[1] === "self" ? own : [...own, ...known]);
  const options = [...names].map((label) => ({ label, boost: isOwn.has(label) && !label.startsWith("__") ? 1 : 0 }));
  return { from, options, validFor: /^[\p{L}\w]*$/u };
}

/** Enter stays a new line unless a name was picked with the arrows. */
function acceptFirst(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** `elsewhere` gives the code that is not in this editor. */
export function completion(elsewhere: () => string): Extension {
  const override = [(context: CompletionContext) => offered(context, elsewhere())];
  return [
    autocompletion({ override, selectOnOpen: false, filterStrict: true, icons: false, interactionDelay: 0 }),
    Prec.highest(keymap.of([{ key: "Tab", run: acceptFirst }])),
  ];
}
