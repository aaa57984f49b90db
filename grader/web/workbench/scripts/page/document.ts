// The page as the builder wrote it.

export interface Assignment {
  id: string;
  label: string;
  file: string;
  skeleton: string;
  exercises: string[];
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
export function onClick(attribute: string, act: (value: string) => void): void {
  document.addEventListener("click", (event) => {
    const value = (event.target as Element).closest(`[data-${attribute}]`)?.getAttribute(`data-${attribute}`);
    if (typeof value !== "string") return;
    event.preventDefault();
    act(value);
  });
}

export const assignment: Assignment = JSON.parse(element("assignment").textContent);

export function say(key: string, values: Record<string, string | number> = {}): string {
  return assignment.texts[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
