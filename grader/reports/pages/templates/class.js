const table = document.querySelector("table");
const body = table.tBodies[0];
const rows = [...body.rows];
const heads = [...table.tHead.rows[0].cells];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// What has no points yet sorts below zero.
function value(cell) {
  const number = parseFloat(cell.dataset.value ?? cell.textContent);
  return Number.isNaN(number) ? -1 : number;
}

heads.forEach((head, column) => head.addEventListener("click", () => {
  const direction = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  heads.forEach((other) => other.removeAttribute("aria-sort"));
  head.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const sorted = rows.map((row) => [value(row.cells[column]), row]).sort((a, b) => direction * (a[0] - b[0]));
  body.replaceChildren();
  body.append(...sorted.map(([, row]) => row));
}));

document.getElementById("filter").addEventListener("input", (event) => {
  const wanted = plain(event.target.value.trim());
  for (const row of rows) row.hidden = !plain(row.querySelector("a").textContent).includes(wanted);
});
