// The student's work: the code and the proofs, on the screen and in the store.

import { all, assignment, element, say } from "./document.ts";
import { Editor } from "./editor.ts";
import { isSame, Store, type Work } from "./storage.ts";

export const UNTOUCHED: Work = { code: assignment.skeleton, proofs: {} };

export class Workspace {
  readonly store = new Store((work) => this.show(work));
  readonly editor: Editor;
  /** What was last saved as a file. */
  inFile = UNTOUCHED;
  private readonly proofs = all<HTMLTextAreaElement>("[data-proof]");

  constructor(onEnter: (exercise: string) => void) {
    const work = this.store.latest ?? UNTOUCHED;
    this.editor = new Editor(element("editor"), work.code, { onEdit: () => this.save(), onEnter });
    this.show(work);
    this.editor.foldStatements();
    for (const proof of this.proofs) proof.oninput = () => this.save();
    addEventListener("beforeunload", (event) => {
      if (!this.store.isWorking && !isSame(this.work, this.inFile)) event.preventDefault();
    });
  }

  get work(): Work {
    return { code: this.editor.code, proofs: Object.fromEntries(this.proofs.map((p) => [p.dataset.proof, p.value])) };
  }

  /** What was there stays among the earlier versions. */
  replace(work: Work, kind: string, label = ""): void {
    if (!isSame(this.work, work) && !isSame(this.work, UNTOUCHED)) this.store.keep(this.work, kind, label);
    this.show(work);
    this.editor.foldStatements();
    this.save();
  }

  private show({ code, proofs }: Work): void {
    this.editor.code = code;
    for (const proof of this.proofs) proof.value = proofs[proof.dataset.proof as string] ?? "";
    this.tell();
  }

  private save(): void {
    this.store.save(this.work);
    this.tell();
  }

  private tell(): void {
    element("not-stored").hidden = this.store.isWorking;
    element("stored").textContent = say(this.store.isWorking ? "stored" : "not_stored");
    document.dispatchEvent(new CustomEvent("work-changed"));
  }
}
