// A tuning: how near it came, what to edit, and what the search tried.

const METRICS = {
  win_share: { title: "Win share", unit: UNITS.share },
  win_rate: { title: "Wins over all fights", unit: UNITS.share },
  timeouts: { title: "Time-outs", unit: UNITS.share },
  seconds: { title: "Mean length", unit: UNITS.seconds },
  ticks_mean: { title: "Mean length", unit: UNITS.ticks },
};

const metricOf = (name) => METRICS[name] ?? { title: capital(words(name)), unit: UNITS.plain };

const TARGET_KEY = { name: "The target", shape: "band", colour: "third" };

CHARTS.targets = (figure, { tables: { targets } }) => {
  figure.describe("Before and after tuning", "The tuned game was confirmed in fights that the search never saw.");
  figure.legend([TARGET_KEY, ...BEFORE_AND_AFTER, INTERVAL_KEY]);
  for (const [metric, rows] of groupBy(targets.rows, (row) => row.metric)) {
    const { title, unit } = metricOf(metric);
    const label = (row) => `${row.team} against ${row.opponent}`;
    const marks = (row) => [
      { shape: "band", colour: "third", from: row.target_low, value: row.target_high },
      ...withInterval("ring", "neither", ...figureOf(row, "before")),
      ...withInterval("dot", "first", ...figureOf(row, "after")),
    ];
    const text = (row) =>
      `${figure.narrow ? "" : `${unit.brief(row.before)} → `}${unit.brief(row.after)}${markOf(row.coverage)}, ${row.reached}`;
    bars(figure, {
      rows: rows.toSorted((a, b) => (b.reached === "missed") - (a.reached === "missed")),
      label,
      panels: [{ title, unit, marks, text, floating: true, tight: false }],
      tip: (row) => [
        label(row),
        ["Target", range(row.target_low, row.target_high, unit.exact)],
        ...estimate("Before", ...figureOf(row, "before"), unit),
        ...estimate("After", ...figureOf(row, "after"), unit),
        ["Reached", row.reached],
        coverageLine(row.coverage),
      ],
    });
  }
  figure.noteCoverage(targets.rows);
};

CHARTS.edits = (figure, { tables: { changes } }) => {
  figure.describe("What to edit", "The game's own files were left as they are.");
  const value = (number) => (number == null ? "no limit" : String(number));
  listing(figure, changes.rows, [
    ["Number", (row) => code(row.path)],
    ["From", (row) => value(row.old)],
    ["To", (row) => html("strong", {}, value(row.new))],
    ["Where", (row) => code(row.cell == null ? placeOf(row) : `${row.file} ${row.cell}`)],
    ["Remark", (row) => (row.edit === "changed" ? null : [`${row.edit} `, code(row.text)])],
  ]);
};

CHARTS.candidates = (figure, { tables: { candidates, targets } }) => {
  figure.describe(
    "What the search tried",
    "Each candidate, by the figure that is furthest from its target. The search favours the lucky.",
  );
  figure.legend([
    TARGET_KEY,
    { name: "A candidate", shape: "dot", colour: "first" },
    { name: "The answer", shape: "rings" },
  ]);
  const byMetric = groupBy(candidates.rows, (row) => row.metric);
  const metric = figure.choose(
    "Figure",
    [...byMetric.keys()].map((name) => [name, metricOf(name).title]),
  );
  const { title, unit } = metricOf(metric);
  const paths = candidates.columns
    .slice(0, candidates.columns.indexOf(candidates.column("change")))
    .map((it) => it.name);
  const bands = targets.rows.filter((row) => row.metric === metric).map((row) => [row.target_low, row.target_high]);
  const band = distinct(bands.map(String)).length === 1 ? bands[0] : null;
  const { shown, more } = figure.firstOf(paths, 6);
  const room = figure.panels(shown.length);
  for (const path of shown) {
    const rows = byMetric.get(metric).filter((row) => row[path] != null && row.value != null);
    const points = rows
      .map((row) => ({ row, x: row[path], y: row.value, low: row.low, high: row.high }))
      .sort((a, b) => a.x - b.x);
    curves(figure, {
      ...room,
      x: { title: path },
      y: { title, unit, band },
      series: [
        { shape: "spots", points },
        { shape: "rings", backdrop: true, points: points.filter((it) => it.row.chosen) },
      ],
      tip: ({ row }) => [
        `${row.team} against ${row.opponent}`,
        ...shown.slice(0, 8).map((it) => [it, exact(row[it])]),
        ...estimate(title, row.value, row.low, row.high, unit),
        ["Fights", exact(row.fights)],
      ],
    });
  }
  fill(figure.stage, {}, [more]);
};
