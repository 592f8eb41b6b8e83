// Figures as text.

const TICKS_PER_SECOND = 200;
const NOTHING = "–";

const sixDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const noFraction = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** In full, for a tip or a table. */
const exact = (value) => (value == null ? NOTHING : (Math.abs(value) < 1e5 ? sixDigits : noFraction).format(value + 0));

/** Shortly, for a label. */
const brief = (value) =>
  value == null ? NOTHING : (Math.abs(value) < 100 ? threeDigits : noFraction).format(value + 0);

/** Only none and all are shown as 0 and 100. */
function percent(share, places = 1) {
  if (share == null) return NOTHING;
  const step = 10 ** -places;
  if (share > 0 && 100 * share < step / 2) return `<${step.toFixed(places)}%`;
  if (share < 1 && 100 * share >= 100 - step / 2) return `>${(100 - step).toFixed(places)}%`;
  return `${(100 * share).toFixed(places)}%`;
}

const signed = (value, show = brief) => (value > 0 ? "+" : "") + show(value);

const counted = (count, noun) => `${exact(count)} ${noun}${count === 1 ? "" : "s"}`;

/** How a kind of quantity is shown: on an axis, as a label, and in a tip. `per` of it make one that is shown. */
const UNITS = {
  plain: { per: 1, tick: exact, brief, exact },
  share: { per: 0.01, tick: (it) => `${exact(100 * it)}%`, brief: percent, exact: (it) => percent(it, 2) },
  points: {
    per: 0.01,
    tick: (it) => signed(100 * it, exact),
    brief: (it) => (it == null ? NOTHING : signed(100 * it, (points) => points.toFixed(1))),
    exact: (it) => (it == null ? NOTHING : `${signed(100 * it, (points) => points.toFixed(2))} points`),
  },
  seconds: inSeconds(1),
  ticks: inSeconds(TICKS_PER_SECOND),
};

function inSeconds(per) {
  const show = (digits) => (value) => (value == null ? NOTHING : `${digits(value / per)} s`);
  return { per, tick: show(exact), brief: show(brief), exact: show(exact) };
}

/** How to show a change in a quantity whose `unit` is this. */
function changeOf(unit) {
  const { per, ...shows } = unitOf(unit);
  const withSign = Object.entries(shows).map(([name, show]) => [name, (value) => signed(value, show)]);
  return unit === "share" ? UNITS.points : { per, ...Object.fromEntries(withSign) };
}

/** How to show a column whose `unit` is this. */
const unitOf = (unit) => (Object.hasOwn(UNITS, unit) ? UNITS[unit] : UNITS.plain);

function range(low, high, show) {
  if (low == null) return high == null ? null : `at most ${show(high)}`;
  return high == null ? `at least ${show(low)}` : `${show(low)} to ${show(high)}`;
}

/** A tip's lines for an estimate and its interval. */
const estimate = (label, value, low, high, unit = UNITS.share) => [
  [label, unit.exact(value)],
  ["95% interval", range(low, high, unit.exact)?.replace(" points to", " to")],
];

/** A row's estimate whose interval is in the columns `NAME_low` and `NAME_high`. */
const figureOf = (row, name) => [row[name], row[`${name}_low`], row[`${name}_high`]];

/** A column's name as words. */
const words = (name) => name.replaceAll("_", " ");

const placeOf = ({ file, line }) => (file == null ? null : line == null ? file : `${file}:${line}`);

/** What follows a name or a figure that rests on something not simulated, as in the terminal. */
const markOf = (coverage) => ({ partial: "~", none: "?" })[coverage] ?? "";

const coverageLine = (coverage) => ["Simulated", { partial: "only partly", none: "its damage may not be" }[coverage]];

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
