// @ts-check
// Sends the forms of `grader open`. One with `data-saves` sends itself whenever it changes.

/** @typedef {{error?: string, version?: string, points?: string, conflict?: boolean, comment?: string,
 *   go?: string, here?: boolean, job?: string, shown?: string, made?: string, unreachable?: boolean}} Reply */
/** @typedef {Reply & {text: string, done: number, total: number, ended: boolean}} Progress */

const words = document.body.dataset;
const TYPING_PAUSE_MS = 700;
const POLL_MS = 400;
const RETRY_MS = 2000;
/** Forms that hold something that is not on disk, each with a count of its edits. @type {Map<HTMLFormElement, number>} */
const unsaved = new Map();
/** @type {Map<HTMLFormElement, ReturnType<typeof setTimeout>>} */
const waiting = new Map();
/** One request at a time, so that each carries the version that the last one gave. @type {Promise<unknown>} */
let queue = Promise.resolve();
let refreshes = 0;

/** @param {HTMLFormElement} form @param {string} name */
const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {HTMLFormElement} form @param {string} kind @param {(Node | string | undefined)[]} content */
function say(form, kind, ...content) {
  const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  output.className = kind;
  output.replaceChildren(...content.map((part) => part ?? ""));
}

/** @param {string | undefined} text @param {() => void} act */
function button(text, act) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick: act });
}

/** @param {string} address @param {RequestInit} options @returns {Promise<Progress>} */
const ask = (address, options = {}) =>
  fetch(address, options)
    .then((response) => response.json())
    .catch(() => ({ error: words.unreachable, ended: true, unreachable: true }));

/** Takes the totals from a new copy of this page, and leaves alone what is being typed. */
async function refresh() {
  const turn = ++refreshes;
  const html = await fetch(location.href).then(
    (response) => response.text(),
    () => "",
  );
  if (turn !== refreshes) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const part of document.querySelectorAll("[data-fresh], details.card[id] > summary, section.card[id] > .line")) {
    const other = part.id ? fresh.getElementById(part.id) : fresh.getElementById(part.parentElement?.id ?? "")?.children[0];
    if (other && other.innerHTML !== part.innerHTML) part.replaceChildren(...other.childNodes);
  }
  dispatchEvent(new Event("refreshed"));
}

/** @param {HTMLFormElement} form */
function save(form) {
  clearTimeout(waiting.get(form));
  waiting.delete(form);
  queue = queue.then(async () => {
    const edits = unsaved.get(form);
    if (!edits) return;
    const reply = await ask(form.action, { method: "POST", body: new FormData(form) });
    if (reply.conflict) {
      const overwrite = () => {
        field(form, "version").value = reply.version ?? "";
        save(form);
      };
      const reload = () => {
        unsaved.delete(form);
        queue.then(() => location.reload());
      };
      const theirs = Object.assign(document.createElement("q"), { className: "private", textContent: reply.comment });
      return say(form, "error", reply.error, reply.comment && theirs, button(words.overwrite, overwrite), button(words.reload, reload));
    }
    if (reply.unreachable) waiting.set(form, setTimeout(save, RETRY_MS, form)); // it comes back at the same address
    if (reply.error) return say(form, "error", reply.error);
    field(form, "version").value = reply.version ?? "";
    if (unsaved.get(form) !== edits) return;
    unsaved.delete(form);
    if (!field(form, "points").value) field(form, "points").value = reply.points ?? "";
    form.querySelector("[data-until-saved]")?.remove();
    say(form, "saved", words.saved);
    refresh();
  });
}

/** @param {HTMLFormElement} form @param {number} pause */
function edited(form, pause = 0) {
  unsaved.set(form, (unsaved.get(form) ?? 0) + 1);
  say(form, "", words.saving);
  clearTimeout(waiting.get(form));
  waiting.set(form, setTimeout(save, pause, form));
}

/** Leaves the page once all is on disk, and stays where something is not. @param {string} address */
async function leave(address) {
  for (const form of [...unsaved.keys()]) save(form);
  await queue;
  if (unsaved.size) [...unsaved.keys()][0].scrollIntoView({ block: "center" });
  else location.href = address;
}

/** Shows a job's progress below a form, until it ends. @param {HTMLFormElement} form @param {Reply} reply */
async function follow(form, reply) {
  const buttons = [...form.querySelectorAll("button")];
  for (const each of buttons) each.disabled = true;
  const bar = document.createElement("progress");
  let last = reply;
  while (reply.job) {
    const progress = await ask(reply.job);
    last = progress;
    // Only grading goes on by itself after a restart.
    if (progress.ended && !(progress.unreachable && reply.job.endsWith("grading"))) break;
    if (progress.total) Object.assign(bar, { max: progress.total, value: progress.done });
    if (progress.unreachable) say(form, "error", progress.error);
    else say(form, "", bar, progress.text);
    await new Promise((resume) => setTimeout(resume, progress.unreachable ? RETRY_MS : POLL_MS));
  }
  for (const each of buttons) each.disabled = false;
  say(form, last.error ? "error" : "saved", last.error || last.made);
  if (last.error) {
    if (reply.here) location.reload(); // the decision stands, and its page has the way to undo it
  } else if (reply.here || "here" in form.dataset) {
    if (last.go) renew(form);
  } else if (reply.go || last.go) {
    const next = new URL(reply.go || last.go || "", location.href);
    if (next.pathname === location.pathname && next.search === location.search) location.reload();
    else location.href = next.href;
  }
}

/** Shows the page anew, unless the teacher is in the middle of a mark. @param {HTMLFormElement} form */
function renew(form) {
  if (!unsaved.size && !document.activeElement?.closest("[data-saves]")) return location.reload();
  form.replaceChildren(form.dataset.done ?? "");
  refresh();
}

addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if ("saves" in form.dataset) return edited(form);
  if (form.inert) return;
  const body = new FormData(form, event.submitter);
  form.inert = true;
  say(form, "", document.createElement("progress"));
  const reply = await ask(form.action, { method: "POST", body });
  form.inert = false;
  if ("atOnce" in form.dataset && !reply.unreachable) form.reset();
  if (reply.shown) field(form, "shown").value = reply.shown;
  follow(form, reply);
});

addEventListener("input", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  const form = input.form;
  if (!form || !("saves" in form.dataset)) return;
  // The server adds up what is ticked. Points that are typed count as they are.
  if (input.name === "ticks") field(form, "points").value = "";
  if (input.name === "points" && !input.value) {
    for (const box of form.querySelectorAll("input")) if (box.name === "ticks") box.checked = false;
  }
  edited(form, input.type === "checkbox" ? 0 : TYPING_PAUSE_MS);
});

addEventListener("focusout", ({ target }) => {
  const form = /** @type {HTMLInputElement} */ (target).form;
  if (form && waiting.has(form)) save(form);
});

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const filler = target.closest("button[data-fill]");
  if (filler instanceof HTMLButtonElement && filler.form) {
    for (const [name, text] of Object.entries(JSON.parse(filler.dataset.fill ?? ""))) field(filler.form, name).value = text;
    edited(filler.form);
  }
  const link = target.closest("a");
  if (link instanceof HTMLAnchorElement && unsaved.size && !link.target && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    leave(link.href);
  }
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());
for (const form of document.forms) if (form.dataset.job) follow(form, { job: form.dataset.job });
