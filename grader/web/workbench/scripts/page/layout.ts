// Tabs, the one pane that a phone shows, the theme, the size of the code, and messages at the edge of the page.

import { all, element, onClick } from "./document.ts";
import { recall, remember } from "./work/shelf.ts";

const THEME = "workbench-theme";
const CODE_SIZE = "workbench-code-size";
const CODE_SCALES = [0.8, 0.9, 1, 1.15, 1.3, 1.5, 1.75, 2];
const TOAST_MS = 30_000; // what it offers is also under Versions

let toastTimer = 0;

export function showPane(name: string): void {
  document.body.dataset.showing = name;
  if (name !== "code") document.body.dataset.side = name;
  for (const button of all("[data-pane]")) button.ariaCurrent = String(button.dataset.pane === name);
}

/** Brings a tab to the front of its pane, and with `alsoPane` that pane to the front on a phone. */
export function showTab(name: string, alsoPane = true): void {
  const pane = element(name).closest(".pane") as HTMLElement;
  for (const tab of all("[data-tab]", pane)) {
    const isChosen = tab.dataset.tab === name;
    tab.ariaSelected = String(isChosen);
    tab.tabIndex = isChosen ? 0 : -1;
    element(tab.dataset.tab as string).hidden = !isChosen;
  }
  if (alsoPane) showPane(pane.id);
  document.dispatchEvent(new CustomEvent("tab-shown"));
}

export function toast(text: string, action?: { label: string; act(): void }): void {
  const [box, button] = [element("toast"), element("toast-action")];
  element("toast-text").textContent = text;
  button.textContent = action?.label ?? "";
  button.hidden = !action;
  button.onclick = () => {
    box.hidden = true;
    action?.act();
  };
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => {
    box.hidden ||= !box.matches(":hover, :focus-within");
  }, TOAST_MS);
}

function moveAmongTabs(event: KeyboardEvent): void {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!way) return;
  const tabs = all("[data-tab]:not([hidden])", event.currentTarget as HTMLElement);
  const next = tabs.at((tabs.indexOf(event.target as HTMLElement) + way) % tabs.length);
  next?.focus();
  next?.click();
}

function scaleCode(way: number): void {
  const { style } = document.documentElement;
  const now = Number(style.getPropertyValue("--code-scale")) || recall<number>(CODE_SIZE) || 1;
  const scale = CODE_SCALES[CODE_SCALES.indexOf(now) + way] ?? now;
  style.setProperty("--code-scale", String(scale));
  if (way) remember(CODE_SIZE, scale);
}

export function setUpLayout(): void {
  const root = document.documentElement;
  root.style.colorScheme = recall<string>(THEME) ?? "";
  element("theme").onclick = () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.style.colorScheme = (root.style.colorScheme || usual) === "dark" ? "light" : "dark";
    remember(THEME, root.style.colorScheme);
  };
  scaleCode(0);
  element("smaller").onclick = () => scaleCode(-1);
  element("larger").onclick = () => scaleCode(1);
  onClick("tab", (name) => showTab(name));
  onClick("pane", showPane);
  // When a screen's keyboard leaves room for one pane only, it is the one that is typed in.
  for (const pane of all(".pane")) pane.addEventListener("focusin", () => showPane(pane.id));
  for (const list of all("[role=tablist]")) list.addEventListener("keydown", moveAmongTabs);
  element("toast-close").onclick = () => {
    element("toast").hidden = true;
  };
  // A screen's keyboard covers the page without making it smaller.
  visualViewport?.addEventListener("resize", () => {
    const { height, scale } = visualViewport as VisualViewport;
    root.style.setProperty("--height", `${Math.round(height * scale)}px`);
    if (scale === 1) scrollTo(0, 0);
  });
}
