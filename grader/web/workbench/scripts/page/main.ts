// Puts the page's parts together.

import { all, element, onClick } from "./document.ts";
import { typesCharacter } from "./editing/python_text.ts";
import { Feedback } from "./feedback.ts";
import { setUpLayout, showPane, showTab } from "./layout.ts";
import { setUpPanes, widen } from "./panes.ts";
import { ask } from "./python.ts";
import { Terminal } from "./terminal.ts";
import { Files } from "./work/files.ts";
import { Workspace } from "./work/workspace.ts";

setUpLayout();
setUpPanes();
const workspace = new Workspace(select);
const { editor, store } = workspace;
const feedback = new Feedback(editor);
const files = new Files(workspace, feedback);
const terminal = new Terminal(editor);

function select(name: string): void {
  if (name === feedback.current) return;
  store.set("exercise", name);
  for (const chip of all(".chip")) chip.ariaCurrent = String(chip.dataset.exercise === name);
  for (const task of all("[data-task]")) task.hidden = task.dataset.task !== name;
  element(`chip-${name}`).scrollIntoView({ block: "nearest", inline: "nearest" });
  feedback.select(name);
}

/** The version gets its points from the next total, also where another check has taken this one's place. */
function check(): void {
  const version = { ...workspace.work, kind: "checked", label: "" };
  const addPoints = () => {
    const points = feedback.total(version.files);
    if (points) store.keep({ ...version, points });
  };
  store.keep(version);
  showTab("feedback");
  document.addEventListener("summed-up", addPoints, { once: true });
  feedback.check(false, true);
}

function pressed(event: KeyboardEvent): void {
  if (typesCharacter(event)) event.stopPropagation(); // so no shortcut of the editor's gets it
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (event.key === "Enter") event.shiftKey ? terminal.run() : check();
  else if (event.key === "s") files.save();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** A course's own panel asks through `window.workbench`, and keeps its state in the attribute `data-state`. */
function connectCourse(): void {
  const askCourse = (request: unknown) => {
    feedback.shownFiles = editor.files;
    return new Promise((resolve, reject) => ask("ask_course", { files: editor.files, request }, resolve).catch(reject));
  };
  Object.assign(window, { workbench: { ask: askCourse } });
  const state = store.setting<string>("course");
  if (state) element("playground")?.firstElementChild?.setAttribute("data-state", state);
  document.addEventListener("course-state", (event) =>
    store.set("course", (event.target as HTMLElement).dataset.state),
  );
}

/** Earlier units stay as reading, so the lesson opens at the first one that sets a task. */
function openLesson(): void {
  const marks = all("#lesson :is(.heading:has(h1), .set)");
  const unit = marks.findIndex((one) => one.matches(".set")) - 1;
  if (unit < 1 || element("lesson").hidden) return;
  marks[unit].scrollIntoView();
  document.removeEventListener("tab-shown", openLesson);
}

document.addEventListener("tab-shown", openLesson);
addEventListener("keydown", pressed, true);
element("check").onclick = check;
element("run").onclick = () => terminal.run();
element("find").onclick = () => editor.find();
for (const button of all(".stop")) button.onclick = () => terminal.stop();
for (const keys of all(".touch-keys")) keys.onpointerdown = (event) => event.preventDefault(); // or the keyboard closes
onClick("key", (key, button) => (element("output").contains(button) ? terminal.prompt : editor).press(key));
onClick("try", (lines) => terminal.tryOut(lines, feedback.current));
onClick("exercise", (name) => {
  select(name);
  widen(false);
  showTab("task");
  editor.goTo(name);
  if (matchMedia("(pointer: fine)").matches) editor.focus();
});
onClick("line", (line, link) => {
  showPane("code");
  editor.reveal({ file: link.dataset.in ?? editor.file, line: Number(line) }, true);
  editor.focus();
});
onClick("read", (id) => {
  showTab(element(id).closest("[role=tabpanel]")?.id as string);
  element(id).scrollIntoView({ block: id.startsWith("heading") ? "start" : "end" });
  element(id).focus({ preventScroll: true });
});
for (const key of all("kbd"))
  if (/Mac|iP/.test(navigator.platform)) key.textContent = key.textContent.replace(/^\w+\+/, "⌘");
connectCourse();

const [last, names] = [store.setting<string>("exercise") ?? "", all(".chip").map((chip) => chip.dataset.exercise)];
select(names.includes(last) ? last : (names[0] as string));
showTab("feedback");
showTab(store.latest || !element("lesson") ? "task" : "lesson");
editor.goTo(feedback.current);
feedback.check(true);
