// A game's difficulty, wave by wave and level by level.

const COSTS = {
  health_lost: { title: "Health lost", unit: UNITS.plain },
  deaths: { title: "Lives lost", unit: UNITS.plain },
  cleared: { title: "Runs that clear it", unit: UNITS.share, domain: [0, 1] },
  attempts: { title: "Expected attempts", unit: UNITS.plain },
};

/** A tip's lines for what a stretch of the game costs. */
const costLines = (row) => [
  ...Object.entries(COSTS).map(([name, { title, unit }]) => {
    const [value, low, high] = figureOf(row, name);
    return [title, value == null ? null : `${unit.exact(value)} (${range(low, high, (it) => unit.brief(it))})`];
  }),
  ["Enemies", `${exact(row.enemies)}${row.boss ? ", with a boss" : ""}`],
  ["Left out", row.left_out],
  ["Written at", placeOf(row)],
  coverageLine(row.coverage),
];

/** The rows of the difficulty that the reader chose: at first the one with most spikes, or else the longest. */
function ofDifficulty(figure, table) {
  const sets = groupBy(table.rows, (row) => row.difficulty);
  const played = [...sets].filter(([, rows]) => rows.some((row) => row.health_lost != null));
  const spikes = (rows) => rows.filter((row) => row.spike).length;
  const [telling] = played.toSorted(([, a], [, b]) => spikes(b) - spikes(a) || b.length - a.length);
  return sets.get(
    figure.choose(
      "Difficulty",
      played.map(([name]) => [name]),
      telling[0],
    ),
  );
}

CHARTS.waves = (figure, { tables: { waves }, about }) => {
  figure.describe(
    "The difficulty curve",
    `What each wave costs ${about.hero ?? "the hero"}, in the order of play, with 95% intervals.`,
  );
  const rows = ofDifficulty(figure, waves);
  const name = figure.choose(
    "Show",
    Object.entries(COSTS).map(([key, it]) => [key, it.title]),
  );
  const players = [...groupBy(rows, (row) => row.player)].map(([player, own], index) => {
    const points = own.map((row) => ({
      row,
      x: row.step,
      y: row[name],
      low: row[`${name}_low`],
      high: row[`${name}_high`],
    }));
    return { name: player, shape: "line", ...seriesStyle(index), points };
  });
  const spikes = players
    .flatMap((it) => it.points)
    .filter((it) => it.row.spike && it.y != null)
    .sort((a, b) => b.y - a.y);
  const sections = [...groupBy(rows, (row) => row.level_number).values()].map((own) => {
    const [first, last] = extent(own.map((row) => row.step));
    return { name: own[0].level, from: first - 0.5, to: last + 0.5 };
  });
  const named = [...groupBy(spikes, (it) => it.x).values()].map(([it]) => it).slice(0, 6);
  figure.legend([...players, spikes.length > 0 && { name: "A spike", shape: "rings" }]);
  const x =
    sections.length > 1
      ? { title: "Waves, by level", ticks: [] }
      : { title: `Waves of ${sections[0].name}`, whole: true };
  curves(figure, {
    x: { ...x, domain: [sections[0].from, sections.at(-1).to] },
    y: { ...COSTS[name], zero: true },
    series: [...players, { shape: "rings", backdrop: true, points: spikes }],
    sections: sections.length > 1 ? sections : [],
    labels: named.map((it) => ({ ...it, text: it.row.worst_spawn ?? `wave ${it.row.wave}` })),
    tip: ({ row }) => [
      `${row.level}, wave ${row.wave}: ${row.player}`,
      ["A spike", row.spike ? `the waves around it cost ${brief(row.baseline)}` : null],
      ["Most harm from", row.worst_spawn && `${row.worst_spawn}, line ${row.worst_line}`],
      ...costLines(row),
    ],
  });
  if (rows.some((row) => row.coverage !== "full"))
    figure.note("Some waves have more in them than is simulated. Point at one to see what.");
};

/** A line for each kind of player, under the heading of each stretch of the game. */
function costBars(figure, rows, group, heading, last) {
  const players = distinct(rows.map((row) => row.player));
  const panel = (name, about = COSTS[name]) => ({
    ...about,
    marks: (row) => withInterval("bar", seriesStyle(players.indexOf(row.player)).colour, ...figureOf(row, name)),
    text: (row) => about.unit.brief(row[name]),
  });
  const alone = players.length === 1;
  figure.legend([INTERVAL_KEY]);
  bars(figure, {
    rows: [...groupBy(rows, group).values()].flat(),
    first: 12 * Math.max(2, players.length),
    group: alone ? undefined : heading,
    label: (row) => (alone ? heading(row) : row.player) + markOf(row.coverage),
    panels: [
      ...(figure.narrow ? [] : [panel("health_lost")]),
      panel("deaths"),
      panel(last.name, { ...COSTS.cleared, ...last }),
    ],
    tip: (row) => [
      `${heading(row)}: ${row.player}`,
      ...(row.finished == null ? [] : estimate("Runs that finish", ...figureOf(row, "finished"))),
      ...costLines(row),
    ],
  });
  figure.noteCoverage(rows);
}

CHARTS.levels = (figure, { tables: { levels } }) => {
  figure.describe(
    "Level by level",
    "Means for one run through each level. To clear it is to get through on one new credit.",
  );
  costBars(
    figure,
    ofDifficulty(figure, levels),
    (row) => row.level_number,
    (row) => row.level,
    { name: "cleared" },
  );
};

CHARTS.difficulties = (figure, { tables: { difficulties } }) => {
  figure.describe(
    "The whole game",
    "Means for one run through each difficulty. To finish is to get through on the game's credits.",
  );
  const name = (row) => row.difficulty;
  costBars(figure, difficulties.rows, name, name, { name: "finished", title: "Runs that finish" });
};
