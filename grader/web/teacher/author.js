// @ts-check
// The author's fields for code: Tab and Enter indent, and a fault's line is selected.

const INDENT = "    ";
const solution = /** @type {HTMLTextAreaElement} */ (document.getElementById("solution"));
const form = /** @type {HTMLFormElement} */ (solution.form);
let isLeaving = false;
let isUnsent = false;

/** So that it can be undone. @param {HTMLTextAreaElement} field @param {string} text */
function type(field, text) {
  if (!document.execCommand("insertText", false, text)) field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
}

form.addEventListener("keydown", (event) => {
  const field = event.target;
  if (!(field instanceof HTMLTextAreaElement)) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    form.requestSubmit();
  } else if (event.key === "Enter") {
    const line = field.value.slice(0, field.selectionStart).split("\n").pop() ?? "";
    type(field, `\n${/^[ \t]*/.exec(line)?.[0]}${line.endsWith(":") ? INDENT : ""}`);
  } else if (event.key === "Tab" && !event.shiftKey && !isLeaving && field.selectionStart === field.selectionEnd) {
    type(field, INDENT);
  } else {
    isLeaving = event.key === "Escape";
    return;
  }
  event.preventDefault();
});

form.addEventListener("input", ({ target }) => {
  isUnsent = true;
  const isTried = document.querySelector("#result > section");
  if (target instanceof HTMLTextAreaElement && isTried) document.getElementById("result")?.classList.add("old");
});

// What is typed while a trial runs would be lost when its result is shown.
form.addEventListener("submit", () => {
  isUnsent = false;
});
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
new MutationObserver(() => {
  for (const field of form.querySelectorAll("textarea")) field.readOnly = button.disabled;
}).observe(button, { attributeFilter: ["disabled"] });
addEventListener("beforeunload", (event) => isUnsent && event.preventDefault());

const fault = Number(document.querySelector("[data-fault]")?.getAttribute("data-fault"));
if (fault) {
  const lines = solution.value.split("\n");
  const end = lines.slice(0, fault).join("\n").length;
  solution.focus({ preventScroll: true });
  solution.setSelectionRange(end - (lines[fault - 1] ?? "").length, end);
}
