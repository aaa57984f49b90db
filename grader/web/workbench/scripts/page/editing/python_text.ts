// What the editor and the console's line share: colours, indentation, brackets, undo and completion.

import { closeBrackets, closeBracketsKeymap, insertBracket } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, type EditorView, keymap, tooltips } from "@codemirror/view";
import { classHighlighter, tagHighlighter, tags } from "@lezer/highlight";
import { assignment } from "../document.ts";
import { completion } from "./completion.ts";

const KEYS: Record<string, (view: EditorView) => boolean> = {
  indent: commands.indentMore,
  dedent: commands.indentLess,
  undo: commands.undo,
  redo: commands.redo,
};
const functionNames = tagHighlighter([
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "tok-function" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "tok-function tok-defined" },
]);

export function pythonText(elsewhere: () => string): Extension {
  return [
    [pythonLanguage, indentUnit.of("    "), indentOnInput(), closeBrackets(), bracketMatching(), drawSelection()],
    [syntaxHighlighting(classHighlighter), syntaxHighlighting(functionNames)],
    [completion(elsewhere), tooltips({ parent: document.body }), EditorState.phrases.of(assignment.phrases)],
    keymap.of([...closeBracketsKeymap, ...commands.defaultKeymap, ...commands.historyKeymap]),
  ];
}

/** A key of the row that touch screens get: a command's name, or text. */
export function press(view: EditorView, key: string): void {
  const bracket = insertBracket(view.state, key);
  if (KEYS[key]) KEYS[key](view);
  else if (bracket) view.dispatch(bracket);
  else view.dispatch(view.state.replaceSelection(key), { userEvent: "input.type", scrollIntoView: true });
  view.focus();
}

/** Windows reports AltGr as Ctrl with Alt, and a Mac's Option key is Alt. */
export function typesCharacter(event: KeyboardEvent): boolean {
  const isCharacter = event.key.length === 1 || event.key === "Dead";
  const isThirdLevel = event.altKey && (event.ctrlKey || /Mac|iP/.test(navigator.platform)) && !event.metaKey;
  return isCharacter && (isThirdLevel || event.getModifierState("AltGraph"));
}
