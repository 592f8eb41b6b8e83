// A short list in words, where a chart would add nothing.

/** `columns` are pairs of a heading and a function from a row to its cell. One that is empty throughout is left out. */
function listing(figure, rows, columns) {
  const { shown, more } = figure.firstOf(rows, 16);
  const used = columns.filter(([, cell]) => shown.some((row) => cell(row) != null));
  const head = html(
    "tr",
    {},
    used.map(([heading]) => html("th", { scope: "col" }, heading)),
  );
  const line = (row) =>
    html(
      "tr",
      {},
      used.map(([heading, cell]) => html("td", { "data-heading": heading }, cell(row))),
    );
  const table = html("table", { class: "listing-table" }, html("thead", {}, head), html("tbody", {}, shown.map(line)));
  fill(figure.stage, {}, [table, more]);
}

const code = (text) => (text == null ? null : html("code", {}, text));
