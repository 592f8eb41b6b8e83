// Everyone against everyone. Computer fighters and players at the keys are rated apart, each as a division.

/** The narrowest cell that has room for a name beside it. */
const NAMED_CELL = 14;
const DIVISIONS = { computer: "Computer fighters", keys: "Players at the keys" };

const fighterName = (rating) => rating.team + markOf(rating.own_coverage);

const pairKey = (row) => `${row.team}\0${row.opponent}`;

const winShare = (row) => [row.win_share, row.share_low, row.share_high];

/** Each division's fighters, the best rated first. The larger division comes first. */
function divisionsOf(ratings) {
  const place = (row) => row.division_rank ?? ratings.length;
  const divisions = groupBy(
    ratings.rows.toSorted((a, b) => place(a) - place(b)),
    (row) => row.division,
  );
  return new Map([...divisions].sort((a, b) => b[1].length - a[1].length));
}

/** The heat map of some `fighters`' win shares against some `opponents`. */
function pairMap(figure, answer, fighters, opponents) {
  const [points, { summary, counters }] = [Points.of(answer), answer.tables];
  const [down, across] = [fighters, opponents].map((rows) => new Map(rows.map((row, place) => [row.team, place])));
  const grid = fighters.map(() => []);
  for (const row of summary.rows) {
    if (!down.has(row.team) || !across.has(row.opponent)) continue;
    grid[down.get(row.team)][across.get(row.opponent)] = {
      row,
      value: row.win_share,
      low: row.share_low,
      high: row.share_high,
    };
  }
  const predicted = new Map(counters?.rows.map((row) => [pairKey(row), row.predicted]));
  const crowded = (0.72 * figure.width) / opponents.length < NAMED_CELL;
  const sizes = [
    [0, "Everyone in view"],
    [NAMED_CELL, "Every name, scrolling"],
  ];
  const [colours, choose] = [colourScale([0, 1], 0.5), points.chooser(figure)];
  rampLegend(figure, colours, "The row loses", "wins");
  heat(figure, {
    rows: fighters.map(fighterName),
    columns: opponents.map(fighterName),
    leastCell: crowded ? figure.choose("Size", sizes) : 0,
    cell: (row, column) => grid[row][column],
    colours,
    level: 0.5,
    text: (it) => percent(it.value, 0).replace("%", ""),
    flagged: ({ row }) => predicted.has(pairKey(row)),
    flagName: "A counter",
    tip: ({ row }) => {
      const expected = predicted.get(pairKey(row));
      return [...points.tip(row), expected != null && ["The ratings predict", UNITS.share.exact(expected)]];
    },
    choose: choose && (({ row }) => choose(row)),
  });
  figure.note(summary.cut);
  figure.noteCoverage([...fighters, ...opponents], "own_coverage");
}

CHARTS.matchups = (figure, answer) => {
  figure.describe("Match-ups", "The row's win share against the column, in percent. The best rated come first.");
  const divisions = divisionsOf(answer.tables.ratings);
  const apart = [...divisions].filter(([, rows]) => divisions.size > 1 && rows.length > 1);
  const division = figure.choose("Among", [...apart.map(([name]) => [name, DIVISIONS[name]]), ["all", "Everyone"]]);
  const fighters = divisions.get(division) ?? [...divisions.values()].flat();
  pairMap(figure, answer, fighters, fighters);
};

CHARTS.heroes = (figure, answer) => {
  figure.describe(
    "Heroes against enemies",
    "The win share of a player at the keys against each computer fighter, in percent.",
  );
  const divisions = divisionsOf(answer.tables.ratings);
  pairMap(figure, answer, divisions.get("keys"), divisions.get("computer"));
};

CHARTS.ratings = (figure, { tables: { ratings } }) => {
  const divisions = divisionsOf(ratings);
  const rated = ratings.rows.some((row) => row.rating != null);
  const rank = (row) => (rated ? row.division_rank : row.rank);
  const colour = (above) => TEAM_COLOURS[Number(!above)];
  const share = {
    title: "Mean win share",
    unit: UNITS.share,
    domain: [0, 1],
    reference: 0.5,
    marks: (row) => withInterval("dot", colour(row.win_share >= 0.5), ...winShare(row)),
    text: (row) => (row.rank == null ? "no rank" : percent(row.win_share) + markOf(row.coverage)),
  };
  const rating = {
    title: "Rating",
    weight: 2,
    unit: changeOf("Elo points"),
    reference: 0,
    marks: (row) => withInterval("dot", colour(row.rating >= 0), ...figureOf(row, "rating")),
    text: (row) => (row.rating == null ? "no rank" : signed(Math.round(row.rating)) + markOf(row.coverage)),
  };
  const pick = {
    title: figure.narrow ? "Best mix" : "Part in the best mix of picks",
    unit: UNITS.share,
    domain: [0, 1],
    marks: (row) => (row.pick_high > 0 ? withInterval("bar", "third", ...figureOf(row, "pick")) : []),
    text: (row) => (row.never_worth ? "never" : percent(row.pick, 0)),
  };
  const odds = "A rating 400 points higher means odds of 10 to 1. The best mix is the one that no single pick beats.";
  figure.describe("Ranking", rated ? odds : "Each fighter's mean win share against the others that have a rank.");
  figure.legend([INTERVAL_KEY]);
  const rows = rated ? [...divisions.values()].flat() : ratings.rows;
  bars(figure, {
    rows,
    group: rated && divisions.size > 1 ? (row) => DIVISIONS[row.division] : undefined,
    label: (row) => `${rank(row) ?? NOTHING}  ${fighterName(row)}`,
    panels: rated ? [rating, pick] : [share],
    tip: (row) => [
      row.team,
      ...(row.rating == null
        ? []
        : estimate("Rating", ...figureOf(row, "rating"), { exact: (it) => signed(Math.round(it)) })),
      ...estimate("Mean win share", ...winShare(row)),
      row.pick != null && [
        "Part in the best mix",
        `${percent(row.pick)} (${range(row.pick_low, row.pick_high, percent)})`,
      ],
      ["Outclassed by", row.outclassed_by],
      ["Best against", row.best_against],
      ["Worst against", row.worst_against],
      ["Undecided", row.undecided ? UNITS.share.exact(row.undecided) : null],
      ["Cost", row.cost && exact(row.cost)],
      coverageLine(row.own_coverage),
    ],
  });
  figure.noteCoverage(rows);
  figure.noteCoverage(rows, "own_coverage");
};

/** Win shares of chosen pairs, a line for each. */
function pairBars(figure, rows, more) {
  const marks = (row) =>
    [
      row.predicted != null && { shape: "line", colour: "neither", from: row.predicted, value: row.win_share },
      { shape: "ring", colour: "neither", value: row.predicted },
      ...withInterval("dot", "first", ...winShare(row)),
    ].filter(Boolean);
  const text = (row) => percent(row.win_share) + markOf(row.coverage);
  bars(figure, {
    rows,
    label: (row) => `${row.team} against ${row.opponent}`,
    panels: [{ title: "Win share", unit: UNITS.share, domain: [0, 1], reference: 0.5, marks, text }],
    tip: (row) => [
      `${row.team} against ${row.opponent}`,
      ...estimate("Win share", ...winShare(row)),
      row.predicted != null && ["The ratings predict", UNITS.share.exact(row.predicted)],
      coverageLine(row.coverage),
    ],
    ...more,
  });
  figure.noteCoverage(rows);
}

CHARTS.counters = (figure, { tables: { counters } }) => {
  figure.describe("Counters", "Match-ups that go clearly better than the two ratings predict.");
  figure.legend([
    { name: "Predicted", shape: "ring", colour: "neither" },
    { name: "Played", shape: "dot", colour: "first" },
    INTERVAL_KEY,
  ]);
  pairBars(figure, counters.rows, { first: 10 });
};

CHARTS.cycles = (figure, { tables: { cycles } }) => {
  figure.describe("Cycles", "Rock, paper, scissors: each beats the next, and the last beats the first.");
  figure.legend([INTERVAL_KEY]);
  const links = [...groupBy(cycles.rows, (row) => row.cycle).values()];
  const names = new Map(links.map((rows) => [rows[0].cycle, [...rows, rows[0]].map((row) => row.team).join(" → ")]));
  pairBars(figure, cycles.rows, { group: (row) => names.get(row.cycle), first: links.slice(0, 3).flat().length });
};
