// @ts-check
"use strict";
{
  // In a notebook the page is a frame, which it makes as tall as itself.
  const frame = /** @type {HTMLElement | null} */ (window.frameElement);
  if (frame) {
    document.body.classList.add("framed");
    const fit = () => { frame.style.height = `${document.documentElement.offsetHeight + 2}px`; };
    new ResizeObserver(fit).observe(document.documentElement);
  }

  // Keys that are pressed anywhere else on the page go to the first thing that can be stepped.
  const first = document.querySelector("maze-player[tabindex], code-stepper");
  document.addEventListener("keydown", (event) => {
    if (!first || /** @type {Element} */ (event.target).closest("maze-player[tabindex], code-stepper")) return;
    if (!first.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  });
}
