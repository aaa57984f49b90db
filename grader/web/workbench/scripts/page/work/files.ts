// Work that comes in or goes out: opening files, saving them, and going back.

import { strToU8, zipSync } from "fflate";
import type { Files as Texts } from "../../messages.ts";
import { assignment, element, made, say } from "../document.ts";
import type { Feedback } from "../feedback.ts";
import { toast } from "../layout.ts";
import { ask, dataUrl } from "../python.ts";
import { showVersions } from "./versions.ts";
import { UNTOUCHED, type Work } from "./work.ts";
import type { Workspace } from "./workspace.ts";

const MOST_BYTES = 20_000_000;

/** The proofs are comments at the end of the first file, as `split_proofs` in intake/proofs.py reads them. */
function withProofs({ files, proofs }: Work): Texts {
  const blocks = Object.entries(proofs)
    .filter(([, text]) => text.trim())
    .map(([name, text]) => `#: ${name}\n${text.replaceAll("\0", "").replace(/^/gm, "#| ")}\n`);
  const [[name, code]] = Object.entries(files);
  return blocks.length ? { ...files, [name]: `${code.replace(/\n*$/, "\n")}\n${blocks.join("")}` } : files;
}

/** What is handed in: the one file, or a zip file of several. */
function asFile(work: Work): File {
  const texts = Object.entries(withProofs(work));
  if (texts.length === 1) return new File([texts[0][1]], texts[0][0], { type: "text/x-python" });
  const zipped = zipSync(Object.fromEntries(texts.map(([name, text]) => [name, strToU8(text)])));
  return new File([zipped as BlobPart], assignment.zip, { type: "application/zip" });
}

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
    this.workspace.inFile = this.workspace.work;
    const file = asFile(this.workspace.work);
    Object.assign(made("a"), { href: URL.createObjectURL(file), download: file.name }).click();
    toast(say("saved", { file: file.name }));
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
