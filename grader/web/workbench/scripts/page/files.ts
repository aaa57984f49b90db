// Work that comes in or goes out: opening a file, saving one, and earlier versions.

import { assignment, element, made, say } from "./document.ts";
import type { Feedback } from "./feedback.ts";
import { toast } from "./layout.ts";
import { ask, dataUrl } from "./python.ts";
import { otherAssignments, type Version, type Work } from "./storage.ts";
import { UNTOUCHED, type Workspace } from "./workspace.ts";

const MOST_BYTES = 20_000_000;

/** The proofs are comments at the end, as `split_proofs` in intake/proofs.py reads them. */
function asFile({ code, proofs }: Work): File {
  const blocks = Object.entries(proofs)
    .filter(([, text]) => text.trim())
    .map(([name, text]) => `#: ${name}\n${text.replaceAll("\0", "").replace(/^/gm, "#| ")}\n`);
  const text = blocks.length ? `${code.replace(/\n*$/, "\n")}\n${blocks.join("")}` : code;
  return new File([text], assignment.file, { type: "text/x-python" });
}

export class Files {
  constructor(
    private readonly workspace: Workspace,
    private readonly feedback: Feedback,
  ) {
    const input = element<HTMLInputElement>("file");
    input.onchange = async () => {
      if (input.files?.[0]) await this.open(input.files[0]);
      input.value = "";
    };
    element("open").onclick = () => input.click();
    element("save").onclick = () => this.save();
    element("versions").onclick = () => this.showVersions();
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => this.dropped(event), true);
    const [earlier] = workspace.store.latest ? [] : otherAssignments();
    if (earlier)
      toast(say("found_other", { label: earlier.label }), { label: say("bring"), act: () => this.bring(earlier) });
  }

  save(): void {
    this.workspace.inFile = this.workspace.work;
    const link = Object.assign(made("a"), {
      href: URL.createObjectURL(asFile(this.workspace.work)),
      download: assignment.file,
    });
    link.click();
    toast(say("saved", { file: assignment.file }));
  }

  private dropped(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    this.open(file);
  }

  private bring(version: Version): void {
    this.open(asFile(version));
  }

  private async open(file: File): Promise<void> {
    if (file.size > MOST_BYTES) return toast(say("too_large", { file: file.name }));
    this.feedback.expectNews();
    try {
      const data = (await dataUrl(file)).split(",").at(-1) as string;
      await ask(
        "open_file",
        { name: file.name, data: file.size ? data : "", code: this.workspace.editor.code, skeleton: UNTOUCHED.code },
        (opened) => {
          const proofs = { ...this.workspace.work.proofs, ...opened.proofs };
          this.replace({ code: opened.code, proofs }, opened.remark, "opened", file.name);
        },
      );
    } catch (error) {
      toast((error as Error).message);
      this.feedback.check();
    }
  }

  private replace(work: Work, remark: string, kind: string, label = ""): void {
    const before = this.workspace.work;
    this.workspace.replace(work, kind, label);
    toast(remark, { label: say("take_back"), act: () => this.restore(before) });
    this.workspace.editor.goTo(this.feedback.current);
    this.feedback.check(true);
  }

  private restore(work: Work): void {
    this.replace(work, say("restored"), "restored");
  }

  private showVersions(): void {
    const dialog = element<HTMLDialogElement>("versions-dialog");
    const row = (title: string, time: number, action: string, act: () => void) => {
      const [item, button] = [made("li"), made("button", say(action))];
      const when =
        time &&
        new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
      button.onclick = () => {
        dialog.close();
        act();
      };
      item.append(made("span", title), made("small", when || ""), button);
      return item;
    };
    const title = ({ kind, label }: Version) => say(`version_${kind}`, { label });
    element("version-list").replaceChildren(
      ...this.workspace.store.versions().map((one) => row(title(one), one.time, "restore", () => this.restore(one))),
      ...otherAssignments().map((one) => row(title(one), one.time, "bring", () => this.bring(one))),
      row(say("version_untouched"), 0, "restore", () => this.restore(UNTOUCHED)),
    );
    dialog.showModal();
  }
}
