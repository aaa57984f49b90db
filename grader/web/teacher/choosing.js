// @ts-check
// Dropping files and folders, and choosing a whole unit at once.

// As NOT_COPIED in drops.py. Left out here, they are not even sent.
const NOT_COPIED = [".git", ".venv", ".grader", "venv", "__pycache__", "node_modules", "site-packages"];

/** @param {File} file */
const isWanted = (file) => !(file.webkitRelativePath || file.name).split("/").some((name) => NOT_COPIED.includes(name));

/** @param {Iterable<File | null>} files */
function listOf(files) {
  const all = new DataTransfer();
  for (const file of files) if (file && isWanted(file)) all.items.add(file);
  return all.files;
}

/** All files in it, each named by its path. @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((found, failed) => /** @type {FileSystemFileEntry} */ (entry).file(found, failed));
    return [new File([file], entry.fullPath.slice(1))];
  }
  if (NOT_COPIED.includes(entry.name)) return [];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((found, failed) => reader.readEntries(found, failed));
    if (!batch.length) return files;
    for (const inner of batch) for (const file of await filesIn(inner)) files.push(file);
  }
}

for (const zone of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".drop"))) {
  const inputs = [...zone.querySelectorAll("input")];
  /** @param {HTMLInputElement} used */
  const show = (used) => {
    for (const input of inputs) if (input !== used) input.value = "";
    if (![...(used.files ?? [])].every(isWanted)) used.files = listOf([...(used.files ?? [])]);
    const files = [...(used.files ?? [])];
    const many = zone.dataset.many?.replace("#", String(files.length));
    zone.classList.toggle("filled", files.length > 0);
    zone.querySelector(".picked")?.replaceChildren((files.length > 1 ? many : files[0]?.name) ?? "");
    if (files.length && used.form && "atOnce" in used.form.dataset) used.form.requestSubmit();
  };
  zone.closest("form")?.addEventListener("reset", () => setTimeout(show, 0, inputs[0]));
  for (const input of inputs) input.addEventListener("change", () => show(input));
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", async ({ dataTransfer }) => {
    zone.classList.remove("over");
    const found = [...(dataTransfer?.items ?? [])].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
    });
    inputs[0].files = listOf((await Promise.all(found)).flat());
    show(inputs[0]);
  });
}
// The browser would leave the page, and open a file that is dropped beside its place.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());

for (const unit of document.querySelectorAll("fieldset")) {
  const all = /** @type {HTMLInputElement} */ (unit.querySelector("[data-all]"));
  const each = [.../** @type {NodeListOf<HTMLInputElement>} */ (unit.querySelectorAll("li select, li [type=checkbox]"))];
  const state = all.type === "checkbox" ? "checked" : "value";
  const sum = () => {
    const isMixed = each.some((one) => one[state] !== each[0][state]);
    const mixed = state === "checked" ? false : "";
    Object.assign(all, { [state]: isMixed ? mixed : each[0][state], indeterminate: isMixed });
  };
  unit.addEventListener("change", ({ target }) => {
    if (target === all) for (const one of each) Object.assign(one, { [state]: all[state] });
    sum();
  });
  addEventListener("pageshow", () => setTimeout(sum));
}
