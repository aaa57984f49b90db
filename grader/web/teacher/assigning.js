// @ts-check
// Asks whose a hand-in is.

const dialog = /** @type {HTMLDialogElement | null} */ (document.getElementById("assign"));

addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  const form = dialog?.querySelector("form");
  if (!dialog || !form || !button) return;
  if ("close" in button.dataset) dialog.close();
  if (!button.dataset.assign) return;
  form.reset();
  /** @param {string} name */
  const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  field("assign").value = button.dataset.assign;
  field("merge").closest("p")?.toggleAttribute("hidden", !("owned" in button.dataset));
  dialog.showModal();
});

// While names are hidden, the list of students offers their numbers.
const students = [...document.querySelectorAll("option")].filter((option) => option.dataset.number);
const labels = students.map((option) => option.value);
addEventListener("focusin", () => {
  const isHiding = document.documentElement.classList.contains("hiding");
  const numbers = students.map((option) => option.dataset.number ?? "").sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  students.forEach((option, n) => {
    const value = isHiding ? numbers[n] : labels[n];
    if (option.value !== value) option.value = value;
  });
});
