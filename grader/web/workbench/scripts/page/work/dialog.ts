// A dialog that is made when it is needed.

import { made } from "../document.ts";

export function showDialog(id: string, title: string, ...content: Node[]): HTMLDialogElement {
  const dialog = Object.assign(made("dialog", "", "asking"), { id, ariaLabel: title });
  dialog.append(made("h2", title), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.inert = false;
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function button(text: string, act: () => void, className = ""): HTMLButtonElement {
  return Object.assign(made("button", text, className), { type: "button", onclick: act });
}
