// The list of earlier versions: when each was made, its points, and what had changed since the one before.

import { assignment, element, made, say } from "../document.ts";
import { definitions, textOf } from "../editing/definitions.ts";
import { isSame, type Store, UNTOUCHED, type Version, type Work } from "./work.ts";

const [MOST_NAMES, MOST_LINES] = [5, 40];

/** The work in parts that have a name: functions, proofs, and the rest of each file. */
function parts({ files, proofs }: Work): Map<string, string> {
  const found = new Map(Object.entries(proofs));
  for (const [file, text] of Object.entries(files)) {
    let [rest, done] = ["", 0];
    for (const one of definitions(text)) {
      const own = textOf(text, one);
      if (one.from < done || (/^\s*class/.test(own) && !Object.hasOwn(assignment.exercises, one.name))) continue;
      found.set(one.name, found.has(one.name) ? `${found.get(one.name)}\n${own}` : own);
      [rest, done] = [rest + text.slice(done, one.from), one.from + own.length];
    }
    found.set(file, rest + text.slice(done));
  }
  return found;
}

/** The lines that only one of the two has, in their order. */
function difference(old: string, now: string): HTMLElement[] {
  const [before, after] = [old, now].map((text) => text.split("\n").filter((line) => line.trim()));
  const only = (lines: string[], others: string[]) => {
    const left = [...others];
    return lines.filter((line) => !left.includes(line) || !left.splice(left.indexOf(line), 1));
  };
  const [gone, added] = [only(before, after), only(after, before)];
  const isMoved = !gone.length && !added.length && before.join("\n") !== after.join("\n");
  return [...gone.map((line) => made("del", line)), ...(isMoved ? after : added).map((line) => made("ins", line))];
}

function changes(old: Work, now: Work): HTMLElement {
  const [before, after] = [parts(old), parts(now)];
  const changed = [...new Set([...after.keys(), ...before.keys()])]
    .map((name) => ({ name, lines: difference(before.get(name) ?? "", after.get(name) ?? "") }))
    .filter(({ lines }) => lines.length);
  if (!changed.length) return made("span");
  const names = changed.map(({ name }, at) => (at < MOST_NAMES ? name : "…")).slice(0, MOST_NAMES + 1);
  const [details, listing] = [made("details"), made("pre")];
  for (const { name, lines } of changed)
    listing.append(made("b", name), ...lines.slice(0, MOST_LINES), lines.length > MOST_LINES ? "…" : "");
  details.append(made("summary", say("changed", { names: names.join(", ") })), listing);
  return details;
}

interface Actions {
  restore(work: Work): void;
  bring(work: Work): void;
}

export async function showVersions(store: Store, now: Work, actions: Actions): Promise<void> {
  const dialog = element<HTMLDialogElement>("versions-dialog");
  const row = (version: Version, action: keyof Actions, before?: Work) => {
    const [item, button] = [made("li"), made("button", say(action))];
    const style = { dateStyle: "medium", timeStyle: "medium" } as const;
    const when = version.time && new Date(version.time).toLocaleString(document.documentElement.lang, style);
    const facts = [when, version.points, isSame(version, now) && say("version_now")].filter(Boolean);
    button.onclick = () => {
      dialog.close();
      actions[action](version);
    };
    item.append(
      made("span", say(`version_${version.kind}`, { label: version.label })),
      made("small", facts.join(" · ")),
    );
    item.append(button, before ? changes(before, version) : "");
    return item;
  };
  const [versions, others] = await Promise.all([store.versions(), store.otherAssignments()]);
  element("version-list").replaceChildren(
    ...versions.map((one, at) => row(one, "restore", versions[at + 1] ?? UNTOUCHED)),
    ...others.map((one) => row(one, "bring")),
    row({ ...UNTOUCHED, time: 0, kind: "untouched", label: "" }, "restore"),
  );
  dialog.showModal();
}
