// Which numbers matter most.

const GROUPS = { nudge: "Moved by a little", jump: "Switched, or moved by a whole step" };

CHARTS.sensitivity = (figure, { tables: { sensitivity } }) => {
  const base = sensitivity.column("base");
  const [level, change] = [unitOf(base.unit), changeOf(base.unit)];
  const leaders = sensitivity.rows.filter((row) => row.leader);
  figure.describe(
    "The numbers that matter most",
    `${base.meaning} is ${level.brief(base.at(0))}. Each bar is the change from moving one number.`,
  );
  if (leaders.length === 0) return figure.empty("No number made a difference that these fights can show.");
  const groups = groupBy(leaders, (row) => row.group);
  const group = figure.choose(
    "Numbers",
    [...groups.keys()].map((name) => [name, GROUPS[name]]),
  );
  const ways = [
    { name: "The number is lowered", column: "down", colour: "second", lift: 5 },
    { name: "It is raised", column: "up", colour: "first", lift: -5 },
  ];
  figure.legend([...ways, INTERVAL_KEY]);
  const move = (row, { name, column }) =>
    row[column] == null ? [] : [[name, row[`${column}_set`]], ...estimate("Change", ...figureOf(row, column), change)];
  bars(figure, {
    rows: groups.get(group),
    paired: true,
    label: (row) => row.path + markOf(row.coverage),
    panels: [
      {
        title: base.unit === "share" ? "Change, in points" : "Change",
        unit: change,
        reference: 0,
        marks: (row) =>
          ways.flatMap(({ column, colour, lift }) =>
            withInterval("bar", colour, ...figureOf(row, column)).map((mark) => ({ ...mark, lift, thickness: 9 })),
          ),
        text: figure.narrow
          ? undefined
          : (row) => `${exact(row.down_value ?? row.value)} to ${exact(row.up_value ?? row.value)}`,
      },
    ],
    tip: (row) => [
      row.path,
      ["As it stands", exact(row.value)],
      ...ways.flatMap((way) => move(row, way)),
      ["Evidence", row.evidence],
      ["Written at", placeOf(row) ?? "a default"],
      coverageLine(row.coverage),
    ],
  });
  const rest = sensitivity.length - leaders.length;
  if (rest > 0)
    figure.note(`The table has ${counted(rest, "more number")}, which mattered less and were not measured in full.`);
  if (!figure.narrow) figure.note("On the right are the two values tried; of a number on several lines, the greatest.");
  figure.noteCoverage(leaders);
};

CHARTS.indices = (figure, { tables: { indices, interactions } }) => {
  figure.describe(
    "What explains the outcome",
    "Sobol indices: each number's share of the variance, as all of them range freely.",
  );
  const kinds = {
    first: { name: "Alone", colour: "first", lift: 5, thickness: 9 },
    total: { name: "With its interactions", colour: "third", lift: -5, thickness: 9 },
    interaction: { name: "Two together, beyond each alone", colour: "fourth" },
  };
  const most = (row) => row.total ?? row.interaction;
  const rows = [indices, interactions].flatMap((table) => table.rows.toSorted((a, b) => most(b) - most(a)));
  const own = (row) => Object.entries(kinds).filter(([name]) => row[name] != null);
  // An estimate can stray outside what a share can be.
  const clamped = (row, name) => figureOf(row, name).map((it) => Math.max(0, Math.min(1, it)));
  const label = (row) => (row.other == null ? row.path : `${row.path} × ${row.other}`);
  figure.legend([...distinct(rows.flatMap(own).map(([, kind]) => kind)), INTERVAL_KEY]);
  bars(figure, {
    rows,
    paired: true,
    group: interactions.length ? (row) => (row.other == null ? "Numbers" : "Pairs") : undefined,
    label: (row) => label(row) + markOf(row.coverage),
    panels: [
      {
        title: "Share of the variance",
        unit: UNITS.share,
        domain: [0, 1],
        marks: (row) =>
          own(row).flatMap(([name, { colour, lift, thickness }]) =>
            withInterval("bar", colour, ...clamped(row, name)).map((mark) => ({ ...mark, lift, thickness })),
          ),
        text: (row) =>
          own(row)
            .map(([name]) => percent(clamped(row, name)[0], 0))
            .join(" / "),
      },
    ],
    tip: (row) => [
      label(row),
      ["Range", row.range],
      ...own(row).flatMap(([name, kind]) => estimate(kind.name, ...figureOf(row, name))),
      ["Written at", placeOf(row)],
    ],
  });
  figure.noteCoverage(rows);
};

CHARTS.response = (figure, { tables: { response } }) => {
  const mean = response.column("mean");
  figure.describe("The response to each number", `${mean.meaning.replace(" there,", " along each number,")}.`);
  figure.legend([{ name: "95% interval", shape: "band", colour: "first" }]);
  const [unit, reference] = [unitOf(mean.unit), mean.unit === "share" ? 0.5 : null];
  const domain = extent([reference, ...response.rows.flatMap((row) => figureOf(row, "mean"))]);
  const paths = groupBy(response.rows, (row) => row.path);
  const room = figure.panels(paths.size);
  for (const [path, rows] of paths) {
    const numeric = rows.every((row) => row.value != null);
    const points = rows.map((row, place) => ({
      row,
      x: numeric ? row.value : place,
      y: row.mean,
      low: row.mean_low,
      high: row.mean_high,
    }));
    curves(figure, {
      ...room,
      x: {
        title: path,
        ...(!numeric &&
          wordAxis(
            rows.map((row) => row.label),
            room.width,
          )),
      },
      y: { title: mean.unit === "share" ? "Win share" : "Mean", unit, reference, domain },
      series: [{ shape: numeric ? "line" : "spots", points }],
      tip: ({ row }) => [`${path} near ${row.label}`, ...estimate("Mean", ...figureOf(row, "mean"), unit)],
    });
  }
};
