// Work that goes out as a file. No browser says whether a download has arrived, so there is always a second way.

import { strToU8, zipSync } from "fflate";
import type { Files } from "../../messages.ts";
import { assignment, made, say } from "../document.ts";
import { toast } from "../layout.ts";
import { button, showDialog } from "./dialog.ts";
import type { Work } from "./work.ts";

/** The proofs are comments at the end of the first file, as `split_proofs` in intake/proofs.py reads them. */
export function withProofs({ files, proofs }: Work): Files {
  const blocks = Object.entries(proofs)
    .filter(([, text]) => text.trim())
    .map(([name, text]) => `#: ${name}\n${text.replaceAll("\0", "").replace(/^/gm, "#| ")}\n`);
  const [[name, code]] = Object.entries(files);
  return blocks.length ? { ...files, [name]: `${code.replace(/\n*$/, "\n")}\n${blocks.join("")}` } : files;
}

/** What is handed in: the one file, or a zip file of several. */
export function asFile(work: Work): File {
  const texts = Object.entries(withProofs(work));
  if (texts.length === 1) return new File([texts[0][1]], texts[0][0], { type: "text/x-python" });
  const zipped = zipSync(Object.fromEntries(texts.map(([name, text]) => [name, strToU8(text)])));
  return new File([zipped as BlobPart], assignment.zip, { type: "application/zip" });
}

/** As far as the page can see its frames. */
function isDownloadForbidden(): boolean {
  for (let frame = frameElement; frame; frame = frame.ownerDocument.defaultView?.frameElement ?? null)
    if (frame.getAttribute("sandbox")?.includes("allow-downloads") === false) return true;
  return false;
}

function offerToCopy(work: Work): void {
  const parts = Object.entries(withProofs(work)).flatMap(([file, text]) => {
    const area = Object.assign(made("textarea"), { value: text, readOnly: true, rows: 8, ariaLabel: file });
    const copy = async () => {
      area.select();
      // A frame may be denied the newer way.
      const done = await Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .then(() => true)
        .catch(() => document.execCommand("copy"));
      copier.textContent = say(done ? "copied" : "copy_by_hand");
    };
    const copier = button(say("copy", { file }), copy, "primary");
    return [area, copier];
  });
  const close = button(say("close"), () => dialog.close());
  const dialog = showDialog("copying", say("copy_title"), made("p", say("copy_how"), "quiet"), ...parts, close);
}

/** Whether the file has surely arrived. A frame can drop a download in silence. */
export function saveFile(work: Work, isHandedIn: boolean): boolean {
  if (isDownloadForbidden()) {
    offerToCopy(work);
    return false;
  }
  const file = asFile(work);
  Object.assign(made("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  const said = say(isHandedIn ? "saving_copy" : "saving", { file: file.name });
  toast(said, { label: say("no_file"), act: () => offerToCopy(work) });
  return window === top;
}
