// Projectiles: how soon each hits a target that stands, runs away or crosses.

CHARTS.flights = (figure, { tables: { summary }, swept }) => {
  const paths = swept.filter((path) => path.toLowerCase() !== "flight.distance");
  const measures = {
    flight_time: { title: "Flight time", unit: UNITS.seconds, caption: "A line stops where the target gets away." },
    hit_rate: {
      title: "Hit rate",
      unit: UNITS.share,
      domain: [0, 1],
      caption: "Hits over shots, with the 95% interval.",
    },
  };
  const name = figure.choose(
    "Show",
    Object.entries(measures).map(([key, it]) => [key, it.title]),
  );
  figure.describe("Flights", measures[name].caption);

  const varying = [...paths, "distance"].filter((path) => distinct(summary.column(path).values).length > 1);
  const across = figure.choose(
    "Across",
    (varying.length ? varying : ["distance"]).map((path) => [path]),
  );
  let rows = summary.rows;
  for (const path of varying.filter((it) => it !== across)) {
    const values = distinct(rows.map((row) => row[path]));
    const held = figure.choose(
      capital(path),
      values.map((it) => [it, exact(it)]),
      path === "distance" ? values.at(-1) : values[0],
    );
    rows = rows.filter((row) => row[path] === held);
  }

  const targets = distinct(rows.map((row) => row.target));
  figure.legend(targets.map((target, index) => ({ name: `Target ${target}`, shape: "line", ...seriesStyle(index) })));
  const { shown, more } = figure.firstOf([...groupBy(rows, (row) => row.projectile).values()], 12);
  const room = figure.panels(shown.length);
  const point = (row) => ({
    row,
    x: row[across],
    y: row[name],
    ...(name === "hit_rate" && { low: row.hit_low, high: row.hit_high }),
  });
  for (const own of shown) {
    const title = `${own[0].projectile} ${own[0].label ?? ""}`.trim();
    const line = (target) =>
      own
        .filter((row) => row.target === target)
        .map(point)
        .sort((a, b) => a.x - b.x);
    curves(figure, {
      ...room,
      height: shown.length > 1 ? 220 : undefined,
      x: { title: across === "distance" ? "Distance, in metres" : across },
      y: { ...measures[name], title, zero: true },
      series: targets.map((target, index) => ({ ...seriesStyle(index), points: line(target) })),
      tip: ({ row }) => [
        `${title}, target ${row.target}`,
        ...paths.map((path) => [path, exact(row[path])]),
        ["Distance", `${exact(row.distance)} m`],
        ["Flight time", row.flight_time == null ? `misses (${row.end})` : UNITS.seconds.exact(row.flight_time)],
        ...estimate(
          "Hit rate",
          row.hit_rate,
          ...(row.hit_low < row.hit_high ? [row.hit_low, row.hit_high] : [null, null]),
        ),
        ["Lingers", UNITS.seconds.exact(row.linger)],
        ["Fired by", row.abilities],
      ],
    });
  }
  fill(figure.stage, {}, [more]);
  figure.note(summary.cut);
};
