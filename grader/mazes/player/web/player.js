// @ts-check
"use strict";
{
  /**
   * @typedef {{cell: number, early: number[], late: number[], again: number[], picked: number[], plays: boolean}} Settings
   * @typedef {[x: number, y: number, width: number, height: number]} Area
   */
  const SECONDS = 12, SLOWEST = 3; // a whole show at normal speed; steps a second
  const OPENED = "#70c4e8", CLOSED = "#5b6472";
  const CORNERS = /** @type {const} */ ([[1, 0], [0, 1], [-1, 0], [0, -1]]);
  const PICKED = 2, USUAL_LOOKS = 2; // a kind of step; one look from each side of a wall

  /** @param {Element} parent @param {string} selector */
  const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

  /** One run: a canvas on its drawing, in the drawing's own units. */
  class Panel {
    position = 0;
    painted = 0;
    opened = 0;
    scale = 1;
    time = 0; // that the painted steps took
    /** @type {Map<number, number>} */
    looks = new Map();

    /** @param {HTMLElement} board @param {Settings} settings */
    constructor(board, settings) {
      this.settings = settings;
      this.board = board;
      this.section = /** @type {HTMLElement} */ (board.closest(".run"));
      this.steps = (board.getAttribute("data-trace") ?? "").split(",").map(Number);
      this.height = Number(board.getAttribute("data-height"));
      this.edges = Number(board.getAttribute("data-edges"));
      this.builds = board.classList.contains("builds");
      this.duration = this.steps.reduce((sum, step) => sum + this.length(step), 0);
      this.box = /** @type {SVGSVGElement} */ (board.querySelector("svg")).viewBox.baseVal;
      this.canvas = /** @type {HTMLCanvasElement} */ (part(board, "canvas"));
      this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
      this.here = part(board, ".here");
      this.counter = this.section.querySelector('[data-count="looks"] dd, [data-count="edges"] dd');
      this.total = this.counter?.textContent;
      this.clear();
      new ResizeObserver(() => { this.clear(); this.show(this.position); }).observe(board);
    }

    clear() {
      const { canvas, box } = this;
      this.scale = (this.board.clientWidth * devicePixelRatio) / box.width;
      canvas.width = box.width * this.scale;
      canvas.height = box.height * this.scale;
      this.painted = this.opened = this.time = 0;
      this.looks.clear();
    }

    /** In a search, time goes by looks. @param {number} step */
    length(step) {
      return step < 0 ? -step : this.builds || step % 4 !== PICKED ? 1 : 0;
    }

    /** At its duration it shows all its steps; one more shows the answer. @param {number} position */
    show(position) {
      const done = position > this.duration;
      if (position < this.time) this.clear();
      for (let step = this.steps[this.painted]; step !== undefined; step = this.steps[++this.painted]) {
        if (this.time + (this.length(step) || 1) > position) break;
        if (this.builds) this.paintWall(step);
        else if (step >= 0) this.paintLook(step);
        this.time += this.length(step);
      }
      this.position = position;
      this.section.classList.toggle("done", done);
      const count = this.builds ? this.edges + this.opened : position;
      if (this.counter) this.counter.textContent = String(done ? this.total : count);
      const last = this.steps[this.painted - 1] ?? -1;
      this.here.hidden = last < 0 || this.time < position;
      this.point(this.area(last));
    }

    /** The two cells beside a step's wall, or the cell that was picked. @param {number} step @returns {Area} */
    area(step) {
      const { cell } = this.settings;
      const index = step >> 2, isBelow = step & (this.builds ? 2 : 1);
      const [columns, rows] = !this.length(step) ? [1, 1] : isBelow ? [1, 2] : [2, 1];
      return [Math.floor(index / this.height) * cell, (index % this.height) * cell, columns * cell, rows * cell];
    }

    /** A diamond on the wall, which turns red if it is looked at again and again. @param {number} step */
    paintLook(step) {
      const { cell, early, late, again, picked } = this.settings, { pen, scale, box } = this;
      const [x, y, width, height] = this.area(step);
      const [u, v] = [(x + width / 2 - box.x) * scale, (y + height / 2 - box.y) * scale];
      const count = (this.looks.get(step) ?? 0) + 1, share = this.time / this.duration, radius = 0.36 * cell * scale;
      const colour = count > USUAL_LOOKS ? again : early.map((low, i) => low + ((late[i] ?? low) - low) * share);
      this.looks.set(step, count);
      pen.beginPath();
      if (!this.length(step)) pen.arc(u, v, radius / 2.6, 0, 2 * Math.PI);
      else for (const [dx, dy] of CORNERS) pen.lineTo(u + dx * radius, v + dy * radius);
      pen.fillStyle = `rgb(${this.length(step) ? colour : picked})`;
      pen.fill();
    }

    /** @param {number} step */
    paintWall(step) {
      const { cell } = this.settings;
      const rim = cell / 8; // a little more than half a wall
      const [x, y, width, height] = this.area(step);
      const closes = step & 1;
      if (!closes) this.fill(OPENED, [x + rim, y + rim, width - 2 * rim, height - 2 * rim]);
      else this.fill(CLOSED, width > height ? [x + cell - rim / 2, y, rim, cell] : [x, y + cell - rim / 2, cell, rim]);
      this.opened += closes ? -1 : 1;
    }

    /** On whole pixels, so that no seam shows between two cells. @param {string} colour @param {Area} area */
    fill(colour, [x, y, width, height]) {
      const pixel = (/** @type {number} */ units) => Math.round(units * this.scale);
      const [left, top] = [pixel(x - this.box.x), pixel(y - this.box.y)];
      this.pen.fillStyle = colour;
      this.pen.fillRect(left, top, pixel(x + width - this.box.x) - left, pixel(y + height - this.box.y) - top);
    }

    /** @param {Area} area */
    point([x, y, width, height]) {
      const { box } = this;
      Object.assign(this.here.style, {
        left: `${(100 * (x - box.x)) / box.width}%`, top: `${(100 * (y - box.y)) / box.height}%`,
        width: `${(100 * width) / box.width}%`, height: `${(100 * height) / box.height}%`,
      });
    }
  }

  /** All panels keep one pace, so the search that looks at the fewest walls is done first. */
  class MazePlayer extends HTMLElement {
    /** @type {Panel[]} */
    panels = [];
    position = 0;
    last = 0;
    frame = 0; // of the animation, while it plays

    connectedCallback() {
      const boards = /** @type {HTMLElement[]} */ ([...this.querySelectorAll("[data-trace]")]);
      if (this.panels.length || !boards.length) return;
      /** @type {Settings} */
      const settings = JSON.parse(this.getAttribute("data-settings") ?? "");
      this.panels = boards.map((board) => new Panel(board, settings));
      this.last = Math.max(...this.panels.map((panel) => panel.duration)) + 1;
      this.tabIndex = 0;
      this.slider.max = String(this.last);
      this.slider.oninput = () => this.jump(this.slider.valueAsNumber - Math.floor(this.position));
      part(this, ".play").onclick = () => this.toggle();
      part(this, ".back").onclick = () => this.jump(-1);
      part(this, ".forward").onclick = () => this.jump(1);
      this.addEventListener("keydown", (event) => this.onKey(event));
      // Else Space would also click the button that has the focus.
      this.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
      part(this, ".controls").hidden = part(this, ".keys").hidden = false;
      this.go(this.last);
      if (settings.plays && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.toggle();
    }

    disconnectedCallback() {
      if (this.frame) this.pause();
    }

    get slider() {
      return /** @type {HTMLInputElement} */ (part(this, "input"));
    }

    /** The keys mean the same whichever control has the focus. @param {KeyboardEvent} event */
    onKey(event) {
      const { last } = this, tenth = Math.ceil(last / 10);
      /** @type {Record<string, number>} */
      const jumps = { ArrowLeft: -1, ArrowRight: 1, PageDown: -tenth, PageUp: tenth, Home: -last, End: last };
      const jump = jumps[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey || !(jump || event.key === " ")) return;
      event.preventDefault();
      if (jump) this.jump(jump);
      else this.toggle();
    }

    /** @param {number} to */
    go(to) {
      this.position = Math.max(0, Math.min(this.last, to));
      const step = Math.floor(this.position), last = String(this.last);
      this.slider.valueAsNumber = step;
      part(this, ".position span").textContent = `${String(step).padStart(last.length, "\u2007")} / ${last}`;
      for (const panel of this.panels) panel.show(step);
    }

    /** @param {number} steps */
    jump(steps) {
      this.pause();
      this.go(Math.floor(this.position) + steps);
    }

    pause() {
      cancelAnimationFrame(this.frame);
      this.frame = 0;
      this.label("data-play");
    }

    /** @param {string} attribute */
    label(attribute) {
      const button = part(this, ".play");
      button.textContent = button.getAttribute(attribute);
    }

    toggle() {
      if (this.frame) return this.pause();
      if (this.position >= this.last) this.go(0);
      this.label("data-pause");
      const speed = /** @type {HTMLSelectElement} */ (part(this, "select"));
      /** @param {number} now @param {number} then */
      const tick = (now, then = now) => {
        const seconds = Math.min((now - then) / 1000, 0.25); // a hidden tab gets no frames
        this.go(this.position + seconds * Math.max(SLOWEST, this.last / SECONDS) * Number(speed.value));
        if (this.position < this.last) this.frame = requestAnimationFrame((next) => tick(next, now));
        else this.pause();
      };
      this.frame = requestAnimationFrame((now) => tick(now));
    }
  }

  customElements.define("maze-player", MazePlayer);
}
