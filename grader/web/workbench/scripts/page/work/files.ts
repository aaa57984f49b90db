// Work that comes in or goes out: opening files, saving them, and going back.

import { element, say } from "../document.ts";
import type { Feedback } from "../feedback.ts";
import { toast } from "../layout.ts";
import { ask, dataUrl } from "../python.ts";
import { asFile, saveFile } from "./saving.ts";
import { showVersions } from "./versions.ts";
import { UNTOUCHED, type Work } from "./work.ts";
import type { Workspace } from "./workspace.ts";

const MOST_BYTES = 20_000_000;

export class Files {
  constructor(
    private readonly workspace: Workspace,
    private readonly feedback: Feedback,
  ) {
    const input = element<HTMLInputElement>("file");
    input.onchange = async () => {
      if (input.files?.length) await this.open([...input.files]);
      input.value = "";
    };
    const actions = { restore: (work: Work) => this.restore(work), bring: (work: Work) => this.open([asFile(work)]) };
    element("open").onclick = () => input.click();
    element("save").onclick = () => this.save();
    element("versions").onclick = () => showVersions(workspace.store, workspace.work, actions);
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => this.dropped(event), true);
    workspace.store.otherAssignments().then(([earlier]) => {
      if (earlier && !workspace.store.latest)
        toast(say("found_other", { label: earlier.label }), { label: say("bring"), act: () => actions.bring(earlier) });
    });
  }

  save(): void {
    const { work, store } = this.workspace;
    store.secure();
    if (saveFile(work, store.isHandedIn)) this.workspace.inFile = work;
  }

  private dropped(event: DragEvent): void {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    this.open([...event.dataTransfer.files]);
  }

  private async open(chosen: File[]): Promise<void> {
    const names = chosen.map(({ name }) => name).join(", ");
    if (chosen.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) return toast(say("too_large", { file: names }));
    this.feedback.expectNews();
    try {
      const given: Record<string, string> = {};
      for (const file of chosen)
        given[file.name] = file.size ? ((await dataUrl(file)).split(",").at(-1) as string) : "";
      await ask("open_files", { given, files: this.workspace.editor.files, skeleton: UNTOUCHED.files }, (opened) => {
        const { files, proofs } = this.workspace.work;
        const work = { files: { ...files, ...opened.files }, proofs: { ...proofs, ...opened.proofs } };
        this.replace(work, opened.remark, "opened", names);
      });
    } catch (error) {
      toast((error as Error).message);
      this.feedback.check();
    }
  }

  private replace(work: Work, remark: string, kind: string, label = ""): void {
    const before = this.workspace.work;
    this.workspace.replace(work, kind, label, this.feedback.total(before.files));
    toast(remark, { label: say("take_back"), act: () => this.restore(before) });
    this.workspace.editor.goTo(this.feedback.current);
    this.feedback.check(true);
  }

  private restore(work: Work): void {
    this.replace(work, say("restored"), "restored");
  }
}
