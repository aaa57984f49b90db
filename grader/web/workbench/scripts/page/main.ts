// Puts the page's parts together.

import { all, assignment, element, onClick, say } from "./document.ts";
import { Feedback } from "./feedback.ts";
import { Files } from "./files.ts";
import { setUpLayout, showPane, showTab } from "./layout.ts";
import { run } from "./output.ts";
import { ask, stop } from "./python.ts";
import { Workspace } from "./workspace.ts";

setUpLayout();
const workspace = new Workspace(select);
const { editor, store } = workspace;
const feedback = new Feedback(editor);
const files = new Files(workspace, feedback);

function select(name: string): void {
  if (name === feedback.current) return;
  store.set("exercise", name);
  for (const chip of all(".chip")) chip.ariaCurrent = String(chip.dataset.exercise === name);
  for (const task of all("[data-task]")) task.hidden = task.dataset.task !== name;
  element(`chip-${name}`).scrollIntoView({ block: "nearest", inline: "nearest" });
  feedback.select(name);
}

function check(): void {
  store.keep(workspace.work, "checked");
  showTab("feedback");
  feedback.check(false, true);
}

function pressed(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (event.key === "Enter") event.shiftKey ? run(editor) : check();
  else if (event.key === "s") files.save();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** A course's own panel asks through `window.workbench`, and keeps its state in the attribute `data-state`. */
function connectCourse(): void {
  const askCourse = (request: unknown) =>
    new Promise((resolve, reject) => ask("ask_course", { code: editor.code, request }, resolve).catch(reject));
  Object.assign(window, { workbench: { ask: askCourse } });
  const state = store.setting<string>("course");
  if (state) element("playground")?.firstElementChild?.setAttribute("data-state", state);
  document.addEventListener("course-state", (event) =>
    store.set("course", (event.target as HTMLElement).dataset.state),
  );
}

addEventListener("keydown", pressed, true);
element("check").onclick = check;
element("run").onclick = () => run(editor);
element("stop").onclick = () => stop(say("stopped"));
element("touch-keys").onpointerdown = (event) => event.preventDefault(); // or the screen's keyboard would close
onClick("key", (key) => editor.press(key));
onClick("exercise", (name) => {
  select(name);
  showTab("task");
  editor.goTo(name);
  if (matchMedia("(pointer: fine)").matches) editor.focus();
});
onClick("line", (line) => {
  showPane("code");
  editor.reveal(Number(line), true);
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

const last = store.setting<string>("exercise") ?? "";
select(assignment.exercises.includes(last) ? last : assignment.exercises[0]);
showTab("feedback");
showTab(store.latest || !element("lesson") ? "task" : "lesson");
editor.goTo(feedback.current);
feedback.check(true);
