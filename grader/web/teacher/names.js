// @ts-check
// "Hide names" holds on all of the teacher's pages. This runs before anything is drawn.
{
  // A choice is its time, negative for "show", and the latest one counts. It is kept in three places, since
  // some browsers give each file a store of its own, and a server gets another port each time.
  const KEY = "laby-hide-names";
  /** @param {string} text */
  const found = (text) => Number(text.match(`${KEY}=(-?\\d+)`)?.[1] ?? 0);
  let choice = found(location.search);

  /** @param {number} made */
  const settle = (made = 0) => {
    const choices = [made, choice, found(document.cookie)];
    try {
      choices.push(Number(localStorage.getItem(KEY)));
    } catch {} // storage may be switched off
    choice = choices.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    document.documentElement.classList.toggle("hiding", choice > 0);
    const box = document.getElementById("projector");
    if (box instanceof HTMLInputElement) box.checked = choice > 0;
    // biome-ignore lint/suspicious/noDocumentCookie: the newer interface is asynchronous, and names would flash
    document.cookie = `${KEY}=${choice}; path=/; max-age=31536000; samesite=lax`;
    try {
      localStorage.setItem(KEY, String(choice));
    } catch {}
  };

  /** @param {Event} event */
  const carry = (event) => {
    const link = /** @type {Element} */ (event.target).closest?.("a");
    if (!choice || !(link instanceof HTMLAnchorElement) || link.protocol !== "file:") return;
    if (link.pathname.endsWith(".html") && link.pathname !== location.pathname) link.search = `${KEY}=${choice}`;
  };

  const unfold = () => document.querySelector("details:target")?.setAttribute("open", "");

  settle();
  for (const type of ["DOMContentLoaded", "pageshow", "storage", "focus"]) addEventListener(type, () => settle());
  for (const type of ["click", "auxclick", "contextmenu"]) addEventListener(type, carry);
  for (const type of ["pageshow", "hashchange"]) addEventListener(type, unfold);
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.id !== "projector") return;
    settle(Math.max(Date.now(), Math.abs(choice) + 1) * (target.checked ? 1 : -1));
  });
}
