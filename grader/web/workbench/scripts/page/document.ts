// The page as the builder wrote it.

import type { Files, Place } from "../messages.ts";

export interface Assignment {
  id: string;
  label: string;
  /** The name of the course's main file. */
  file: string;
  /** What several files are saved as. */
  zip: string;
  skeleton: Files;
  /** Each with the file that it is in. */
  exercises: Record<string, string>;
  isExam: boolean;
  /** Each exercise's points. */
  worth: Record<string, number>;
  /** What can follow a dot: after a module's name, and under "" after anything else. */
  members: Record<string, string[]>;
  /** The editor's own words, by their English. */
  phrases: Record<string, string>;
  texts: Record<string, string>;
}

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function all<T extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): T[] {
  return [...within.querySelectorAll<T>(selector)];
}

export function made<K extends keyof HTMLElementTagNameMap>(tag: K, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** For clicks on whatever has this data attribute, now or later. */
export function onClick(attribute: string, act: (value: string, target: HTMLElement) => void): void {
  document.addEventListener("click", (event) => {
    const target = (event.target as Element).closest<HTMLElement>(`[data-${attribute}]`);
    if (!target) return;
    event.preventDefault();
    act(target.getAttribute(`data-${attribute}`) as string, target);
  });
}

export const assignment: Assignment = JSON.parse(element("assignment").textContent);

export function say(key: string, values: Record<string, string | number> = {}): string {
  return assignment.texts[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** A click on it leads into the editor. */
export function linkTo({ file, line }: Place, text: string): HTMLElement {
  const link = Object.assign(made("a", text), { href: "#" });
  Object.assign(link.dataset, { line, in: file });
  return link;
}

/** What stands between backticks is code. */
export function sentence(text: string): HTMLElement {
  const [span, parts] = [made("span"), text.split("`")];
  span.append(...(parts.length % 2 ? parts : [text]).map((part, at) => (at % 2 ? made("code", part) : part)));
  return span;
}
