// @ts-check
"use strict";
{
  /**
   * A number stands for a text, unless it is a line, a depth or a length.
   * @typedef {[name: number, value: number, isNew: boolean]} Variable
   * @typedef {[module: number, line: number, depth: number, calls: number, said: number, printed: number, variables: Variable[]]} Step
   * @typedef {{log: unknown[], moments: [count: number, poses: unknown][]}} Pen
   * @typedef {{texts: string[], steps: Step[], printed: string, ending: string, pen?: Pen}} Recording
   */

  /** @type {Record<string, string>} */
  const KEYS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "backOver", ArrowDown: "over", Home: "first", End: "last" };

  /** A line may break between two pairs, but not inside one. @param {string} text */
  const unbroken = (text) => text.replace(/([([]-?\d+,) (?=-?\d+[)\]])/g, "$1\u00a0");

  class CodeStepper extends HTMLElement {
    /** @type {Recording} */
    recording = { texts: [], steps: [], printed: "", ending: "" };
    /** @type {{element: Element, from: number, to: number}[]} */
    timed = [];
    position = 0;

    connectedCallback() {
      if (this.recording.steps.length) return;
      this.recording = JSON.parse(this.find("script").textContent ?? "");
      this.timed = [...this.querySelectorAll("[data-steps]")].map((element) => {
        const [from = 0, to = 0] = (element.getAttribute("data-steps") ?? "").split(" ").map(Number);
        return { element, from, to };
      });
      if (this.recording.pen) this.canvas.extend(0, this.recording.pen.log);
      this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
      this.addEventListener("click", (event) => this.onClick(/** @type {Element} */ (event.target)));
      this.addEventListener("keydown", (event) => {
        const move = KEYS[event.key];
        if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        event.stopPropagation();
        this.go(move);
      });
      this.show(0);
    }

    /** @param {string} selector */
    find(selector) {
      return /** @type {HTMLElement} */ (this.querySelector(selector));
    }

    /** The element of turtle.js. */
    get canvas() {
      const canvas = this.find("turtle-canvas");
      customElements.upgrade(canvas);
      return /** @type {HTMLElement & Record<"extend" | "show", (...values: unknown[]) => void>} */ (canvas);
    }

    get slider() {
      return /** @type {HTMLInputElement} */ (this.find("input"));
    }

    /** @param {number} number */
    text(number) {
      return this.recording.texts[number] ?? "";
    }

    /** @param {Step} step */
    lineOf([module, line]) {
      return `${this.text(module)}:${line}`;
    }

    /** A click on a line of the code goes to the next time that it runs. @param {Element} target */
    onClick(target) {
      const move = target.closest("[data-go]")?.getAttribute("data-go");
      const line = target.closest("[data-line]")?.getAttribute("data-line");
      if (move) this.go(move);
      if (!line) return;
      const visits = this.recording.steps.flatMap((step, index) => (this.lineOf(step) === line ? [index] : []));
      this.show(visits.find((index) => index > this.position) ?? visits[0] ?? this.position);
    }

    /** @param {string} move */
    go(move) {
      const { steps } = this.recording;
      if (move === "first" || move === "last") return this.show(move === "first" ? 0 : steps.length);
      const by = move.startsWith("back") ? -1 : 1;
      const deepest = move === "over" || move === "backOver" ? (steps[this.position]?.[2] ?? 0) : Infinity;
      let to = this.position + by;
      while ((steps[to]?.[2] ?? 0) > deepest) to += by;
      this.show(to);
    }

    /** @param {number} wanted */
    show(wanted) {
      const { steps, printed, ending, pen } = this.recording;
      const position = (this.position = Math.max(0, Math.min(steps.length - 1, wanted)));
      const step = /** @type {Step} */ (steps[position]);
      const [module, line, , calls, said, printedLength, variables] = step;
      const isLast = position === steps.length - 1;
      this.slider.valueAsNumber = position;
      this.find(".position").textContent = `${position + 1} / ${steps.length}`;
      this.find(".said").textContent = unbroken(this.text(said) + (isLast ? `\n${ending}` : ""));
      this.find(".calls").textContent = this.text(calls);
      this.find(".state dl").replaceChildren(...variables.map((variable) => this.row(variable)));
      this.find(".printed").hidden = printedLength === 0;
      const screen = this.find(".printed pre");
      screen.textContent = isLast ? printed : printed.slice(0, printedLength);
      screen.scrollTop = screen.scrollHeight;
      for (const { element, from, to } of this.timed) element.classList.toggle("now", from <= position && position < to);
      if (pen) this.canvas.show(...(pen.moments[position] ?? []));
      this.mark(this.lineOf(step));
      const detail = { line, module: this.text(module) };
      this.dispatchEvent(new CustomEvent("step-line", { bubbles: true, detail }));
    }

    /** @param {Variable} variable */
    row([name, value, isNew]) {
      const row = document.createElement("div");
      row.classList.toggle("new", isNew);
      row.append(
        Object.assign(document.createElement("dt"), { textContent: this.text(name) }),
        Object.assign(document.createElement("dd"), { textContent: unbroken(this.text(value)) }),
      );
      return row;
    }

    /** Only the listing scrolls to the line, so that the buttons stay under the finger. @param {string} place */
    mark(place) {
      this.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const row = this.find(`[data-line="${CSS.escape(place)}"]`);
      if (!row) return;
      row.setAttribute("aria-current", "step");
      const listing = this.find(".listing");
      const top = row.offsetTop - listing.scrollTop;
      if (top < 0 || top + row.offsetHeight > listing.clientHeight) listing.scrollTop = row.offsetTop - listing.clientHeight / 3;
    }
  }

  customElements.define("code-stepper", CodeStepper);
}
