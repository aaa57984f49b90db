// @ts-check
// The table of students: sorting, finding a name, and moving by arrow keys.

const table = /** @type {HTMLTableElement} */ (document.querySelector("table"));
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
const heads = [...table.rows[0].cells];
const box = /** @type {HTMLElement} */ (table.parentElement);
const ROWS_AT_ONCE = 100;
let mostRows = ROWS_AT_ONCE;
/** @type {Record<string, string>} */
const UNDECOMPOSED = { ß: "ss", ø: "o", æ: "ae", œ: "oe", ł: "l", đ: "d", ı: "i" };

/** Without accents, and also with "ue" for an umlaut. @param {string} text */
function spellings(text) {
  const letters = text.toLowerCase().normalize("NFD").replace(/[ßøæœłđı]/g, (letter) => UNDECOMPOSED[letter]);
  return [letters, letters.replace(/\u0308/g, "e")].map((form) => form.replace(/\p{M}/gu, ""));
}

function find() {
  const words = filter.value.split(/[\s,]+/).map(spellings);
  let found = 0;
  for (const row of [...table.tBodies[0].rows]) {
    const name = spellings(row.querySelector("a")?.textContent ?? "").join(" ");
    row.hidden = !words.every((forms) => forms.some((form) => name.includes(form)));
    row.classList.toggle("later", !row.hidden && ++found > mostRows);
  }
  if (table.querySelector(":is(tr[hidden], .later) [tabindex='0']")) stopAt(heads[0].querySelector("button"));
}

/** What has no points yet sorts below zero. @param {HTMLElement} cell */
function value(cell) {
  const number = Number.parseFloat(cell.dataset.value ?? cell.textContent ?? "");
  return Number.isNaN(number) ? -1 : number;
}

/** The order is part of the history, so that Back brings it back. */
function arrange() {
  if (history.state) {
    const { column, direction } = history.state;
    const body = table.tBodies[0];
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const rows = [...body.rows].map((row) => ({ row, rank: value(row.cells[column]) }));
    body.replaceChildren();
    body.append(...rows.sort((a, b) => direction * (a.rank - b.rank)).map(({ row }) => row));
  }
  find();
}

/** The whole table is one tab stop. @param {HTMLElement | null} control */
function stopAt(control) {
  table.querySelector("[tabindex='0'], button:not([tabindex])")?.setAttribute("tabindex", "-1");
  control?.setAttribute("tabindex", "0");
}

/** @param {Element} row @returns {HTMLElement[]} */
const controls = (row) => [.../** @type {NodeListOf<HTMLElement>} */ (row.querySelectorAll("a, button"))];

table.addEventListener("focusin", ({ target }) => stopAt(/** @type {HTMLElement} */ (target)));
table.addEventListener("keydown", (event) => {
  const control = /** @type {HTMLElement} */ (event.target);
  const [row, cell] = [control.closest("tr"), /** @type {HTMLTableCellElement} */ (control.closest("th, td"))];
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step || !row || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    controls(row)[controls(row).indexOf(control) + step]?.focus();
  } else {
    const shown = [...table.rows].filter((other) => !other.hidden);
    const next = shown[shown.indexOf(row) + step];
    if (next) (controls(next.cells[cell.cellIndex])[0] ?? controls(next)[0]).focus();
  }
});

heads.forEach((head, column) => {
  head.querySelector("button")?.addEventListener("click", () => {
    history.replaceState({ column, direction: head.getAttribute("aria-sort") === "ascending" ? -1 : 1 }, "");
    arrange();
  });
});
filter.addEventListener("input", find);
box.addEventListener("scroll", () => {
  if (box.scrollHeight - box.scrollTop > 2 * box.clientHeight || !table.querySelector(".later")) return;
  mostRows += ROWS_AT_ONCE;
  find();
});
// The browser puts the filter's text back only after it has shown the page.
addEventListener("pageshow", () => setTimeout(arrange));
addEventListener("refreshed", () => {
  arrange();
  stopAt(heads[0].querySelector("button"));
});
