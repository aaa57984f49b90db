// Tabs, the one pane that a phone shows, the theme, and messages at the edge of the page.

import { all, element, onClick } from "./document.ts";
import { recall, remember } from "./storage.ts";

const THEME = "workbench-theme";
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

export function setUpLayout(): void {
  const root = document.documentElement;
  root.style.colorScheme = recall<string>(THEME) ?? "";
  element("theme").onclick = () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.style.colorScheme = (root.style.colorScheme || usual) === "dark" ? "light" : "dark";
    remember(THEME, root.style.colorScheme);
  };
  onClick("tab", showTab);
  onClick("pane", showPane);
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
