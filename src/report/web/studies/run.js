// The charts of one point's fights: who wins, how long it takes, which moves do it, and what is alive meanwhile.

CHARTS.outcomes = (figure, answer) => {
  const points = Points.of(answer);
  figure.describe("Who wins", "Each outcome's share of all fights. A time-out is never a loss or a draw.");
  const teams = points.all.get(points.offer(figure, answer.tables.summary));
  const [{ fights, draws, timeouts, coverage }] = teams;
  if (fights === 0) return figure.empty("No fight was finished here.");
  const wins = teams.map((row, side) => {
    const share = { value: row.win_rate, low: row.win_low, high: row.win_high };
    return { name: `${row.team} wins`, colour: TEAM_COLOURS[side], count: row.wins, ...share };
  });
  const undecided = [
    ["Draw", draws],
    ["Time-out", timeouts],
  ].filter(([, count]) => count > 0);
  figure.legend([INTERVAL_KEY]);
  bars(figure, {
    rows: [...wins, ...undecided.map(([name, count]) => ({ name, colour: "neither", count, value: count / fights }))],
    label: (it) => it.name,
    panels: [
      {
        title: `Share of ${counted(fights, "fight")}`,
        unit: UNITS.share,
        domain: [0, 1],
        reference: 0.5,
        marks: (it) => withInterval("bar", it.colour, it.value, it.low, it.high),
        text: (it) => percent(it.value) + markOf(coverage),
      },
    ],
    tip: (it) => [
      it.name,
      ...estimate("Share", it.value, it.low, it.high),
      ["Fights", exact(it.count)],
      coverageLine(coverage),
    ],
  });
  figure.noteCoverage(teams);
};

/** What the summary alone says of lengths, for an answer that kept no row for each fight. */
function lengthRanges(figure, points) {
  figure.describe("How long fights last", "The median length, and the range that holds nine fights in ten.");
  const marks = (row) => [
    { shape: "faint", colour: "first", from: row.ticks_p05, value: row.ticks_p95 },
    { shape: "notch", colour: "first", value: row.ticks_p50 },
  ];
  const rows = [...points.all.values()].map(([row]) => row).filter((row) => row.fights > 0);
  bars(figure, {
    rows: points.arePairs ? rows.sort((a, b) => b.ticks_p50 - a.ticks_p50) : rows,
    label: (row) => points.name(row.point),
    panels: [{ title: "Length", unit: UNITS.ticks, marks, text: (row) => UNITS.ticks.brief(row.ticks_p50) }],
    tip: (row) => [
      points.name(row.point),
      ["Median", UNITS.ticks.exact(row.ticks_p50)],
      ["Nine in ten", range(row.ticks_p05, row.ticks_p95, UNITS.ticks.exact)],
    ],
  });
}

CHARTS.lengths = (figure, answer) => {
  const [points, table] = [Points.of(answer), answer.tables.fights_by_length];
  if (!table) return lengthRanges(figure, points);
  figure.describe("How long fights last", "Fights by their length in game time, and by how they ended.");
  const point = points.offer(figure, table);
  const rows = table.rows.filter((row) => row.point === point);
  if (rows.length === 0) return figure.empty("No fight was finished here.");
  const teams = points.teams(point);
  const won = teams.map((team, side) => ({ name: `${team} wins`, count: (row) => row[TEAM_COLOURS[side]] }));
  const endings = [
    ...(teams.length ? won : [{ name: "Somebody wins", count: (row) => row.first + row.second }]),
    { name: "Nobody wins", colour: "neither", count: (row) => row.undecided },
  ]
    .map((it, index) => ({ colour: TEAM_COLOURS[index], ...it }))
    .filter((it) => rows.some(it.count));
  const upTo = (row, index) => endings.slice(0, index).reduce((all, it) => all + it.count(row), 0);
  const [{ width }, last] = [rows[0], rows.at(-1)];
  const series = endings.map(({ colour }, index) => ({
    shape: "columns",
    colour,
    backdrop: index < endings.length - 1,
    points: rows.map((row) => ({
      row,
      width,
      x: row.from + width / 2,
      from: upTo(row, index),
      y: upTo(row, index + 1),
    })),
  }));
  figure.legend(endings);
  curves(figure, {
    x: { title: "Length", unit: UNITS.seconds, domain: [0, last.from + width] },
    y: { title: "Fights", zero: true, whole: true },
    height: 270,
    series,
    tip: ({ row }) => [
      row.open ? `${exact(row.from)} s or longer` : `${exact(row.from)} to ${exact(row.from + width)} s`,
      ...endings.map((it) => [it.name, exact(it.count(row))]),
    ],
  });
  if (last.open) figure.note(`The last column has every fight of ${exact(last.from)} s or longer.`);
};

CHARTS.moves = (figure, answer) => {
  const [points, table] = [Points.of(answer), answer.tables.mean_moves];
  figure.describe("What each move does", "Damage in a mean fight, and the share of a move's blows that were blocked.");
  const point = points.offer(figure, table);
  let teams = points.teams(point);
  if (teams.length === 0) {
    const ranked = answer.tables.ratings ?? answer.tables.summary;
    teams = [
      figure.choose(
        "Fighter",
        distinct(ranked.rows.map((row) => row.team)).map((team) => [team]),
      ),
    ];
  }
  const byDamage = (a, b) => b.damage - a.damage || b.uses - a.uses;
  const ofTeam = (team) => table.rows.filter((row) => row.point === point && row.team === team).sort(byDamage);
  // The list is cut by damage, so that each team keeps its share of it.
  const { shown, more } = figure.firstOf(teams.flatMap(ofTeam).sort(byDamage), 16);
  const rows = teams.flatMap((team) => shown.filter((row) => row.team === team));
  if (rows.length === 0) return figure.empty("No move was used here.");
  const colour = (row) => TEAM_COLOURS[teams.indexOf(row.team)];
  const damage = {
    title: "Damage a fight",
    weight: 1.7,
    marks: (row) => [{ colour: colour(row), value: row.damage }],
    text: (row) => brief(row.damage),
  };
  const blocked = {
    title: "Blocked",
    unit: UNITS.share,
    domain: [0, 1],
    marks: (row) => [{ shape: "faint", colour: colour(row), value: row.blocked }],
    text: (row) => percent(row.blocked, 0),
  };
  bars(figure, {
    rows,
    first: Infinity,
    group: (row) => row.team,
    label: (row) => (row.fighter === row.team ? "" : `${row.fighter} `) + row.move + markOf(row.coverage),
    panels: rows.some((row) => row.blocks) ? [damage, blocked] : [damage],
    tip: (row) => [
      `${row.fighter} ${row.move}`,
      ...["damage", "uses", "hits", "blocks", "kills"].map((name) => [`${capital(name)} a fight`, exact(row[name])]),
      ["Blocked", UNITS.share.exact(row.blocked)],
      ["Written at", placeOf(row)],
      coverageLine(row.coverage),
    ],
  });
  fill(figure.stage, {}, [more]);
  if (!rows.some((row) => row.blocks)) figure.note("None of these blows was blocked.");
  figure.noteCoverage(rows);
};

CHARTS.timeline = (figure, answer) => {
  const [points, table] = [Points.of(answer), answer.tables.timeline];
  figure.describe("The fight over time", "Means over all fights. One that is over stays as it ended.");
  const point = points.offer(figure, table);
  const teams = [
    ...groupBy(
      table.rows.filter((row) => row.point === point),
      (row) => row.team,
    ),
  ];
  const measures = [
    ["survivors", "Fighters left"],
    ["damage", "Damage dealt"],
    ["effects", "Effects alive"],
  ];
  const drawn = measures.filter(([name]) => teams.some(([, rows]) => rows.some((row) => row[name])));
  const room = figure.panels(drawn.length);
  figure.legend(teams.map(([name], side) => ({ name, shape: "line", ...seriesStyle(side) })));
  for (const [name, title] of drawn) {
    const line = (rows) => rows.map((row) => ({ row, x: row.seconds, y: row[name] }));
    curves(figure, {
      ...room,
      height: 280,
      x: { title: "Game time", unit: UNITS.seconds },
      y: { title, zero: true },
      series: teams.map(([, rows], side) => ({ ...seriesStyle(side), dots: false, points: line(rows) })),
      tip: ({ row }) => [
        `${row.team} after ${exact(row.seconds)} s`,
        ...drawn.map(([name, title]) => [title, exact(row[name])]),
        ["Fights still going", UNITS.share.exact(row.going)],
      ],
    });
  }
};

CHARTS.budget = (figure, answer) => {
  const [points, table] = [Points.of(answer), answer.tables.budget];
  figure.describe(
    "Effects alive at once",
    "What pools and a frame budget must hold. The peak grows with the number of fights.",
  );
  const point = points.offer(figure, table);
  const rows = table.rows.filter((row) => row.point === point);
  const limited = rows.some((row) => row.budget != null);
  figure.legend([
    { name: "Mean", colour: "first" },
    { name: "99% of the time", colour: "first", shape: "faint" },
    { name: "Peak", colour: "first", shape: "ring" },
    limited && { name: "Budget", colour: "second", shape: "notch" },
    limited && INTERVAL_KEY,
  ]);
  const alive = {
    title: "Alive at once, and the peak",
    weight: 2,
    whole: true,
    marks: (row) => [
      { shape: "faint", colour: "first", value: row.p99 },
      { colour: "first", value: row.mean },
      { shape: "notch", colour: "second", value: row.budget },
      { shape: "ring", colour: "first", value: row.peak },
    ],
    text: (row) => exact(row.peak),
  };
  const over = {
    title: "Fights over budget",
    unit: UNITS.share,
    domain: [0, 1],
    marks: (row) => withInterval("bar", "second", row.over_share, row.over_low, row.over_high),
    text: (row) => (row.budget == null ? "" : percent(row.over_share)),
  };
  bars(figure, {
    rows,
    label: (row) => words(row.kind),
    panels: limited ? [alive, over] : [alive],
    tip: (row) => [
      words(row.kind),
      ["Mean", exact(row.mean)],
      ["99% of the time at most", exact(row.p99)],
      ["Peak", exact(row.peak)],
      ["Budget", row.budget],
      ...(row.budget == null ? [] : estimate("Fights over it", row.over_share, row.over_low, row.over_high)),
    ],
  });
};
