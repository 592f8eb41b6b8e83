// The frame of one chart: heading, controls, legend, and a stage that is drawn again whenever any of them changes.

/** The function that draws each chart of catalog.rs, by its name. It takes a Figure and the answer. */
const CHARTS = {};

const PAPER_WIDTH = 680;

class Figure {
  /** What the reader chose in each control, by its label. */
  #chosen = new Map();
  #draw;
  #onPaper = false;

  constructor(name, parent, answer) {
    this.heading = html("h2");
    this.caption = html("p");
    this.controls = html("div", { class: "controls" });
    this.keys = html("div", { class: "legend" });
    this.stage = html("div", { class: "stage" });
    this.foot = html("p", { class: "aside" });
    const caption = html("figcaption", {}, this.heading, this.caption);
    const parts = [caption, html("div", { class: "toolbar" }, this.controls, this.keys), this.stage, this.foot];
    this.node = parent.appendChild(html("figure", { class: "card", id: `chart-${name}` }, parts));
    this.#draw = () => CHARTS[name](this, answer);
    this.draw();
    const resized = () => !this.#onPaper && this.stage.clientWidth !== this.width && this.draw();
    new ResizeObserver(() => requestAnimationFrame(resized)).observe(this.stage);
  }

  draw() {
    const focusable = () => [...this.node.querySelectorAll("select, button, [tabindex]")];
    const focused = focusable().indexOf(document.activeElement);
    this.width = this.#onPaper ? PAPER_WIDTH : this.stage.clientWidth || PAPER_WIDTH;
    // An empty stage would shorten the page, and move what the reader is looking at.
    this.stage.style.minHeight = `${this.stage.offsetHeight}px`;
    for (const part of [this.controls, this.keys, this.stage, this.foot]) part.replaceChildren();
    this.#draw();
    this.stage.style.minHeight = "";
    this.foot.hidden = !this.foot.textContent;
    focusable()[focused]?.focus({ preventScroll: true });
  }

  setOnPaper(onPaper) {
    this.#onPaper = onPaper;
    this.draw();
  }

  get narrow() {
    return this.width < 560;
  }

  describe(title, caption) {
    this.title = this.heading.textContent = title;
    this.caption.textContent = caption;
  }

  /** Adds a sentence under the chart. */
  note(text) {
    if (text && !this.foot.textContent.includes(text)) this.foot.append(text, " ");
  }

  /** Explains the marks of these rows' coverage. */
  noteCoverage(rows, column = "coverage") {
    const grades = new Set(rows.map((row) => row[column]));
    if (grades.has("partial")) this.note("~ rests on something that is not simulated, such as a script.");
    if (grades.has("none"))
      this.note("? rests on a fighter or move whose damage may all come from what is not simulated.");
  }

  /** Offers a choice among `[value, text]` pairs, if there is one to make, and gives the value that is chosen. */
  choose(label, options, usual = options[0]?.[0]) {
    const known = (value) => options.some((option) => option[0] === value);
    const chosen = [this.#chosen.get(label), usual, options[0]?.[0]].find(known);
    this.offer(label, options, chosen, (value) => {
      this.#chosen.set(label, value);
      this.draw();
    });
    return chosen;
  }

  /** As `choose`, for a choice that the caller keeps. */
  offer(label, options, chosen, change) {
    if (options.length < 2) return;
    const items = options.map(([value, text]) => html("option", { selected: value === chosen && "" }, text ?? value));
    const onchange = (event) => change(options[event.target.selectedIndex][0]);
    const select = html("select", { onchange, "aria-label": label }, items);
    this.controls.append(html("label", {}, html("span", {}, label), select));
  }

  /** The first `count` rows, and a button for the rest, which the caller puts under them. */
  firstOf(rows, count) {
    if (rows.length <= 1.25 * count) return { shown: rows };
    const all = this.#chosen.get(this.firstOf) ?? false;
    const onclick = () => {
      this.#chosen.set(this.firstOf, !all);
      this.draw();
      if (all) this.node.scrollIntoView({ block: "nearest" });
    };
    if (!all && this.#onPaper) this.note(`These are the first ${count} of ${exact(rows.length)}.`);
    const text = all ? `Show the first ${count}` : `Show all ${exact(rows.length)}`;
    return { shown: all ? rows : rows.slice(0, count), more: html("button", { type: "button", onclick }, text) };
  }

  /** Each key has a `name`, a `colour` and a `shape`: the class of the mark that it stands for. */
  legend(keys) {
    for (const { name, colour = "ink", shape = "bar", dash } of keys.filter(Boolean)) {
      const [kind] = shape.split(" ");
      const style = { class: shape, style: paint(colour), "stroke-dasharray": dash };
      let mark = svg("path", { ...style, d: "M1 6H17" });
      if (["dot", "ring", "rings"].includes(kind)) mark = svg("circle", { ...style, cx: 9, cy: 6, r: 4 });
      if (["bar", "faint", "band", "flagged"].includes(kind)) mark = svg("path", { ...style, d: "M2 1H16V11H2Z" });
      if (kind === "rings") mark.setAttribute("class", "flagged");
      if (kind === "whisker") mark = svg("path", { ...style, d: "M2 2V10M2 6H16M16 2V10" });
      if (kind === "notch") mark = svg("path", { ...style, class: "line", d: "M9 0V12" });
      this.keys.append(html("span", {}, svg("svg", { width: 18, height: 12, "aria-hidden": true }, mark), name));
    }
  }

  /** An empty drawing. */
  plot(width, height, parent = this.stage) {
    return parent.appendChild(svg("svg", { class: "plot", width, height, viewBox: `0 0 ${width} ${height}` }));
  }

  /** Room for `count` small drawings, each at least `least` wide: their `parent` and their `width`. */
  panels(count, least = 300) {
    const gap = 16;
    const across = Math.max(1, Math.min(count, Math.floor((this.width + gap) / (least + gap))));
    const even = Math.ceil(count / Math.ceil(count / across));
    const parent = this.stage.appendChild(html("div", { class: "panels" }));
    return { parent, width: Math.floor((this.width + gap) / even - gap) };
  }

  /** Says why there is nothing to draw. */
  empty(text) {
    this.stage.append(html("p", { class: "aside" }, text));
  }
}
