// The points of a run or a matrix, and the one that the reader has chosen. Every chart of one point follows that choice.

/** A longer list of points is no help in a menu. A click on the map or the curve chooses any. */
const MOST_POINTS_OFFERED = 1000;
const MOST_VALUES_IN_A_TIP = 10;

const TEAM_COLOURS = ["first", "second"];

class Points {
  static #only;
  #followers = new Set();

  static of(answer) {
    return (Points.#only ??= new Points(answer));
  }

  constructor({ tables, swept, point, charts }) {
    this.isAlone = charts.length === 1;
    /** The summary's two rows, or a comparison's one, by point. */
    this.all = groupBy((tables.summary ?? tables.shifts).rows, (row) => row.point);
    this.paths = swept.filter(
      (path) => !(path.endsWith(".chance") && swept.includes(path.slice(0, -".chance".length))),
    );
    this.arePairs = this.paths.length === 0;
    /** The most even point, or the one that shifted most. */
    this.focus = point;
    /** Null is all points together, where a chart has that, and else the focus. */
    this.chosen = this.arePairs ? null : point;
  }

  /** A swept value, and for `blockodds` the chance that it gives. */
  valueText(row, path) {
    const [value, chance] = [row[path], row[`${path}.chance`]];
    if (value == null) return "as in the game";
    return (typeof value === "number" ? exact(value) : value) + (chance ? ` (1 in ${exact(1 / chance)})` : "");
  }

  /** Each path that a row gives a value, with that value. */
  #values(row) {
    return this.paths.filter((path) => row[path] != null).map((path) => [path, this.valueText(row, path)]);
  }

  name(point) {
    const [row] = this.all.get(point);
    if (this.arePairs) return `${row.team} against ${row.opponent}`;
    return (
      this.#values(row)
        .map((pair) => pair.join(" = "))
        .join(", ") || "The game as it is"
    );
  }

  choose(point) {
    this.chosen = point;
    for (const figure of this.#followers) figure.draw();
  }

  /** What a click on a row's mark does, if the page has other charts to follow it. The figure's caption says so. */
  chooser(figure) {
    if (this.isAlone || this.all.size === 1) return undefined;
    figure.caption.append(
      html("span", { class: "on-screen" }, ` Click a ${this.arePairs ? "pair" : "point"} to see its fights below.`),
    );
    return (row) => this.choose(row.point);
  }

  follow(figure) {
    this.#followers.add(figure);
  }

  /**
   * Gives a figure the menu of points, and gives the point to draw. `table` has the rows that there are to draw.
   * If some have no point, they are of all points together, which is null.
   */
  offer(figure, table) {
    this.follow(figure);
    const held = new Set(table.column("point").values);
    const pooled = held.delete(NaN);
    const point = [this.chosen, pooled ? null : this.focus].find((it) => held.has(it) || (it == null && pooled));
    if (this.all.size === 1) return point;
    const listed = held.size <= MOST_POINTS_OFFERED ? [...held] : distinct([this.focus, point]);
    const together = `All ${counted(this.all.size, this.arePairs ? "pair" : "point")} together`;
    const options = listed.filter((it) => this.all.has(it)).map((it) => [it, this.name(it)]);
    if (pooled) options.unshift([null, together]);
    figure.offer(this.arePairs ? "Pair" : "At", options, point, (it) => this.choose(it));
    if (options.length === 1) figure.controls.append(options[0][1]);
    if (table.name !== "summary") figure.note(table.cut);
    return point;
  }

  /** The two teams at a point. Over all pairs of a matrix there are no two. */
  teams(point) {
    return point == null && this.arePairs && this.all.size > 1
      ? []
      : this.all.get(point ?? this.focus).map((row) => row.team);
  }

  /** All that a tip says of one team at one point. */
  tip(row, ...more) {
    return [
      `${row.team} against ${row.opponent}`,
      ...this.#values(row).slice(0, MOST_VALUES_IN_A_TIP),
      ...more,
      ...estimate("Win share", row.win_share, row.share_low, row.share_high),
      ["Won, lost", `${exact(row.wins)}, ${exact(row.losses)}`],
      ["Draws", row.draws ? exact(row.draws) : null],
      ["Time-outs", row.timeouts ? exact(row.timeouts) : null],
      ["Mean length", UNITS.ticks.exact(row.ticks_mean)],
      coverageLine(row.coverage),
    ];
  }
}
