// Several students may share a browser. Without a login to tell them apart, the page asks before it shows any work.

import { assignment, made, say } from "../document.ts";
import { button, showDialog } from "./dialog.ts";
import { copies, copy, keys, recall, remember } from "./shelf.ts";
import { prefixOf, stored, workUnder } from "./storage.ts";
import type { Version } from "./work.ts";

const IN_THIS_TAB = "workbench-person";

export interface Person {
  id: string;
  name: string;
  last: Version;
}

const nameKey = (id: string) => `workbench${id}-name`;

/** Those who have work on this course here, and no login. The latest first. */
export function people(): Person[] {
  const ids = new Set(keys().flatMap((key) => key.match(/^workbench(~\d+|):/)?.[1] ?? []));
  const found = [...ids].map((id) => {
    const name = recall(nameKey(id)) ?? copies.get(nameKey(id)) ?? "";
    return { id, name: String(name), last: workUnder(prefixOf(id))[0] };
  });
  return found.filter(({ last }) => last).sort((a, b) => b.last.time - a.last.time);
}

/** Nobody, if it is someone else. */
function ask(known: Person[], ...more: Node[]): Promise<Person | undefined> {
  return new Promise((resolve) => {
    let isAnswered = false;
    const answer = (person?: Person) => () => {
      isAnswered = true;
      dialog.close();
      resolve(person);
    };
    const list = made("ul");
    for (const person of known) {
      const [item, style] = [made("li"), { dateStyle: "full", timeStyle: "short" } as const];
      const when = new Date(person.last.time).toLocaleString(document.documentElement.lang, style);
      item.append(made("span", person.name || say("nameless")), made("small", say("last_worked", { when })));
      item.append(button(say("mine"), answer(person), "mine"));
      list.append(item);
    }
    const other = button(say("not_mine"), answer(), "primary");
    const dialog = showDialog("who", say("who"), made("p", say("who_why"), "quiet"), list, ...more, other);
    // Neither Enter nor Esc may answer for the student.
    Object.assign(dialog, { tabIndex: -1, onclose: () => isAnswered || resolve(ask(known, ...more)) }).focus();
  });
}

/** A reload shows what was on the screen anyway. The tab's memory alone would outlast a platform's logout. */
function beforeReload(): string | null {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    return visit?.type === "reload" ? sessionStorage.getItem(IN_THIS_TAB) : null;
  } catch {
    return null;
  }
}

export async function whoIsThere(known: Person[]): Promise<string> {
  let id = beforeReload() ?? (known.length ? null : "");
  if (id === null) {
    const [label, input] = [made("label", say("your_name")), Object.assign(made("input"), { maxLength: 40 })];
    label.append(Object.assign(input, { autocomplete: "off" }));
    id = (await ask(known, label))?.id ?? `~${Date.now()}`;
    if (input.value.trim()) for (const keep of [remember, copy]) keep(nameKey(id), input.value.trim());
  }
  try {
    sessionStorage.setItem(IN_THIS_TAB, id);
  } catch {}
  return id;
}

/** For a student who is new to the platform's page: what they may have written here before, without a login. */
export async function earlierWork(ownPrefix: string, known: Person[]): Promise<Version | undefined> {
  const own = ownPrefix + assignment.id;
  const here = known.flatMap((person) => {
    const last = stored(prefixOf(person.id) + assignment.id);
    return last ? { ...person, last } : [];
  });
  return here.length && !stored(own) ? (await ask(here))?.last : undefined;
}
