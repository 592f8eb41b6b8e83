// A table's cells as text, and how its rows are filtered, sorted and saved.

/** Numbers that name something, and so have no thousands' separator. */
const IDENTIFIERS = /(^|_)(point|line|fight)$/;
const GAME_UNITS = ["the game's", "factor"];

const collator = new Intl.Collator("en", { numeric: true });

function cellText(column, row) {
  const value = column.at(row);
  if (typeof value !== "number") return String(value ?? "");
  if (column.unit === "share") return percent(value, 2);
  const asWritten = GAME_UNITS.includes(column.unit) || IDENTIFIERS.test(column.name);
  return asWritten ? String(Number(value.toPrecision(12))) : aligned(column, value);
}

/** With as many decimal places as the rest of its column, unless those would hide it. */
function aligned(column, value) {
  if (!column.format) {
    const largest = column.values.reduce((most, it) => (Math.abs(it) > most ? Math.abs(it) : most), 0);
    const most = Math.max(0, Math.min(4, 4 - Math.floor(Math.log10(largest))));
    const hasFraction = (it) => Math.abs(it - Math.round(it)) > 1e-6 * Math.abs(it);
    const suffice = (places) => !column.values.some((it) => hasFraction(it * 10 ** places));
    const places = column.kind === "whole" ? 0 : ([0, 1, 2, 3].find((it) => it < most && suffice(it)) ?? most);
    column.format = new Intl.NumberFormat("en", { minimumFractionDigits: places, maximumFractionDigits: places });
  }
  const text = column.format.format(value);
  return value !== 0 && Number(text) === 0 ? brief(value) : text;
}

/** A cell as it is compared and saved: without the digits that packing made up. */
function cellValue(column, row) {
  const value = column.at(row);
  return column.rounded && value != null ? Number(value.toPrecision(6)) : value;
}

const COMPARISONS = {
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** The test for one term of a filter: `COLUMN>NUMBER`, `COLUMN=TEXT` and the like, or text that any cell may hold. */
function testOf(table, term) {
  const [, name, sign, given] = term.match(/^(.+?)(<=|>=|!=|<|>|=)(.*)$/) ?? [];
  const column = table.columns.find((it) => it.name.toLowerCase() === name);
  if (column && given === "") return () => true;
  if (column) {
    const numeric = ["whole", "real"].includes(column.kind);
    const wanted = numeric ? Number(given.replaceAll(",", "").replace(/%$/, "e-2")) : given;
    const read = numeric ? (row) => cellValue(column, row) : (row) => cellText(column, row).toLowerCase();
    return (row) => column.at(row) != null && COMPARISONS[sign](read(row), wanted);
  }
  const texts = table.columns.filter((it) => it.kind === "text");
  const matches = texts.map((it) => it.labels.map((label) => label.toLowerCase().includes(term)));
  const numbers = Number.isNaN(Number(term)) ? [] : table.columns.filter((it) => it.kind !== "text");
  return (row) =>
    texts.some((it, index) => matches[index][it.values[row]]) || numbers.some((it) => it.values[row] === Number(term));
}

/** Empty cells come last in either direction. */
function sortRows(rows, column, direction) {
  const byName = column.labels
    .map((_, place) => place)
    .sort((a, b) => collator.compare(column.labels[a], column.labels[b]));
  const ranks = [];
  byName.forEach((place, rank) => (ranks[place] = rank));
  const keys = column.kind === "text" ? column.values.map((place) => ranks[place]) : column.values;
  rows.sort((a, b) => Number.isNaN(keys[a]) - Number.isNaN(keys[b]) || direction * (keys[a] - keys[b]) || 0);
}

/** Text gets a `'` wherever a spreadsheet could take it for the start of a formula, as in `output/inert.rs`. */
function csvOf(columns, rows) {
  const guarded = (text) => (Number.isFinite(+text) ? text : text.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'"));
  const field = (value) => (typeof value === "string" ? `"${guarded(value).replaceAll('"', '""')}"` : (value ?? ""));
  const lines = [columns.map((it) => it.name), ...rows.map((row) => columns.map((it) => cellValue(it, row)))];
  return `\ufeff${lines.map((line) => `${line.map(field).join(",")}\n`).join("")}`;
}
