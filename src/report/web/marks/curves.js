// A chart on two axes: lines in their intervals, spots, or columns stacked on each other.

/** Up to this many points, each has a dot of its own. */
const MOST_DOTS = 60;
const SERIES_COLOURS = ["first", "second", "third", "fourth"];
const SERIES_DASHES = [null, "7 4", "2 3", "9 3 2 3"];

/** A colour and a dash for the series of this number, so that colour is never all that tells two apart. */
const seriesStyle = (index) => ({ colour: SERIES_COLOURS[index % 4], dash: SERIES_DASHES[(index + (index >> 2)) % 4] });

/** The runs of points that have this value, between those that lack it. */
function unbroken(points, key) {
  const runs = [[]];
  for (const point of points) {
    if (point[key] != null) runs.at(-1).push(point);
    else if (runs.at(-1).length) runs.push([]);
  }
  return runs.filter((run) => run.length);
}

/** Spots as one path, which stays quick with tens of thousands. */
const spotsPath = (points, x, y) => points.map((it) => `M${x(it.x)} ${y(it.y)}h0`).join("");

const whiskersPath = (points, x, y) =>
  points.map((it) => (it.low == null ? "" : `M${x(it.x)} ${y(it.low)}V${y(it.high)}`)).join("");

const SERIES_MARKS = {
  line({ points, dash, dots = points.length <= MOST_DOTS }, x, y) {
    const trace = (run, key) => run.map((it) => `${x(it.x)} ${y(it[key])}`).join("L");
    const band = unbroken(points, "low").map((run) => `M${trace(run, "low")}L${trace(run.toReversed(), "high")}Z`);
    const runs = unbroken(points, "y");
    const dotted = (dots ? runs : runs.filter((run) => run.length === 1)).flat();
    return [
      svg("path", { class: "band", d: band.join("") }),
      svg("path", { class: "whisker", d: whiskersPath(dotted, x, y), opacity: 0.6 }),
      svg("path", { class: "line", d: runs.map((run) => `M${trace(run, "y")}`).join(""), "stroke-dasharray": dash }),
      dotted.map((it) => svg("circle", { class: "dot", cx: x(it.x), cy: y(it.y), r: 3.5 })),
    ];
  },
  spots({ points, size = Math.max(2.5, Math.min(8, 100 / Math.sqrt(points.length))), opacity = 0.7 }, x, y) {
    const known = points.filter((it) => it.y != null);
    return [
      known.length <= 500 && svg("path", { class: "whisker", d: whiskersPath(known, x, y), opacity: 0.22 }),
      svg("path", { class: "spots", d: spotsPath(known, x, y), "stroke-width": size, opacity }),
    ];
  },
  rings: ({ points }, x, y) => points.map((it) => svg("circle", { class: "flagged", cx: x(it.x), cy: y(it.y), r: 7 })),
  columns({ points }, x, y) {
    return points.map(({ x: middle, width, from = 0, y: to }) => {
      const [left, right] = [x(middle - width / 2), x(middle + width / 2)];
      const seam = right - left > 4 ? 0.5 : 0;
      const height = to > from ? Math.max(0.75, y(from) - y(to)) : 0;
      return svg("rect", { class: "bar", x: left + seam, width: right - left - 2 * seam, y: y(from) - height, height });
    });
  },
};

/** Texts above their points. One that would run into an earlier one is left out. */
function pointLabels(labels, x, y) {
  const placed = [];
  for (const label of labels) {
    const half = textWidth(label.text) / 2;
    const it = {
      text: label.text,
      half,
      x: Math.max(x.from + half, Math.min(x.to - half, x(label.x))),
      y: y(label.y) - 11,
    };
    if (placed.every((other) => Math.abs(other.x - it.x) > other.half + half + 6 || Math.abs(other.y - it.y) > 14))
      placed.push(it);
  }
  return placed.map(({ text, x, y }) => svg("text", { class: "halo", "text-anchor": "middle", x, y }, text));
}

/**
 * `x` and `y` are axes, each with a `title`; `y` may have a `reference` line or a `band`. A series has a `shape`, a `colour` and
 * `points`, each with `x`, `y` and perhaps `low` and `high`. `tip` and `choose` take a point and its series, and
 * `labels` are texts at points. `sections` name stretches of x, `from` and `to`, in place of its ticks.
 * It goes on the stage, or into one of the figure's `panels`.
 */
function curves(
  figure,
  { x: across, y: up, series, tip, choose, labels = [], sections = [], parent, width = figure.width, height },
) {
  height ??= Math.round(Math.max(230, Math.min(380, 0.5 * width)));
  const all = series.flatMap((it) => it.points);
  const [top, bottom] = [30, height - 42];
  const heights = () =>
    extent([up.reference, ...(up.band ?? []), up.zero ? 0 : null, ...all.flatMap((it) => [it.y, it.low, it.high])]);
  const y = scaleOf({ ...up, domain: up.domain ?? heights() }, bottom, top, 48);
  const [left, right] = [Math.max(34, widest(y.ticks.map(y.label)) + 12), width - 4];
  const domain = across.domain ?? extent(all.map((it) => it.x));
  const x = scaleOf({ tight: true, ...across, domain }, left + 10, right - 10, width < 400 ? 56 : 84);

  const plot = figure.plot(width, height, parent);
  const reference = up.reference != null && y(up.reference);
  const marks = series.map((it) => {
    const [style, dense] = [it.style ?? paint(it.colour ?? "first"), it.points.length > 2 * width];
    return svg("g", { class: dense ? "series dense" : "series", style }, SERIES_MARKS[it.shape ?? "line"](it, x, y));
  });
  fill(plot, {}, [
    heading(0, 13, up.title, width),
    yAxis(y, left, right),
    xAxis(x, bottom, bottom + 5, bottom + 18, width),
    sections.map(({ name, from, to }, index) => {
      const room = x(to) - x(from);
      const stripe =
        index % 2 === 1 && svg("rect", { class: "stripe", x: x(from), y: top, width: room, height: bottom - top });
      const place = { class: "quiet", x: x(from) + room / 2, y: bottom + 18, "text-anchor": "middle" };
      return [stripe, room > 24 && svg("text", place, clip(name, room - 4))];
    }),
    svg("line", { class: "baseline", x1: left, x2: right, y1: bottom, y2: bottom }),
    heading((left + right) / 2, height - 5, across.title, right - left, "middle"),
    up.band &&
      svg("path", {
        class: "band",
        style: paint("third"),
        d: `M${left} ${y(up.band[0]) + 1}H${right}V${y(up.band[1]) - 1}H${left}Z`,
      }),
    marks,
    reference && svg("line", { class: "reference", x1: left, x2: right, y1: reference, y2: reference }),
    pointLabels(labels, x, y),
  ]);

  const explored = series.filter((it) => it.points.length && !it.backdrop);
  const spot = (point) => [x(point.x), point.y == null ? bottom : y(point.y)];
  const at = (act) => act && ((row, column) => act(explored[row].points[column], explored[row]));
  explore(plot, `${figure.title}: ${up.title} by ${across.title}`, {
    rows: explored.length,
    columns: (row) => explored[row].points.length,
    locate(pointerX, pointerY) {
      let [nearest, least] = [null, Infinity];
      explored.forEach(({ points, shape }, row) => {
        // Along a line the reader aims at an x, and the height only picks among lines.
        const weight = shape === "spots" ? 1 : 0.02;
        points.forEach((point, column) => {
          const [spotX, spotY] = spot(point);
          const distance = Math.hypot(spotX - pointerX, weight * (spotY - pointerY));
          if (distance < least) [nearest, least] = [[row, column], distance];
        });
      });
      return nearest;
    },
    box(row, column) {
      const point = explored[row].points[column];
      const [[spotX, spotY], half] = [spot(point), point.width && (x(point.width) - x(0)) / 2];
      if (half) return { x: spotX - half, y: top, width: 2 * half, height: bottom - top, rx: 0, "stroke-opacity": 0 };
      return { x: spotX - 7, y: spotY - 7, width: 14, height: 14, rx: 7 };
    },
    tip: at(tip),
    choose: at(choose),
  });
}
