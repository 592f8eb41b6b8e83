// Reads the tables that pack.rs wrote.

class Column {
  #values;

  constructor(about, planes, length) {
    Object.assign(this, about, { planes, length });
  }

  /** Its numbers, or for text its places among the labels. NaN is an empty cell. */
  get values() {
    if (!this.#values) {
      const { planes, length } = this;
      const bytes = new Uint8Array(8 * length);
      for (let plane = 0; plane * length < planes.length; plane++) {
        for (let row = 0; row < length; row++) bytes[8 * row + 7 - plane] = planes[plane * length + row];
      }
      this.#values = new Float64Array(bytes.buffer);
    }
    return this.#values;
  }

  /** A number, text, a flag or null. */
  at(row) {
    const value = this.values[row];
    if (Number.isNaN(value)) return null;
    if (this.kind === "text") return this.labels[value];
    return this.kind === "flag" ? value === 1 : value;
  }
}

/** Where a row keeps its place in the table, which no column's name can collide with. */
const PLACE = Symbol("place");

class Table {
  #rows;

  constructor({ name, derived, cut, rows }, columns) {
    Object.assign(this, { name, derived, cut, length: rows, columns });
  }

  column(name) {
    return this.columns.find((column) => column.name === name);
  }

  /** Each row as an object that reads a cell only when it is asked for. */
  get rows() {
    if (!this.#rows) {
      function Row(place) {
        this[PLACE] = place;
      }
      for (const column of this.columns) {
        const get = function () {
          return column.at(this[PLACE]);
        };
        Object.defineProperty(Row.prototype, column.name, { get, configurable: true });
      }
      this.#rows = Array.from({ length: this.length }, (_, place) => new Row(place));
    }
    return this.#rows;
  }
}

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The page's `command`, `about`, `charts`, `swept` paths, starting `point`, and `tables` by name. */
async function readAnswer() {
  const { shelf, ...answer } = JSON.parse(document.getElementById("data").textContent);
  const read = async (table) => {
    const columns = table.columns.map(
      async ({ bytes, ...about }) => new Column(about, await inflate(bytes), table.rows),
    );
    return [table.name, new Table(table, await Promise.all(columns))];
  };
  return { ...answer, ...shelf, tables: Object.fromEntries(await Promise.all(shelf.tables.map(read))) };
}

/** Items by their key, in the order in which each key first comes. */
function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    if (groups.has(name)) groups.get(name).push(item);
    else groups.set(name, [item]);
  }
  return groups;
}

const distinct = (items) => [...new Set(items)];

/** The least and the greatest of those values that are finite. */
function extent(values) {
  let [least, most] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return least <= most ? [least, most] : [0, 0];
}
