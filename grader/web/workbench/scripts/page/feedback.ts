// Checking, and all that shows its results: progress, the total, the feedback, the marked line and the stepper.

import type { Files, Summary, Verdict } from "../messages.ts";
import { all, assignment, element, linkTo, made, say } from "./document.ts";
import { areSame, type Editor } from "./editing/editor.ts";
import { showTab } from "./layout.ts";
import { ask, Stopped } from "./python.ts";

/** The places that it names become links into the editor, and the lines to try get a way into the console. */
function fill(box: HTMLElement, html: string): void {
  box.innerHTML = html;
  for (const place of all("[data-line]", box)) {
    const { file = assignment.file, line } = place.dataset;
    place.replaceWith(linkTo({ file, line: Number(line) }, place.textContent));
  }
  for (const replay of all("details.replay", box)) {
    const button = made("button", say("try"), "replay");
    button.dataset.try = all("pre", replay)[0].textContent;
    replay.replaceWith(button);
  }
}

interface Known extends Verdict {
  /** The code that it holds for. */
  files: Files;
}

export class Feedback {
  current = "";
  /** The code that the course's own panel last ran. */
  shownFiles: Files | null = null;
  private readonly verdicts = new Map<string, Known>();
  private summary: (Summary & { files: Files }) | null = null;
  private checking = new AbortController();
  private stepping = new AbortController();
  private checkedFiles: Files | null = null;
  private steppedFiles: Files | null = null;

  constructor(private readonly editor: Editor) {
    element("step").onclick = () => this.step();
    element("tab-steps").addEventListener("click", () => areSame(this.steppedFiles, editor.files) || this.step());
    document.addEventListener("work-changed", () => this.showAge());
    document.addEventListener("tab-shown", () => element("steps").hidden && editor.mark("step", null));
    document.addEventListener("step-line", (event) => {
      const { line, module } = (event as CustomEvent<{ line: number; module: string }>).detail;
      const isOurs = element("steps").contains(event.target as Node);
      if (!areSame(isOurs ? this.steppedFiles : this.shownFiles, editor.files)) return;
      const main = isOurs ? assignment.exercises[this.current] : assignment.file;
      const place = { file: module ? `${module.replaceAll(".", "/")}.py` : main, line };
      editor.mark("step", place);
      editor.reveal(place);
    });
  }

  select(name: string): void {
    this.current = name;
    this.steppedFiles = null;
    if (!element("steps").hidden) showTab("feedback", false);
    const verdict = this.verdicts.get(name);
    this.show();
    const needsLines = verdict && !verdict.isFresh && verdict.status !== "passed";
    if (needsLines && areSame(this.checkedFiles, this.editor.files)) this.check();
  }

  /** As it is shown, if this code has been checked. */
  total(files: Files): string | undefined {
    return this.summary && areSame(this.summary.files, files) ? this.summary.total : undefined;
  }

  /** What is being checked now no longer matters. */
  expectNews(): void {
    this.checking.abort();
    element("feedback").ariaBusy = "true";
    element("total").textContent = say(document.body.classList.contains("starting") ? "starting" : "checking");
  }

  /** The current exercise first. Without `everything`, those that no edit has touched keep their verdict. */
  async check(everything = false, reveals = false): Promise<void> {
    this.expectNews();
    this.checking = new AbortController();
    const [files, first, { signal }] = [this.editor.files, this.current, this.checking];
    this.checkedFiles = files;
    const onReply = (reply: Verdict | Summary) => {
      document.body.classList.remove("starting");
      if ("total" in reply) return this.sumUp(reply, files);
      const isNews = this.verdicts.get(reply.name)?.points !== null;
      this.verdicts.set(reply.name, { ...reply, files });
      this.showProgress(reply);
      this.showAge();
      if (reply.name === first) element("feedback").ariaBusy = "false";
      if (reply.name !== this.current) return;
      this.show(!isNews);
      if (reveals && reply.place && areSame(files, this.editor.files)) this.editor.reveal(reply.place);
      if (reveals) element("announcer").textContent = `${reply.name}: ${say(reply.status)}. ${reply.remark}`;
    };
    try {
      await ask("check", { files, first, everything }, onReply, signal);
    } catch (error) {
      if (signal.aborted) return;
      element("feedback").ariaBusy = "false";
      element("total").textContent = say("unchecked");
      const message = made("p", (error as Error).message, error instanceof Stopped ? "quiet" : "trouble");
      element("notices").replaceChildren(message);
      // Neither an earlier verdict nor half of one may stand beside it.
      for (const [name, verdict] of this.verdicts)
        if (verdict.points === null || !areSame(verdict.files, files)) this.forget(name);
      this.summary = null;
      element("score").style.removeProperty("--share");
      this.show();
    }
  }

  private sumUp(summary: Summary, files: Files): void {
    this.summary = { ...summary, files };
    element("total").textContent = summary.total;
    element("score").style.setProperty("--share", String(summary.share ?? 0));
    fill(element("notices"), summary.notices);
    document.dispatchEvent(new CustomEvent("summed-up", { detail: summary.share }));
    this.showNext();
    this.showAge();
  }

  private forget(name: string): void {
    this.verdicts.delete(name);
    this.showProgress({ name, status: "none", points: null });
  }

  private showProgress({ name, status, points }: { name: string; status: string; points: number | null }): void {
    const chip = element(`chip-${name}`);
    chip.dataset.status = status === "failed" && points ? "partial" : status;
    chip.dataset.points = String(points);
    chip.title = chip.ariaLabel = `${name}: ${say(status)}`;
    const unit = chip.closest(".unit") as HTMLElement;
    all(".solved", unit)[0].textContent = String(all("[data-status=passed]", unit).length);
  }

  private showNext(): void {
    const button = element<HTMLButtonElement>("next");
    const next = this.summary?.next ?? null;
    button.hidden = !this.summary || this.verdicts.get(this.current)?.status === "failed" || next === this.current;
    button.textContent = this.summary?.advice ?? "";
    button.dataset.exercise = next ?? "";
    button.disabled = !next || !element(`chip-${next}`);
  }

  private show(keepsOpen = false): void {
    const [verdict, box] = [this.verdicts.get(this.current), element("verdict")];
    const wasOpen = all<HTMLDetailsElement>("details", box).map((details) => details.open);
    fill(box, verdict?.html ?? "");
    if (keepsOpen)
      for (const [at, details] of all<HTMLDetailsElement>("details", box).entries()) details.open ||= wasOpen[at];
    const state = verdict?.status ?? "none";
    Object.assign(element("feedback").dataset, { status: state, settled: String(verdict?.points !== null) });
    element("headline").textContent = say(`headline_${verdict || this.isExpecting ? state : "unchecked"}`, {
      exercise: this.current,
    });
    element("points").textContent = verdict?.points === null ? say("counting") : (verdict?.score ?? "");
    element("step").hidden = element("tab-steps").hidden = !verdict?.canStep;
    const linesHold = verdict?.isFresh && areSame(verdict.files, this.editor.files);
    this.editor.mark("fault", linesHold ? verdict.place : null, verdict?.remark);
    this.showNext();
    this.showAge();
  }

  private get isExpecting(): boolean {
    return element("feedback").ariaBusy !== "false";
  }

  /** What was found for other code than the editor's is greyed. */
  private showAge(): void {
    const { files } = this.editor;
    const isOld = (found?: { files: Files } | null) => Boolean(found && !areSame(found.files, files));
    for (const [name, verdict] of this.verdicts) element(`chip-${name}`).classList.toggle("old", isOld(verdict));
    element("score").classList.toggle("old", isOld(this.summary));
    element("feedback").classList.toggle("old", isOld(this.verdicts.get(this.current)));
    element("steps").classList.toggle("old", this.steppedFiles !== null && !areSame(this.steppedFiles, files));
    if (!areSame(this.steppedFiles, files)) this.editor.mark("step", null);
  }

  private async step(): Promise<void> {
    const [box, { files }] = [element("steps"), this.editor];
    this.stepping.abort();
    this.stepping = new AbortController();
    const { signal } = this.stepping;
    this.steppedFiles = files;
    this.showAge();
    box.replaceChildren(made("p", say("recording"), "quiet"));
    showTab("steps");
    const onReply = (html: string) => {
      box.innerHTML = html;
      all("[tabindex]", box)[0]?.focus({ preventScroll: true });
    };
    await ask("step", { files, name: this.current }, onReply, signal).catch((error) => {
      if (signal.aborted) return;
      this.steppedFiles = null;
      box.replaceChildren(made("p", error.message, error instanceof Stopped ? "quiet" : "trouble"));
    });
  }
}
