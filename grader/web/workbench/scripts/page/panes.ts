// The borders between the panes, which the pointer and the arrow keys move.

import { all, element } from "./document.ts";
import { recall, remember } from "./work/shelf.ts";

const SHARES = "workbench-panes";
const [LEAST, KEY_STEP, MARGIN] = [0.15, 0.03, 10];

/** Where each border is, as a share of the whole. layouts.css shows those that the screen has, and gives their defaults. */
const shares = recall<Record<string, number>>(SHARES) ?? {};

/** With these in front, the results take the room of the reading pane. */
const wideTabs = new Set(["steps", "playground"]);

function isUpright(border: HTMLElement): boolean {
  return border.offsetHeight > border.offsetWidth;
}

function shareAt(border: HTMLElement, x: number, y: number): number {
  const { left, top, width, height } = element("panes").getBoundingClientRect();
  return isUpright(border) ? (x - left - MARGIN) / (width - 2 * MARGIN) : (y - top) / (height - MARGIN);
}

function shareOf(border: HTMLElement): number {
  const { x, y, width, height } = border.getBoundingClientRect();
  return shareAt(border, x + width / 2, y + height / 2);
}

/** Each layout has its own places for the borders. */
function nameOf(border: HTMLElement): string {
  return getComputedStyle(border).getPropertyValue("--moves").trim();
}

function move(border: HTMLElement, wanted: number): void {
  const others = all("[role=separator]").filter((one) => one !== border && one.offsetParent);
  const bounds = [0, 1, ...others.filter((one) => isUpright(one) === isUpright(border)).map(shareOf)];
  const now = shareOf(border);
  const [before, after] = [Math.max(...bounds.filter((at) => at < now)), Math.min(...bounds.filter((at) => at > now))];
  shares[nameOf(border)] = Math.max(before + LEAST, Math.min(after - LEAST, wanted));
  show();
  remember(SHARES, shares);
  describe(border);
}

function describe(border: HTMLElement): void {
  border.ariaValueNow = String(Math.round(100 * shareOf(border)));
  border.ariaOrientation = isUpright(border) ? "vertical" : "horizontal";
}

function show(): void {
  for (const [name, share] of Object.entries(shares))
    element("panes").style.setProperty(`--${name}`, `${100 * share}%`);
}

function tabInFront(): string {
  return all("#results [role=tabpanel]:not([hidden])")[0]?.id;
}

/** For the tab that the results show. */
export function widen(isWide = wideTabs.has(tabInFront())): void {
  wideTabs[isWide ? "add" : "delete"](tabInFront());
  element("widen").ariaPressed = String(document.body.classList.toggle("wide", isWide));
}

export function setUpPanes(): void {
  show();
  for (const border of all("[role=separator]")) {
    border.onfocus = () => describe(border);
    border.onpointerdown = (event) => {
      event.preventDefault();
      border.setPointerCapture(event.pointerId);
    };
    border.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (border.hasPointerCapture(pointerId)) move(border, shareAt(border, clientX, clientY));
    };
    border.onkeydown = (event) => {
      const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (way) move(border, shareOf(border) + way * KEY_STEP);
    };
  }
  document.addEventListener("tab-shown", () => widen());
  element("widen").onclick = () => widen(!document.body.classList.contains("wide"));
}
