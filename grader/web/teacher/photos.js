// @ts-check
// Turning and enlarging a photo. The browser remembers how each was turned; the file stays as it came.

for (const figure of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".attachment:has(img)"))) {
  const image = /** @type {HTMLImageElement} */ (figure.querySelector("img"));
  const key = `laby-turned-${image.getAttribute("src")?.split("/").pop()}`;
  let turns = 0;
  try {
    turns = Number(localStorage.getItem(key));
  } catch {} // storage may be switched off

  const draw = () => {
    if (!image.naturalWidth) return;
    figure.style.setProperty("--ratio", String(image.naturalWidth / image.naturalHeight));
    figure.dataset.turns = String(turns);
  };
  image.addEventListener("load", draw);
  draw();

  figure.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button?.dataset.turn) {
      turns = (turns + Number(button.dataset.turn)) % 4;
      try {
        localStorage.setItem(key, String(turns));
      } catch {}
      draw();
    } else if (button || target === image) {
      figure.classList.toggle("enlarged");
    }
    button?.blur();
  });
  addEventListener("keydown", (event) => event.key === "Escape" && figure.classList.remove("enlarged"));
}
