// @ts-check
"use strict";
{
  /**
   * `openings[x * height + y]` holds the bits RIGHT and DOWN.
   * @typedef {[x: number, y: number]} Cell
   * @typedef {{width: number, height: number, openings: number[], start: Cell, goal: Cell, hills: boolean, names: string[]}} State
   */
  const RIGHT = 1, DOWN = 2, CELL = 20, RIM = 3, SHARE_OPEN = 0.68;
  const INK = "#1f2937", PAPER = "#fff", QUIET = "#5b6472"; // dark.css knows these
  /** @type {Record<string, Cell>} */
  const ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };

  /** @param {number} value @param {number} least @param {number} most */
  const within = (value, least, most) => Math.max(least, Math.min(most, value));

  class MazeEditor extends HTMLElement {
    static observedAttributes = ["data-state"];
    tool = "wall";
    /** @type {Cell} */
    cursor = [0, 0];
    /** @type {{earlier: State[], later: State[]}} */
    past = { earlier: [], later: [] };

    connectedCallback() {
      this.onclick = (/** @type {MouseEvent} */ event) => this.onClick(event);
      this.onchange = (/** @type {Event} */ event) => this.onChange(/** @type {HTMLInputElement} */ (event.target));
      this.onkeydown = (/** @type {KeyboardEvent} */ event) => {
        const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
        if (key !== "z" && key !== "y") return;
        event.preventDefault();
        this.travel(key === "z" && !event.shiftKey);
      };
      this.find(":scope > svg").onkeydown = (event) => this.onKey(event);
      this.draw();
    }

    attributeChangedCallback() {
      if (this.onclick) this.draw();
    }

    /** @returns {State} */
    get state() {
      return JSON.parse(this.getAttribute("data-state") ?? "");
    }

    /** @param {Partial<State>} changes */
    change(changes) {
      if (!("names" in changes)) this.past = { earlier: [...this.past.earlier.slice(-200), this.state], later: [] };
      this.put({ ...this.state, ...changes });
    }

    /** Undo, or redo. Which methods are ticked is no part of the drawing. @param {boolean} isBack */
    travel(isBack) {
      const { earlier, later } = this.past, wanted = (isBack ? earlier : later).pop();
      if (!wanted) return;
      (isBack ? later : earlier).push(this.state);
      this.put({ ...wanted, names: this.state.names });
    }

    /** @param {State} state */
    put(state) {
      this.setAttribute("data-state", JSON.stringify(state));
      this.dispatchEvent(new CustomEvent("course-state", { bubbles: true }));
    }

    /** @param {string} selector */
    find(selector) {
      return /** @type {HTMLInputElement} */ (this.querySelector(selector));
    }

    /** @param {string} key @returns {string} */
    say(key) {
      return JSON.parse(this.getAttribute("data-words") ?? "")[key];
    }

    /** @param {MouseEvent} event */
    onClick(event) {
      const target = /** @type {Element} */ (event.target), board = this.find(":scope > svg");
      const tool = target.getAttribute("data-tool"), fill = target.getAttribute("data-fill");
      if (tool) {
        this.tool = tool;
        this.draw();
      } else if (fill) {
        const bit = (/** @type {number} */ way) => (fill === "open" || Math.random() < SHARE_OPEN ? way : 0);
        this.change({ openings: this.state.openings.map(() => bit(RIGHT) + bit(DOWN)) });
      } else if (target.matches(".undo")) {
        this.travel(true);
      } else if (target.matches(".start")) {
        void this.run();
      } else if (board.contains(target)) {
        const box = board.getBoundingClientRect(), scale = (this.state.width * CELL + 2 * RIM) / box.width;
        const inCells = (/** @type {number} */ pixels) => (pixels * scale - RIM) / CELL;
        this.touch(inCells(event.clientX - box.left), inCells(event.clientY - box.top));
      }
    }

    /** The nearest inner wall is meant, so that a finger need not hit the line. @param {number} x @param {number} y */
    touch(x, y) {
      this.cursor = this.onBoard([Math.floor(x), Math.floor(y)]);
      if (this.tool !== "wall") return this.change({ [this.tool]: this.cursor });
      const [u, v] = [x - this.cursor[0] - 0.5, y - this.cursor[1] - 0.5];
      const towards = (/** @type {Cell} */ [dx, dy]) => dx * u + dy * v;
      const [side] = Object.values(ARROWS).filter((step) => this.wall(step)).sort((a, b) => towards(b) - towards(a));
      if (side) this.toggle(side);
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const step = ARROWS[event.key], end = { s: "start", g: "goal" }[event.key.toLowerCase()];
      if (step && event.shiftKey) this.toggle(step);
      else if (step) this.cursor = [this.cursor[0] + step[0], this.cursor[1] + step[1]];
      else if (end) this.change({ [end]: this.cursor });
      else if (event.key === "Enter") void this.run();
      else return;
      event.preventDefault();
      this.draw();
    }

    /** @param {HTMLInputElement} input */
    onChange(input) {
      if (input.name === "hills") this.change({ hills: input.checked });
      if (input.name === "names") this.change({ names: this.choices().filter((box) => box.checked).map((box) => box.value) });
      if (input.name === "width" || input.name === "height") {
        const side = Math.round(input.valueAsNumber) || this.state[input.name];
        this.resize({ ...this.state, [input.name]: within(side, 1, Number(input.max)) });
      }
    }

    choices() {
      return /** @type {HTMLInputElement[]} */ ([...this.querySelectorAll('[name="names"]')]);
    }

    /** What was drawn stays, and new ground is open. @param {State} wanted */
    resize({ width, height }) {
      const old = this.state;
      const openings = Array.from({ length: width * height }, (_, index) => {
        const [x, y] = [Math.floor(index / height), index % height];
        const bits = x < old.width && y < old.height ? (old.openings[x * old.height + y] ?? 0) : RIGHT | DOWN;
        return bits | (x === old.width - 1 ? RIGHT : 0) | (y === old.height - 1 ? DOWN : 0);
      });
      const size = { width, height };
      this.change({ ...size, openings, start: this.onBoard(old.start, size), goal: this.onBoard(old.goal, size) });
    }

    /** @param {Cell} cell @param {{width: number, height: number}} size @returns {Cell} */
    onBoard([x, y], size = this.state) {
      return [within(x, 0, size.width - 1), within(y, 0, size.height - 1)];
    }

    /** The wall on that side of the cursor, unless it is the outer one. @param {Cell} step */
    wall([dx, dy]) {
      const { width, height, openings } = this.state, [x, y] = this.cursor;
      if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height) return null;
      const index = Math.min(x, x + dx) * height + Math.min(y, y + dy), bit = dx ? RIGHT : DOWN;
      return { index, bit, isOpen: Boolean((openings[index] ?? 0) & bit) };
    }

    /** @param {Cell} step */
    toggle(step) {
      const wall = this.wall(step);
      if (wall) this.change({ openings: this.state.openings.map((bits, i) => (i === wall.index ? bits ^ wall.bit : bits)) });
    }

    async run() {
      const button = this.find(".start"), result = this.find(".result");
      if (button.ariaBusy) return;
      button.ariaBusy = "true";
      result.textContent = this.say("running");
      try {
        result.innerHTML = await Reflect.get(window, "workbench").ask(this.state);
      } catch (error) {
        result.textContent = /** @type {Error} */ (error).message;
      }
      button.ariaBusy = null;
      result.scrollIntoView({ block: "start" });
      this.find("maze-player[tabindex]")?.focus({ preventScroll: true });
    }

    draw() {
      const { state } = this;
      this.cursor = this.onBoard(this.cursor);
      for (const button of this.querySelectorAll("[data-tool]")) button.ariaPressed = String(button.getAttribute("data-tool") === this.tool);
      for (const box of this.choices()) box.checked = state.names.includes(box.value);
      this.find('[name="width"]').valueAsNumber = state.width;
      this.find('[name="height"]').valueAsNumber = state.height;
      this.find('[name="hills"]').checked = state.hills;
      this.find(".undo").ariaDisabled = String(!this.past.earlier.length);
      this.find(".start").textContent = this.say(state.names.length > 1 ? "race" : "run");
      const open = Object.entries(ARROWS).filter(([, step]) => this.wall(step)?.isOpen).map(([key]) => this.say(key));
      this.find(".keys span").textContent = `(${this.cursor.join(", ")}): ${this.say("open")} ${open.join(", ") || "–"}`;
      this.drawBoard(state);
    }

    /** @param {State} state */
    drawBoard({ width, height, openings, start, goal }) {
      let walls = `M0 0H${width * CELL}V${height * CELL}H0z`, gaps = "";
      openings.forEach((bits, index) => {
        const corner = `M${(Math.floor(index / height) + 1) * CELL} ${((index % height) + 1) * CELL}`;
        gaps += `${corner}v-${CELL}${corner}h-${CELL}`;
        walls += (bits & RIGHT ? "" : `${corner}v-${CELL}`) + (bits & DOWN ? "" : `${corner}h-${CELL}`);
      });
      const aside = String(start) === String(goal) ? 3 : 0;
      /** @param {Cell} cell @param {number} shift */
      const at = ([x, y], shift = 0) => `transform="translate(${(x + 0.5) * CELL + shift} ${(y + 0.5) * CELL + shift})"`;
      const board = this.find(":scope > svg"), [wide, high] = [width * CELL + 2 * RIM, height * CELL + 2 * RIM];
      board.setAttribute("viewBox", `${-RIM} ${-RIM} ${wide} ${high}`);
      board.style.maxWidth = `min(${wide * 3.2}px, ${(60 * wide) / high}vh)`;
      board.innerHTML = `<rect x="${-RIM}" y="${-RIM}" width="${wide}" height="${high}" fill="${PAPER}"/>
        <path d="${gaps}" stroke="${QUIET}" stroke-width=".4" stroke-dasharray="1 2" fill="none"/>
        <path d="${walls}" stroke="${INK}" stroke-width="1.8" stroke-linecap="round" fill="none"/>
        <g font-size="7.5" font-weight="700" text-anchor="middle">
          <g ${at(start, -aside)}><circle r="5.6" fill="${PAPER}" stroke="${INK}"/><text y="2.7" fill="${INK}">S</text></g>
          <g ${at(goal, aside)}><rect x="-5.6" y="-5.6" width="11.2" height="11.2" rx="1.4" fill="${INK}"/><text y="2.7" fill="${PAPER}">G</text></g>
        </g>
        <rect class="cursor" ${at(this.cursor)} x="-7.6" y="-7.6" width="15.2" height="15.2" rx="3" fill="none" stroke="#e8590c" stroke-width="1.4"/>`;
    }
  }

  customElements.define("maze-editor", MazeEditor);
}
