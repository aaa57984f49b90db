// @ts-check
"use strict";
{
  /**
   * As sandbox/guest/turtles/canvas.py describes them.
   * @typedef {[kind: string, colour: string, size: number, numbers: number[], text: string]} Entry
   * @typedef {[x: number, y: number, heading: number]} Pose
   */
  const LEAST_SIDE = 220, STROLL = 0.45, LONGEST_LAG_MS = 2500; // the stroll is in the turtle's units a millisecond

  /** The way that the pen goes for it. @param {Entry} entry */
  const lengthOf = ([kind, , , [x = 0, y = 0, u = x, v = y]]) => (kind === "line" ? Math.hypot(u - x, v - y) : 0);

  /** What the turtles have drawn: at one moment, or as it comes. */
  class TurtleCanvas extends HTMLElement {
    /** @type {Entry[]} */
    log = [];
    /** @type {Pose[]} */
    poses = [];
    /** How many entries show. A fraction is a line that is under way. */
    count = 0;
    box = { left: 0, bottom: 0, right: 0, top: 0 };
    deadline = 0;
    frame = 0;
    canvas = document.createElement("canvas");

    connectedCallback() {
      this.append(this.canvas);
      new ResizeObserver(() => this.paint()).observe(this);
    }

    /** With a `start` of 0 it is a new drawing. @param {number} start @param {Entry[]} entries */
    extend(start, entries) {
      if (!start) Object.assign(this, { log: [], count: 0, box: { left: 0, bottom: 0, right: 0, top: 0 } });
      for (const entry of entries) {
        this.log.push(entry);
        const [kind, , size, numbers] = entry, { box } = this, reach = kind === "fill" ? 0 : size / 2;
        for (let at = 0; kind !== "erase" && at < numbers.length; at += 2) {
          const [x = 0, y = 0] = numbers.slice(at, at + 2);
          [box.left, box.right] = [Math.min(box.left, x - reach), Math.max(box.right, x + reach)];
          [box.bottom, box.top] = [Math.min(box.bottom, y - reach), Math.max(box.top, y + reach)];
        }
      }
    }

    /** @param {number} count @param {Pose[]} poses */
    show(count, poses) {
      Object.assign(this, { count, poses });
      this.paint();
    }

    /** The pen follows at a stroll, and hurries when it falls behind. @param {Pose[]} poses */
    follow(poses) {
      let last = performance.now();
      const lag = matchMedia("(prefers-reduced-motion)").matches ? 0 : LONGEST_LAG_MS;
      Object.assign(this, { poses, deadline: last + lag });
      const go = () => {
        const now = performance.now(), ahead = this.log.slice(Math.floor(this.count));
        const way = ahead.reduce((sum, entry) => sum + lengthOf(entry), 0);
        let left = now >= this.deadline ? Infinity : (now - last) * Math.max(STROLL, way / (this.deadline - now));
        for (const entry of ahead) {
          const length = lengthOf(entry), rest = length * (1 - (this.count % 1));
          this.count = left >= rest ? Math.floor(this.count) + 1 : this.count + left / length;
          if ((left -= rest) < 0) break;
        }
        last = now;
        this.paint();
        this.frame = this.count < this.log.length ? requestAnimationFrame(go) : 0;
      };
      this.frame ||= requestAnimationFrame(go);
    }

    /** In the order in which they are painted. @returns {{entries: Entry[], poses: Pose[]}} */
    visible() {
      const shown = this.log.slice(0, Math.ceil(this.count)), part = this.count % 1, last = shown.at(-1);
      let { poses } = this;
      if (last && part) {
        const [x = 0, y = 0, u = 0, v = 0] = last[3], tip = [x + (u - x) * part, y + (v - y) * part];
        shown[shown.length - 1] = [last[0], last[1], last[2], [x, y, ...tip], ""];
        if (poses.length) poses = [[tip[0] ?? 0, tip[1] ?? 0, (Math.atan2(v - y, u - x) * 180) / Math.PI]];
      }
      const erased = new Set(shown.flatMap(([kind, , , numbers]) => (kind === "erase" ? numbers : [])));
      const layers = shown.map((entry, at) => ({ entry, at, layer: entry[0] === "fill" ? entry[2] - 0.5 : at }));
      const kept = layers.filter(({ at }) => !erased.has(at)).sort((a, b) => a.layer - b.layer);
      return { entries: kept.map(({ entry }) => entry), poses };
    }

    paint() {
      const { canvas, box } = this, pen = canvas.getContext("2d"), { entries, poses } = this.visible();
      [canvas.width, canvas.height] = [this.clientWidth * devicePixelRatio, this.clientHeight * devicePixelRatio];
      if (!pen) return;
      const fits = (/** @type {number} */ room, /** @type {number} */ side) => room / Math.max(LEAST_SIDE, 1.15 * side);
      const scale = Math.min(fits(canvas.width, box.right - box.left), fits(canvas.height, box.top - box.bottom));
      const pixel = devicePixelRatio / scale;
      canvas.style.background = entries.findLast(([kind]) => kind === "background")?.[1] ?? "#fff";
      pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
      pen.translate(-(box.left + box.right) / 2, (box.bottom + box.top) / 2);
      pen.lineCap = pen.lineJoin = "round";
      for (const [kind, colour, size, numbers, text] of entries) {
        const [x = 0, y = 0] = numbers;
        pen.beginPath();
        pen.fillStyle = pen.strokeStyle = colour;
        if (kind === "line" || kind === "fill")
          for (let at = 0; at < numbers.length; at += 2) pen.lineTo(numbers[at] ?? 0, -(numbers[at + 1] ?? 0));
        if (kind === "dot") pen.arc(x, -y, Math.abs(size) / 2, 0, 7);
        if (kind === "text") {
          pen.font = `${(size * 4) / 3}px sans-serif`;
          pen.textAlign = text[0] === "c" ? "center" : text[0] === "r" ? "right" : "left";
          pen.fillText(text.slice(1), x, -y);
        }
        pen.lineWidth = Math.max(size, pixel);
        if (kind === "line") pen.stroke();
        else pen.fill("evenodd");
      }
      Object.assign(pen, { fillStyle: "#16a34a", strokeStyle: "#fff", lineWidth: 1 });
      for (const [x, y, heading] of poses) {
        pen.save();
        pen.translate(x, -y);
        pen.rotate((-heading * Math.PI) / 180);
        pen.scale(pixel, pixel);
        const arrow = new Path2D("M9 0L-6 7-2 0-6-7z");
        pen.fill(arrow);
        pen.stroke(arrow);
        pen.restore();
      }
    }
  }

  customElements.define("turtle-canvas", TurtleCanvas);
}
