// @ts-check

/** Brings a shared block and its counterpart to the same height. @param {string} block */
function show(block) {
  for (const line of document.querySelectorAll(".chosen")) line.classList.remove("chosen");
  for (const side of document.querySelectorAll(".scroll")) {
    const lines = side.querySelectorAll(`[data-block~="${block}"]`);
    for (const line of lines) line.classList.add("chosen");
    if (lines[0]) side.scrollTop += lines[0].getBoundingClientRect().top - side.getBoundingClientRect().top - 60;
  }
}

addEventListener("click", (event) => {
  const block = /** @type {Element} */ (event.target).closest("[data-block]")?.getAttribute("data-block");
  if (block && !getSelection()?.toString()) show(block.split(" ")[0]);
});
show("1");
