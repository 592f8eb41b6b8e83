// Before and after an edit.

const BEFORE_AND_AFTER = [
  { name: "Before", shape: "ring", colour: "neither" },
  { name: "After", shape: "dot", colour: "first" },
];

/** Colours a change by its direction, and only if it is sure. */
const changeColour = (changed, change) => (changed ? TEAM_COLOURS[Number(change < 0)] : "neither");

const CHANGE_KEYS = [
  { name: "Surely up", colour: "first" },
  { name: "Surely down", colour: "second" },
  { name: "Not sure", colour: "neither" },
  INTERVAL_KEY,
];

const sureLine = (changed) => ["Surely changed", changed ? "yes" : "no"];

CHARTS.shifts = (figure, answer) => {
  const [points, { shifts }] = [Points.of(answer), answer.tables];
  const [first] = shifts.rows;
  const whose = points.arePairs ? "the first team" : `${first.team} against ${first.opponent}`;
  figure.describe("Before and after", `The win share of ${whose}, in old and new fights that share their luck.`);
  figure.legend([BEFORE_AND_AFTER[0], { ...BEFORE_AND_AFTER[1], colour: "ink" }, ...CHANGE_KEYS]);
  const bySize = (a, b) => b.changed - a.changed || Math.abs(b.shift) - Math.abs(a.shift);
  const rows = points.arePairs || shifts.length > 30 ? shifts.rows.toSorted(bySize) : shifts.rows;
  const levels = {
    title: "Win share",
    weight: 1.3,
    unit: UNITS.share,
    domain: [0, 1],
    reference: 0.5,
    marks: (row) => [
      { shape: "line", colour: "neither", from: row.old_share, value: row.new_share },
      { shape: "ring", colour: "neither", value: row.old_share },
      { shape: "dot", colour: "ink", value: row.new_share },
    ],
    text: figure.narrow ? undefined : (row) => `${percent(row.old_share)} → ${percent(row.new_share)}`,
  };
  const shift = {
    title: "Shift, in points",
    unit: UNITS.points,
    reference: 0,
    marks: (row) => withInterval("bar", changeColour(row.changed, row.shift), ...figureOf(row, "shift")),
    text: (row) => UNITS.points.brief(row.shift) + markOf(row.coverage),
  };
  bars(figure, {
    rows,
    label: (row) => points.name(row.point),
    panels: [levels, shift],
    tip: (row) => [
      points.name(row.point),
      ["Before", UNITS.share.exact(row.old_share)],
      ["After", UNITS.share.exact(row.new_share)],
      ...estimate("Shift", ...figureOf(row, "shift"), UNITS.points),
      sureLine(row.changed),
      [
        "Fights that differ",
        row.fights_changed == null ? null : `${exact(row.fights_changed)} of ${exact(row.fights)}`,
      ],
      coverageLine(row.coverage),
    ],
    choose: points.chooser(figure),
  });
  figure.note("A change is sure only if it stands out among all the figures that were compared.");
  figure.note(shifts.cut);
  figure.noteCoverage(rows);
};

CHARTS.differences = (figure, answer) => {
  const [points, { differences }] = [Points.of(answer), answer.tables];
  figure.describe(
    "What else changed",
    "Each figure of a mean fight. A bar is its change, as a part of the old figure.",
  );
  const point = points.offer(figure, differences);
  const rows = differences.rows.filter(
    (row) => row.point === point && row.measure !== "win_share" && (row.old || row.new),
  );
  if (rows.length === 0) return figure.empty("There are no other figures here.");
  figure.legend(CHANGE_KEYS);
  const owner = (row) => (["ticks", "undecided"].includes(row.measure) ? "The fight" : row.team);
  const name = (row) => (row.measure === "ticks" ? "length" : words(row.measure));
  const parts = (row) => [row.difference, row.low, row.high].map((it) => (row.old ? it / row.old : null));
  bars(figure, {
    rows: [...groupBy(rows, owner).values()].flat(),
    group: owner,
    label: name,
    panels: [
      {
        title: "Change",
        unit: { ...UNITS.share, tick: (it) => signed(it, UNITS.share.tick) },
        reference: 0,
        marks: (row) => withInterval("bar", changeColour(row.changed, row.difference), ...parts(row)),
        text: (row) => [row.old, row.new].map((it) => unitOf(row.unit).brief(it)).join(" → "),
      },
    ],
    tip: (row) => [
      `${owner(row)}: ${name(row)}`,
      ["Before", unitOf(row.unit).exact(row.old)],
      ["After", unitOf(row.unit).exact(row.new)],
      ...estimate("Change", row.difference, row.low, row.high, changeOf(row.unit)),
      sureLine(row.changed),
    ],
  });
};

CHARTS.changes = (figure, { tables: { changes } }) => {
  figure.describe(
    "What was edited",
    "Each difference between the two versions. Those that can tell on these fights come first.",
  );
  listing(
    figure,
    changes.rows.toSorted((a, b) => b.in_fights - a.in_fights),
    [
      ["What", (row) => code(row.path)],
      ["Before", (row) => row.old],
      ["After", (row) => row.new],
      ["Where", (row) => code(placeOf(row) ?? placeOf({ file: row.old_file, line: row.old_line }))],
      [
        "Remark",
        (row) =>
          [row.kind !== "value" && row.kind, !row.in_fights && "not in these fights"].filter(Boolean).join(", ") ||
          null,
      ],
    ],
  );
};

CHARTS.parting = (figure, { tables: { parting } }) => {
  figure.describe(
    "Where the fights part",
    `The first differences between the old and the new fight ${parting.rows[0].fight}.`,
  );
  listing(figure, parting.rows, [
    ["Tick", (row) => `${row.tick} (${UNITS.ticks.exact(row.tick)})`],
    ["Who", (row) => row.entity],
    ["What", (row) => row.field],
    ["Before", (row) => row.old],
    ["After", (row) => row.new],
  ]);
};
