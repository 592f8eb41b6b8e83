// A sweep: a curve along one path, a map over two, or every point against each path.

/** The summary's columns that have an interval, with those of its ends. */
const INTERVALS = { win_share: ["share_low", "share_high"], win_rate: ["win_low", "win_high"] };
const MEASURE_NAMES = { win_share: "Win share", win_rate: "Wins over all fights", ticks_mean: "Mean length" };
/** Columns that are the same for both teams. */
const OF_THE_FIGHT = /^(ticks|fights|draws|timeouts|over_budget)/;

/** The paths that vary, each with its values in order. Paths that one sweep drives together are one axis. */
function axesOf(summary, paths, rows) {
  const axes = [];
  for (const path of paths) {
    const twin = axes.find((axis) => rows.every((row) => row[axis.path] === row[path]));
    const values = distinct(rows.map((row) => row[path]));
    const numeric = values.every((value) => typeof value === "number");
    if (numeric) values.sort((a, b) => a - b);
    const places = new Map(values.map((value, place) => [value, place]));
    const whole = summary.column(path).kind === "whole";
    if (twin) twin.title += `, ${path}`;
    else axes.push({ path, title: path, values, places, numeric, whole });
  }
  const varying = axes.filter((axis) => axis.values.length > 1);
  return varying.length ? varying : axes.slice(0, 1);
}

/** What the reader has chosen to see: its `title`, `unit` and `level`, and how to `read` it from a row. */
function measureOf(figure, summary, team) {
  const after = summary.columns.slice(summary.columns.indexOf(summary.column("team")));
  const figures = after.filter((it) => ["whole", "real"].includes(it.kind) && !/_(low|high)$/.test(it.name));
  const names = distinct([...Object.keys(MEASURE_NAMES), ...figures.map((it) => it.name)]);
  const title = (name) => MEASURE_NAMES[name] ?? capital(words(name));
  const name = figure.choose(
    "Show",
    names.map((it) => [it, title(it)]),
  );
  const [column, [low, high] = []] = [summary.column(name), INTERVALS[name]];
  const unit = unitOf(column.unit);
  return {
    title: OF_THE_FIGHT.test(name) ? title(name) : `${title(name)} of ${team}`,
    meaning: column.meaning,
    unit,
    level: low && 0.5,
    read: (row) => ({ row, value: row[name], low: low && row[low], high: high && row[high] }),
    lines: (row) => (name === "win_share" ? [] : estimate(title(name), row[name], row[low], row[high], unit)),
  };
}

/** An axis of `curves` for a swept path. Words stand at even steps. */
function alongPath(axis, width) {
  const { title, whole, values, numeric, places, path } = axis;
  if (numeric) {
    const even = values.every(
      (it, index) => index < 2 || Math.abs(it - 2 * values[index - 1] + values[index - 2]) < 1e-9,
    );
    return { title, whole, ticks: even && values.length <= width / 50 ? values : undefined, at: (row) => row[path] };
  }
  const names = values.map((value) => String(value ?? "as in the game"));
  return { title, ...wordAxis(names, width), at: (row) => places.get(row[path]) };
}

function sweepCurve(figure, { measure, tip, choose }, axis, rows, { shape, domain, room }) {
  const x = alongPath(axis, room?.width ?? figure.width);
  const points = rows
    .map(measure.read)
    .map((it) => ({ ...it, x: x.at(it.row), y: it.value }))
    .sort((a, b) => a.x - b.x);
  const y = { title: measure.title, unit: measure.unit, reference: measure.level, domain };
  curves(figure, {
    ...room,
    x,
    y,
    series: [{ shape: shape ?? (axis.numeric ? "line" : "spots"), points }],
    tip,
    choose,
  });
}

/** A line for each point, which suits variants that each change other numbers. */
function sweepList(figure, { measure, points, tip, choose }, rows) {
  const marks = (it) => withInterval("dot", "first", it.value, it.low, it.high);
  const { title, unit, level: reference } = measure;
  const panel = { title, unit, reference, marks, text: (it) => unit.brief(it.value), floating: true, tight: false };
  bars(figure, {
    rows: rows.map(measure.read),
    label: (it) => points.name(it.row.point),
    panels: [panel],
    tip,
    choose,
  });
}

/** The ways to draw these points, each a name and its text. The most telling comes first. */
function viewsOf(axes, rows, isGrid) {
  const [map, curve, each] = [
    ["map", "Two paths"],
    ["curve", "One path"],
    ["each", "Every point, by each path"],
  ];
  const list = rows.length <= MOST_POINTS_OFFERED ? [["list", "A list of the points"]] : [];
  if (list.length && axes.some((axis) => axis.places.has(null))) return [...list, each];
  if (axes.length === 1) return list.length && !(axes[0].numeric && rows.length > 1) ? list : [curve];
  if (isGrid) return [map, curve, each, ...list];
  return axes.length === 2 ? [map, each, ...list] : [each, map, ...list];
}

/** The colours of some values, with their legend. */
function sweepColours(figure, { measure }, values) {
  const [least, most] = extent(values);
  const reach = Math.min(0.5, Math.ceil(10 * Math.max(most - 0.5, 0.5 - least, 0.01)) / 10);
  const colours = measure.level ? colourScale([0.5 - reach, 0.5 + reach], 0.5) : colourScale([least, most]);
  const [low, high] = colours.ends.map(measure.level ? measure.unit.tick : (it) => measure.unit.brief(it));
  figure.keys.append(html("strong", {}, measure.title));
  rampLegend(figure, colours, low, high);
  return colours;
}

function sweepMap(figure, view, [across, up], rows) {
  const { measure, points } = view;
  const [cells, sample] = [
    up.values.map(() => []),
    new Map([
      [across, []],
      [up, []],
    ]),
  ];
  for (const row of rows) {
    const [column, line] = [across.places.get(row[across.path]), up.places.get(row[up.path])];
    cells[up.values.length - 1 - line][column] = measure.read(row);
    [sample.get(across)[column], sample.get(up)[line]] = [row, row];
  }
  const labels = (axis) => sample.get(axis).map((row) => points.valueText(row, axis.path));
  const colours = sweepColours(
    figure,
    view,
    cells.flat().map((it) => it.value),
  );
  const ordered = across.numeric && up.numeric;
  if (measure.level && ordered) {
    figure.legend([
      { name: "50%", shape: "contour" },
      { name: "Its 95% interval", shape: "contour edge" },
    ]);
  }
  heat(figure, {
    ...view,
    rows: labels(up).reverse(),
    columns: labels(across),
    titles: { x: across.title, y: up.title },
    cell: (row, column) => cells[row][column],
    colours,
    level: measure.level,
    contoured: ordered,
    text: (it) => (measure.level ? percent(it.value, 0) : measure.unit.brief(it.value)),
  });
}

/** Two paths of a design whose points lie on no grid. */
function sweepScatter(figure, view, [across, up], rows) {
  const [x, y] = [alongPath(across, figure.width), alongPath(up, 400)];
  const spots = rows.map(view.measure.read).filter((it) => it.value != null);
  const points = spots.map(({ row, value }) => ({ row, value, x: x.at(row), y: y.at(row) })).sort((a, b) => a.x - b.x);
  const colours = sweepColours(
    figure,
    view,
    points.map((it) => it.value),
  );
  const size = Math.max(3.5, Math.min(16, 330 / Math.sqrt(points.length)));
  const shaded = [...groupBy(points, (it) => colours.shade(it.value))].map(([shade, points]) => {
    return { shape: "spots", points, size, opacity: 1, backdrop: true, style: `--mark: ${colours.colour(shade)}` };
  });
  const rims = { shape: "spots", points, size: size + 1.5, opacity: 0.6, colour: "neither" };
  curves(figure, {
    x,
    y,
    series: [rims, ...shaded],
    tip: view.tip,
    choose: view.choose,
    height: Math.min(460, figure.width),
  });
}

/** The rows at which the axes that are not drawn have the chosen point's values. The reader can change those. */
function sliceOf(figure, points, rows, held) {
  if (held.length) points.follow(figure);
  const [chosen] = points.all.get(points.chosen ?? points.focus);
  const alike = (row, but) => points.paths.every((path) => chosen[path] === row[path] || but.includes(path));
  for (const axis of held) {
    const line = rows.filter((row) => alike(row, axis.title.split(", ")));
    const options = line.map((row) => [row.point, points.valueText(row, axis.path)]);
    figure.offer(axis.title, options, chosen.point, (point) => points.choose(point));
  }
  return rows.filter((row) => held.every(({ path }) => row[path] === chosen[path]));
}

CHARTS.sweep = (figure, answer) => {
  const [points, { summary }] = [Points.of(answer), answer.tables];
  const teams = points.teams(null);
  const side = figure.choose(
    "Team",
    teams.map((team, side) => [side, team]),
  );
  const rows = [...points.all.values()].map((pair) => pair[side]);
  const measure = measureOf(figure, summary, teams[side]);
  const axes = axesOf(summary, points.paths, rows);
  const isGrid = axes.reduce((count, axis) => count * axis.values.length, 1) === rows.length;
  figure.describe("Across the sweep", `${measure.meaning}, at each of ${counted(rows.length, "point")}.`);
  const choose = points.chooser(figure);
  const view = {
    measure,
    points,
    tip: ({ row }) => points.tip(row, ...measure.lines(row)),
    choose: choose && (({ row }) => choose(row)),
  };
  const kind = figure.choose("View", viewsOf(axes, rows, isGrid));
  const pick = (label, among) =>
    among[
      figure.choose(
        label,
        among.map((axis, index) => [index, axis.title]),
      )
    ];

  if (kind !== "map" && measure.level) figure.legend([{ name: "An even fight", shape: "reference" }]);
  if (kind === "list") {
    sweepList(figure, view, rows);
  } else if (kind === "each") {
    const domain = extent([measure.level, ...rows.map(measure.read).flatMap((it) => [it.value, it.low, it.high])]);
    const room = figure.panels(axes.length);
    for (const axis of axes) sweepCurve(figure, view, axis, rows, { shape: "spots", domain, room });
  } else {
    const drawn = [pick("Across", axes)];
    if (kind === "map")
      drawn.push(
        pick(
          "Up",
          axes.filter((axis) => axis !== drawn[0]),
        ),
      );
    const slice = isGrid
      ? sliceOf(
          figure,
          points,
          rows,
          axes.filter((axis) => !drawn.includes(axis)),
        )
      : rows;
    if (kind === "curve" && measure.level) figure.legend([{ name: "95% interval", shape: "band", colour: "first" }]);
    if (kind === "curve") sweepCurve(figure, view, drawn[0], slice, {});
    else (isGrid ? sweepMap : sweepScatter)(figure, view, drawn, slice);
  }
  figure.note(summary.cut);
  if (rows.some((row) => row.coverage !== "full"))
    figure.note("This rests on fighters that are only partly simulated.");
};
