// A table that sorts and filters. Of a long one only the rows in view are elements, and scrolling reaches every row.

const ROW_HEIGHT = 28;
const ROWS_AT_ONCE = 60;
const ROWS_ON_PAPER = 200;
const LETTERS_ACROSS_PAPER = 115;

const alignment = (column) => ({ class: ["text", "flag"].includes(column.kind) && "text" });

const rowOf = (columns, row, attributes) =>
  html(
    "tr",
    attributes,
    columns.map((column) => html("td", alignment(column), cellText(column, row))),
  );

class Sheet {
  #sorted = {};
  #from;

  constructor(table) {
    this.table = table;
    this.all = Array.from({ length: table.length }, (_, row) => row);
    this.headings = table.columns.map((column) => {
      const label = [html("span", {}, column.name), " ", html("small", {}, column.unit)];
      const button = html("button", { type: "button", title: column.meaning, onclick: () => this.sort(column) }, label);
      return html("th", { scope: "col", ...alignment(column) }, button);
    });
    const example = table.columns.find((it) => it.unit === "share");
    const placeholder = `Filter by any word${example ? `, or as in ${example.name}>60%` : ""}`;
    this.filter = html("input", {
      type: "search",
      placeholder,
      "aria-label": `Filter ${table.name}`,
      oninput: () => this.sift(),
    });
    this.count = html("output");
    const save = () => download(`${table.name}.csv`, csvOf(table.columns, this.rows), "text/csv");
    const tools = [this.filter, this.count, html("button", { type: "button", onclick: save }, "Save as CSV")];
    this.body = html("tbody");
    this.grid = html(
      "table",
      { "aria-label": table.name },
      html("thead", {}, html("tr", {}, this.headings)),
      this.body,
    );
    const region = { class: "sheet", tabindex: 0, role: "region", "aria-label": table.name };
    this.scroller = html("div", { ...region, onscroll: () => this.show() }, this.grid);
    this.paper = html("div", { class: "on-paper" });
    const cut = table.cut && html("p", { class: "aside" }, table.cut);
    this.node = html("div", {}, cut, html("div", { class: "sheet-tools" }, tools), this.scroller, this.paper);
    this.sift();
  }

  sort(column) {
    const direction = this.#sorted.column === column ? -this.#sorted.direction : 1;
    this.#sorted = { column, direction };
    sortRows(this.all, column, direction);
    this.headings.forEach((heading, index) => {
      heading.ariaSort = this.table.columns[index] !== column ? null : direction > 0 ? "ascending" : "descending";
    });
    this.sift();
  }

  sift() {
    const typed = this.filter.value.toLowerCase().replace(/\s*([<>!]?=|[<>])\s*/g, "$1");
    const tests = (typed.match(/(?:[^\s"]|"[^"]*"?)+/g) ?? []).map((term) =>
      testOf(this.table, term.replaceAll('"', "")),
    );
    this.rows = this.all.filter((row) => tests.every((test) => test(row)));
    const all = counted(this.table.length, "row");
    this.count.textContent = this.rows.length < this.table.length ? `${exact(this.rows.length)} of ${all}` : all;
    this.grid.ariaRowCount = this.rows.length + 1;
    this.scroller.scrollTop = 0;
    this.#from = undefined;
    this.show();
  }

  show() {
    const third = ROWS_AT_ONCE / 3;
    const from = Math.max(0, Math.floor(this.scroller.scrollTop / ROW_HEIGHT / third - 1) * third);
    if (from === this.#from) return;
    // Columns may grow with the rows that come into view, but must not jump back and forth.
    if (this.#from != null) this.headings.forEach((heading) => (heading.style.minWidth = `${heading.offsetWidth}px`));
    this.#from = from;
    const shown = this.rows.slice(from, from + ROWS_AT_ONCE);
    const gap = (rows) =>
      html("tr", { class: "gap", "aria-hidden": true }, html("td", { style: `height: ${rows * ROW_HEIGHT}px` }));
    const rows = shown.map((row, index) => rowOf(this.table.columns, row, { "aria-rowindex": from + index + 2 }));
    this.body.replaceChildren(gap(from), ...rows, gap(Math.max(0, this.rows.length - from - shown.length)));
  }

  /** Paper does not scroll, so the columns are dealt into several tables, which each start with the row's number. */
  setOnPaper(onPaper) {
    this.paper.replaceChildren();
    if (!onPaper) return;
    const [rows, blocks] = [this.rows.slice(0, ROWS_ON_PAPER), []];
    let room = 0;
    for (const column of this.table.columns) {
      const letters =
        3 + Math.min(70, Math.max(column.name.length, ...rows.map((row) => cellText(column, row).length)));
      if (letters > room) [room] = [LETTERS_ACROSS_PAPER, blocks.push([])];
      room -= letters;
      blocks.at(-1).push(column);
    }
    for (const columns of blocks) {
      const head = html(
        "tr",
        {},
        html("th"),
        columns.map((it) => html("th", alignment(it), it.name)),
      );
      const body = rows.map((row) => rowOf(columns, row));
      body.forEach((line, index) => line.prepend(html("th", {}, String(index + 1))));
      this.paper.append(html("table", {}, html("thead", {}, head), html("tbody", {}, body)));
    }
    const cut = `These are the first ${ROWS_ON_PAPER} rows. Sort or filter the table to print others.`;
    if (rows.length < this.rows.length) this.paper.append(html("p", { class: "aside" }, cut));
  }
}

/** A fold that makes its table when it is first opened. The table is then added to `sheets`. */
function foldedSheet(table, open, sheets) {
  const size = `${counted(table.length, "row")}, ${counted(table.columns.length, "column")}`;
  const summary = html("summary", {}, html("strong", {}, table.name), " ", html("span", {}, size));
  const fold = html("details", { id: `table-${table.name}`, open: open && "" }, summary);
  const make = () => {
    sheets.push(new Sheet(table));
    fold.append(sheets.at(-1).node);
  };
  if (open) make();
  else fold.addEventListener("toggle", make, { once: true });
  return fold;
}
