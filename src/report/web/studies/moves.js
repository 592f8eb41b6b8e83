// Frame data, and guns.

const PHASES = [
  { name: "Start-up", column: "startup", colour: "first", shape: "faint" },
  { name: "Active", column: "active", colour: "second", shape: "bar" },
  { name: "Recovery", column: "recovery", colour: "neither", shape: "faint" },
];

const moveLines = (row) => [
  ["Remarks", row.remarks],
  ["Not simulated", row.not_simulated],
  ["At", placeOf(row)],
];

CHARTS.frames = (figure, { tables: { moves } }) => {
  const byFighter = groupBy(
    moves.rows.filter((row) => row.max_range == null),
    (row) => row.fighter,
  );
  const fighters = [...byFighter.keys()].map((name) => [name]);
  const few = moves.length <= 40 && distinct(moves.rows.map((row) => row.frame_rate)).length === 1;
  const chosen = figure.choose("Fighter", few && fighters.length > 1 ? [[null, "Everyone"], ...fighters] : fighters);
  const rows = chosen == null ? [...byFighter.values()].flat() : byFighter.get(chosen);
  const rate = rows[0].frame_rate;
  const [time, unit] = [(row, name) => row[rate ? `${name}_frames` : name], rate ? "frames" : "ticks"];
  const advantage = "Advantage is how much sooner than the defender the attacker can act.";
  figure.describe("Frame data", `Times are ${unit}, ${exact(rate ?? TICKS_PER_SECOND)} a second. ${advantage}`);

  const phases = (row) => {
    if (row.startup == null) return [{ ...PHASES[2], value: rate ? (row.total * rate) / TICKS_PER_SECOND : row.total }];
    let end = 0;
    return PHASES.map((phase) => ({ ...phase, from: end, value: (end += time(row, phase.column) ?? 0) }));
  };
  const gain = (row, name) => signed(time(row, name), exact);
  const blocks = rows.some((row) => row.on_block != null);
  figure.legend([
    ...PHASES,
    { name: "On hit", shape: "dot", colour: "third" },
    blocks && { name: "On block", shape: "ring" },
  ]);
  const timing = {
    title: `Timing, in ${unit}`,
    weight: 2.2,
    whole: true,
    marks: phases,
    text: figure.narrow ? undefined : (row) => PHASES.map((phase) => exact(time(row, phase.column))).join(" / "),
  };
  const damage = {
    title: "Damage",
    whole: true,
    marks: (row) => [{ colour: "first", value: row.damage }],
    text: (row) => exact(row.damage),
  };
  const lead = {
    title: "Advantage",
    weight: 1.6,
    whole: true,
    reference: 0,
    marks: (row) => [
      { shape: "dot", colour: "third", value: row.knockdown ? null : time(row, "on_hit") },
      { shape: "ring", colour: "ink", value: time(row, "on_block") },
    ],
    text: figure.narrow
      ? undefined
      : (row) => `${row.knockdown ? "KD" : gain(row, "on_hit")} / ${gain(row, "on_block")}`,
  };
  bars(figure, {
    rows,
    first: 40,
    group: (row) => (row.against === row.fighter ? row.fighter : `${row.fighter} against ${row.against}`),
    label: (row) => row.move + markOf(row.coverage),
    panels: figure.narrow ? [timing, lead] : [timing, damage, lead],
    tip: (row) => [
      `${row.fighter} ${row.move}`,
      ...PHASES.map((phase) => [phase.name, time(row, phase.column)]),
      ["In all", row.total == null ? null : `${row.total} ticks`],
      ["Damage", row.damage],
      ["Reach", row.reach],
      ["Knocks down", row.knockdown ? "yes" : null],
      ["On hit", gain(row, "on_hit")],
      ["On block", gain(row, "on_block")],
      ["Blocked", row.block_rate ? UNITS.share.exact(row.block_rate) : null],
      ["Chip", row.chip || null],
      ...moveLines(row),
    ],
  });
  if (rows.some((row) => row.knockdown)) figure.note("A hit that knocks down (KD) has no dot.");
  if (rows.some((row) => row.startup == null)) figure.note("A move that never strikes is one grey bar.");
  figure.noteCoverage(rows);
};

CHARTS.guns = (figure, { tables: { moves } }) => {
  const target = moves.rows.every((row) => row.against === row.fighter)
    ? "another of its owner's kind"
    : moves.rows[0].against;
  figure.describe("Guns", `Each weapon is fired alone at ${target}, from the end of its range.`);
  const time = (row) => row.seconds_to_kill ?? Infinity;
  const rows = moves.rows.filter((row) => row.max_range != null).sort((a, b) => time(a) - time(b) || 0);
  const panel = (title, name, more) => {
    return { title, marks: (row) => [{ colour: "first", value: row[name] }], text: (row) => brief(row[name]), ...more };
  };
  const kill = panel("Seconds to kill", "seconds_to_kill", { weight: 1.5 });
  const reach = panel("Range, in cells", "max_range", {
    marks: (row) => [{ shape: "faint", colour: "first", from: row.min_range, value: row.max_range }],
  });
  bars(figure, {
    rows,
    label: (row) => `${row.fighter} ${row.move}${markOf(row.coverage)}`,
    panels: figure.narrow ? [kill, reach] : [kill, panel("First shot's damage", "shot_damage"), reach],
    tip: (row) => [
      `${row.fighter} ${row.move} at ${row.against}`,
      ["Time to kill", UNITS.seconds.exact(row.seconds_to_kill)],
      ["Shots to kill", exact(row.shots_to_kill)],
      ["First shot's damage", exact(row.shot_damage)],
      ["Range", range(row.min_range, row.max_range, exact)],
      ["Burst", row.burst],
      ["Reload, in frames", exact(row.reload)],
      ...moveLines(row),
    ],
  });
  figure.noteCoverage(rows);
};
