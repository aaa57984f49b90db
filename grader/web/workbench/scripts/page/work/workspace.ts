// The student's work: the files and the proofs, on the screen and in the store.

import { all, element } from "../document.ts";
import { Editor } from "../editing/editor.ts";
import { isSame, opening, type Store, UNTOUCHED, type Work } from "./work.ts";

export class Workspace {
  readonly store: Store = opening.store((work) => this.show(work, false));
  readonly editor: Editor;
  /** What was last saved as a file. */
  inFile = UNTOUCHED;
  private readonly proofs = all<HTMLTextAreaElement>("[data-proof]");

  constructor(onEnter: (exercise: string) => void) {
    this.editor = new Editor({ onEdit: () => this.save(), onEnter });
    this.show(this.store.latest ?? UNTOUCHED, false);
    this.editor.foldStatements();
    for (const proof of this.proofs) proof.oninput = () => this.save();
    document.addEventListener("store-changed", () => this.showStatus());
    addEventListener("beforeunload", (event) => {
      if (!this.store.secure() && !isSame(this.work, this.inFile)) event.preventDefault();
    });
  }

  get work(): Work {
    return { files: this.editor.files, proofs: Object.fromEntries(this.proofs.map((p) => [p.dataset.proof, p.value])) };
  }

  /** What was there stays among the earlier versions. */
  replace(work: Work, kind: string, label: string, points?: string): void {
    if (!isSame(this.work, work) && !isSame(this.work, UNTOUCHED))
      this.store.keep({ ...this.work, kind, label, points });
    this.show(work, true);
    this.editor.foldStatements();
    this.save();
  }

  /** A file that the work lacks is as it was handed out. */
  private show({ files, proofs }: Work, isUndone: boolean): void {
    this.editor.show({ ...UNTOUCHED.files, ...files }, isUndone);
    for (const proof of this.proofs) proof.value = proofs[proof.dataset.proof as string] ?? "";
    this.tell();
  }

  private save(): void {
    this.store.save(this.work);
    this.tell();
  }

  private tell(): void {
    this.showStatus();
    document.dispatchEvent(new CustomEvent("work-changed"));
  }

  private showStatus(): void {
    const [bar, { status, trouble }] = [element("not-stored"), this.store];
    if (bar.textContent !== trouble) bar.textContent = trouble; // or a screen reader would say it at each key
    bar.hidden = !trouble;
    element("stored").textContent = status;
  }
}
