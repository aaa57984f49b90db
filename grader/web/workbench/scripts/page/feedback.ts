// Checking, and all that shows its results: progress, the total, the feedback, the marked line and the stepper.

import type { Summary, Verdict } from "../messages.ts";
import { all, element, made, say } from "./document.ts";
import type { Editor } from "./editor.ts";
import { showTab } from "./layout.ts";
import { ask } from "./python.ts";

/** The places that it names become links into the editor. */
function fill(box: HTMLElement, html: string): void {
  box.innerHTML = html;
  for (const place of all("[data-line]", box)) {
    const link = Object.assign(made("a", place.textContent), { href: "#" });
    link.dataset.line = place.dataset.line;
    place.replaceWith(link);
  }
}

export class Feedback {
  current = "";
  /** Each with the code that its line numbers are about. */
  private readonly verdicts = new Map<string, Verdict & { code: string | null }>();
  private summary: Summary | null = null;
  private checking = new AbortController();
  private checkedCode: string | null = null;
  private steppedCode: string | null = null;

  constructor(private readonly editor: Editor) {
    element("step").onclick = () => this.step();
    element("tab-steps").addEventListener("click", () => this.steppedCode === editor.code || this.step());
    document.addEventListener("work-changed", () => this.showAge());
    document.addEventListener("tab-shown", () => element("steps").hidden && editor.mark("step", null));
    document.addEventListener("step-line", (event) => {
      const { line } = (event as CustomEvent<{ line: number | null }>).detail;
      if (this.steppedCode !== editor.code) return;
      editor.mark("step", line);
      if (line) editor.reveal(line);
    });
  }

  select(name: string): void {
    this.current = name;
    this.steppedCode = null;
    if (!element("steps").hidden) showTab("feedback", false);
    const verdict = this.verdicts.get(name);
    this.show();
    if (verdict?.code === null && verdict.status !== "passed" && this.checkedCode === this.editor.code) this.check();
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
    const [code, first, { signal }] = [this.editor.code, this.current, this.checking];
    this.checkedCode = code;
    const onReply = (reply: Verdict | Summary) => {
      document.body.classList.remove("starting");
      if ("total" in reply) return this.sumUp(reply);
      const isNews = this.verdicts.get(reply.name)?.points !== null;
      this.verdicts.set(reply.name, { ...reply, code: reply.isFresh ? code : null });
      this.showProgress(reply);
      if (reply.name === first) element("feedback").ariaBusy = "false";
      if (reply.name !== this.current) return;
      this.show(!isNews);
      if (reveals && reply.line && code === this.editor.code) this.editor.reveal(reply.line);
      if (reveals) element("announcer").textContent = `${reply.name}: ${say(reply.status)}. ${reply.remark}`;
    };
    try {
      await ask("check", { code, first, everything }, onReply, signal);
    } catch (error) {
      if (signal.aborted) return;
      element("feedback").ariaBusy = "false";
      element("total").textContent = say("unchecked");
      element("notices").replaceChildren(made("p", (error as Error).message, "trouble"));
    }
  }

  private sumUp(summary: Summary): void {
    this.summary = summary;
    element("total").textContent = summary.total;
    element("score").style.setProperty("--share", String(summary.share));
    fill(element("notices"), summary.notices);
    this.showNext();
  }

  private showProgress({ name, status, points }: Verdict): void {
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
    element("headline").textContent = say(`headline_${state}`, { exercise: this.current });
    element("points").textContent = verdict?.points === null ? say("counting") : (verdict?.score ?? "");
    element("step").hidden = element("tab-steps").hidden = !verdict?.canStep;
    this.editor.mark("fault", verdict?.code === this.editor.code ? verdict.line : null, verdict?.remark);
    this.showNext();
    this.showAge();
  }

  private showAge(): void {
    element("outdated").hidden = !this.verdicts.size || this.checkedCode === this.editor.code;
    if (this.steppedCode !== this.editor.code) this.editor.mark("step", null);
  }

  private async step(): Promise<void> {
    const [box, code] = [element("steps"), this.editor.code];
    this.steppedCode = code;
    box.replaceChildren(made("p", say("recording"), "quiet"));
    showTab("steps");
    const onReply = (html: string) => {
      box.innerHTML = html;
      all("[tabindex]", box)[0]?.focus();
    };
    await ask("step", { code, name: this.current }, onReply).catch((error) => {
      box.replaceChildren(made("p", error.message, "trouble"));
    });
  }
}
