// Everyone against everyone.

/** The narrowest cell that has room for a name beside it. */
const NAMED_CELL = 14;

const fighterName = (rating) => rating.team + markOf(rating.own_coverage);

CHARTS.matchups = (figure, answer) => {
  const [points, { summary, ratings }] = [Points.of(answer), answer.tables];
  const places = new Map(ratings.rows.map((row, place) => [row.team, place]));
  const grid = ratings.rows.map(() => []);
  for (const row of summary.rows) {
    const cell = { row, value: row.win_share, low: row.share_low, high: row.share_high };
    grid[places.get(row.team)][places.get(row.opponent)] = cell;
  }
  const choose = answer.charts.length > 1 ? ({ row }) => points.choose(row.point) : undefined;
  const click = choose ? " Click a pair to see its fights below." : "";
  figure.describe("Match-ups", `The row's win share against the column, in percent. The strongest come first.${click}`);
  const crowded = (0.72 * figure.width) / grid.length < NAMED_CELL;
  const sizes = [[0, "Everyone in view"], [NAMED_CELL, "Every name, scrolling"]];
  const colours = colourScale([0, 1], 0.5);
  rampLegend(figure, colours, "The row loses", "wins");
  const names = ratings.rows.map(fighterName);
  heat(figure, {
    rows: names,
    columns: names,
    leastCell: crowded ? figure.choose("Size", sizes) : 0,
    cell: (row, column) => grid[row][column],
    colours,
    level: 0.5,
    text: (it) => percent(it.value, 0).replace("%", ""),
    tip: ({ row }) => points.tip(row),
    choose,
  });
  figure.note(summary.cut);
  figure.noteCoverage(ratings.rows, "own_coverage");
};

CHARTS.ratings = (figure, { tables: { ratings } }) => {
  figure.describe("Ranking", "Each fighter's mean win share against the others that have a rank.");
  figure.legend([INTERVAL_KEY]);
  const colour = (row) => TEAM_COLOURS[Number(row.win_share < 0.5)];
  bars(figure, {
    rows: ratings.rows,
    label: (row) => `${row.rank ?? NOTHING}  ${fighterName(row)}`,
    panels: [{
      title: "Mean win share",
      unit: UNITS.share,
      domain: [0, 1],
      reference: 0.5,
      marks: (row) => withInterval("dot", colour(row), row.win_share, row.share_low, row.share_high),
      text: (row) => (row.rank == null ? "no rank" : percent(row.win_share) + markOf(row.coverage)),
    }],
    tip: (row) => [
      row.team,
      ...estimate("Mean win share", row.win_share, row.share_low, row.share_high),
      ["Best against", row.best_against],
      ["Worst against", row.worst_against],
      ["Undecided", row.undecided ? UNITS.share.exact(row.undecided) : null],
      ["Cost", row.cost && exact(row.cost)],
      coverageLine(row.own_coverage),
    ],
  });
  figure.noteCoverage(ratings.rows);
  figure.noteCoverage(ratings.rows, "own_coverage");
};
