// @ts-check
// Marking one answer by keyboard. A control names its key in `data-key`.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.mark"));
const points = /** @type {HTMLInputElement} */ (form.elements.namedItem("points"));
const comment = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("comment"));
const ticks = [...form.querySelectorAll("input")].filter((input) => input.dataset.key);

/** @param {HTMLInputElement | HTMLTextAreaElement} input @param {string} text */
function type(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @type {Record<string, () => void>} */
const COMMANDS = {
  a() {
    for (const box of ticks) if (!box.checked) box.click();
  },
  0() {
    for (const box of ticks) box.checked = false;
    type(points, "0");
  },
  p: () => points.select(),
  c() {
    comment.focus();
    comment.setSelectionRange(comment.value.length, comment.value.length);
  },
};

for (const button of document.querySelectorAll("button")) {
  const text = button.dataset.comment;
  if (!text) continue;
  button.addEventListener("click", () => {
    const rest = comment.value.replace(text, "");
    type(comment, (rest === comment.value ? `${rest.trim()}\n${text}` : rest).trim());
    button.blur();
  });
}

const bands = /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-points]"));
for (const band of bands) {
  band.addEventListener("click", () => {
    type(points, band.dataset.points ?? "");
    /** @type {HTMLElement} */ (document.querySelector('[data-key="Enter"]')).click();
  });
}

addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "Escape") return target.blur();
  const isTyping = target === points || target === comment;
  if (event.key === "Enter" ? event.shiftKey || target.matches("a, button, summary") : isTyping) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  const act = control instanceof HTMLElement ? () => control.click() : COMMANDS[key];
  if (!act) return;
  event.preventDefault();
  if (!event.repeat) act();
});

// A reload, and the refreshing of the totals, must show this answer and not the next open one.
history.replaceState(null, "", document.querySelector("#strip [aria-current]")?.getAttribute("href"));
if (!ticks.length && !bands.length) points.select();
