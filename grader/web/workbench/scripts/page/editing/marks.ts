// Lines that are marked in the editor: a fault with its remark, and the line that the stepper is at.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { made, sentence } from "../document.ts";

class Remark extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  toDOM(): HTMLElement {
    const box = made("div", "", "line-remark");
    box.append(sentence(this.text));
    return box;
  }
}

/** A mark moves with the text, and goes when its own line is edited. */
function lineMark(className: string) {
  const set = StateEffect.define<{ line: number | null; remark?: string }>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { changes, effects, state, startState }) {
      const effect = effects.find((one) => one.is(set));
      if (!effect) {
        const marked = marks.size ? startState.doc.lineAt(marks.iter().from) : null;
        return marked && changes.touchesRange(marked.from, marked.to) ? Decoration.none : marks.map(changes);
      }
      const { line, remark } = effect.value;
      if (!line || line > state.doc.lines) return Decoration.none;
      const { from, to } = state.doc.line(line);
      const below = remark ? [Decoration.widget({ widget: new Remark(remark), block: true, side: 1 }).range(to)] : [];
      return Decoration.set([Decoration.line({ class: className }).range(from), ...below], true);
    },
    provide: (own) => EditorView.decorations.from(own),
  });
  return { set, field };
}

export const marks = { fault: lineMark("line-fault"), step: lineMark("line-step") };
