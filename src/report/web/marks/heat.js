// A map of coloured cells, with the line along which they cross a level.

/** Shades on each side of the middle. Cells of one shade are one path, which keeps 40,000 of them quick. */
const SHADES = 10;

/** Colours for values. With a `middle` they run from one team's colour to the other's, and else from none to one. */
function colourScale([least, most], middle) {
  const zero = middle ?? least;
  const reach = Math.max(most - zero, zero - least) || 1;
  return {
    ends: [middle == null ? zero : zero - reach, zero + reach],
    shades: Array.from({ length: 2 * SHADES + 1 }, (_, index) => index - SHADES).filter(
      (it) => middle != null || it >= 0,
    ),
    shade: (value) => Math.sign(value - zero) * Math.round((SHADES * Math.abs(value - zero)) / reach) + 0,
    colour: (shade) =>
      `color-mix(in oklab, var(--${shade < 0 ? "second" : "first"}) ${(100 * Math.abs(shade)) / SHADES}%, var(--even))`,
  };
}

function rampLegend(figure, colours, lowText, highText) {
  const steps = colours.shades.map((shade) => html("i", { style: `background: ${colours.colour(shade)}` }));
  figure.keys.append(html("span", {}, lowText, html("span", { class: "ramp" }, steps), highText));
}

/** Marching squares between the cells' middles, as a path in which a cell is `width` by `height`. */
function contour(rows, columns, value, level, width, height) {
  const parts = [];
  for (let row = 0; row + 1 < rows; row++) {
    for (let column = 0; column + 1 < columns; column++) {
      const corners = [
        [row, column],
        [row, column + 1],
        [row + 1, column + 1],
        [row + 1, column],
      ];
      const values = corners.map((corner) => value(...corner));
      if (values.some((it) => it == null)) continue;
      const crossings = corners.flatMap(([fromRow, fromColumn], side) => {
        const [from, to, [toRow, toColumn]] = [values[side], values[(side + 1) % 4], corners[(side + 1) % 4]];
        if (from < level === to < level) return [];
        const along = (start, end, size) =>
          (size * (0.5 + start + ((end - start) * (level - from)) / (to - from))).toFixed(1);
        return `${along(fromColumn, toColumn, width)} ${along(fromRow, toRow, height)}`;
      });
      parts.push(...crossings.map((spot, index) => (index % 2 ? "L" : "M") + spot));
    }
  }
  return parts.join("");
}

/** The cells' colours, and where they are large the seams between them. */
function heatShades({ rows, columns, cell, colours }, { width, height }) {
  // Neighbours share the text of an edge, so that rounding opens no gap between them.
  const edges = (labels, size) => Array.from({ length: labels.length + 1 }, (_, index) => (index * size).toFixed(2));
  const [xs, ys, byShade] = [edges(columns, width), edges(rows, height), new Map(colours.shades.map((it) => [it, []]))];
  for (let row = 0; row < rows.length; row++) {
    for (let column = 0; column < columns.length; column++) {
      const value = cell(row, column)?.value;
      if (value == null) continue;
      byShade
        .get(colours.shade(value))
        .push(`M${xs[column]} ${ys[row]}H${xs[column + 1]}V${ys[row + 1]}H${xs[column]}Z`);
    }
  }
  const fills = [...byShade].map(([shade, parts]) =>
    svg("path", { class: "cells", style: `--mark: ${colours.colour(shade)}`, d: parts.join("") }),
  );
  const seams = [...ys.map((y) => `M0 ${y}H${xs.at(-1)}`), ...xs.map((x) => `M${x} 0V${ys.at(-1)}`)];
  return [fills, Math.min(width, height) >= 12 && svg("path", { class: "seams", d: seams.join("") })];
}

/** What a cell with room shows: its figure, its interval on a track from 0 to 1, and its flag. */
function heatFigure({ cell, colours, text, flagged, contoured }, { width, height, ranged }, row, column) {
  const [it, x, y] = [cell(row, column), column * width, row * height];
  if (!it) return null;
  const place = { x: x + width / 2, y: y + height / 2 + (ranged ? 1 : 4), "text-anchor": "middle" };
  if (it.value == null) return svg("text", { class: "quiet", ...place }, NOTHING);
  const shade = colours.shade(it.value);
  const ink = Math.abs(shade) > 0.75 * SHADES ? "on-strong" : "ink";
  // The cell's own colour round the figure keeps a contour from striking it through.
  const style = contoured && `--mark: ${colours.colour(shade)}`;
  const figure = { class: `figure ${ink}`, style, "data-row": row, "data-column": column, ...place };
  const stretch = (from, to) => `M${x + 3.5 + from * (width - 8)} ${place.y + 7}H${x + 4.5 + to * (width - 8)}`;
  return [
    textWidth(text(it)) <= width - 3 && svg("text", figure, text(it)),
    ranged && svg("path", { class: "whisker", style: paint(ink), opacity: 0.2, d: stretch(0, 1) }),
    ranged && svg("path", { class: "line", style: paint(ink), d: stretch(it.low, it.high) }),
    flagged?.(it) && svg("rect", { class: "flagged", x: x + 2, y: y + 2, width: width - 4, height: height - 4 }),
  ];
}

/** The size of a cell, the edges of all together, and how much a cell has room for. */
function heatLayout(figure, { rows, columns, titles, level, contoured, leastCell = 0 }) {
  const left = Math.min(titles ? 120 : Math.min(170, 0.28 * figure.width), widest(rows) + 12);
  const fitting = (figure.width - left - 2) / columns.length;
  const named = widest(columns) + 14;
  const wanted = named <= fitting ? Math.max(64, named) : 56;
  const width = titles ? fitting : Math.max(leastCell, Math.min(wanted, fitting));
  const height = titles ? Math.min(52, Math.min(460, figure.width) / rows.length) : Math.min(width, 40);
  const turned = !titles && widest(columns) > width - 6;
  const top = titles ? 24 : turned ? Math.min(110, widest(columns) + 10) : 20;
  const [right, bottom] = [left + width * columns.length, top + height * rows.length];
  const roomy = width >= 26 && height >= 18;
  const ranged = roomy && height >= 28 && level != null && !contoured;
  return { width, height, left, top, right, bottom, turned, roomy, ranged, scrolls: width > fitting };
}

/** As many labels as have room, beside the rows and along the columns. */
function heatLabels({ rows, columns, titles }, { width, height, left, top, right, bottom, turned }) {
  const thinned = (labels, size, room, fromLast) => {
    const step = roundStep(Math.ceil(room / size), 1, { whole: true });
    return [...labels.entries()].filter(([index]) => (fromLast ? labels.length - 1 - index : index) % step === 0);
  };
  const beside = thinned(rows, height, titles ? 24 : 13, titles).map(([row, label]) => {
    const place = { x: left - 8, y: top + (row + 0.5) * height + 4, "text-anchor": "end" };
    return svg("text", { class: "row-label", ...place }, clip(label, left - 10));
  });
  const along = thinned(columns, width, titles ? widest(columns) + 20 : 13).map(([column, label]) => {
    const x = left + (column + 0.5) * width;
    if (turned) return svg("text", { transform: `translate(${x + 4} ${top - 6}) rotate(-90)` }, clip(label, top - 8));
    const inside = Math.min(x, right - textWidth(label) / 2);
    return svg("text", { x: inside, y: titles ? bottom + 17 : top - 7, "text-anchor": "middle" }, label);
  });
  return { beside, along };
}

/** The labels on blank ground, kept at the edges of the `scroller` while the cells move under them. */
function pinned({ beside, along }, { left, top, right, bottom }, scroller) {
  const part = (width, height, labels) => svg("g", {}, svg("rect", { class: "blank", width, height }), labels);
  const [side, head, corner] = [part(left, bottom, beside), part(right, top, along), part(left, top)];
  scroller.style.scrollPadding = `${top}px 0 0 ${left}px`;
  scroller.addEventListener("scroll", () => {
    const { scrollLeft: x, scrollTop: y } = scroller;
    side.setAttribute("transform", `translate(${x} 0)`);
    head.setAttribute("transform", `translate(0 ${y})`);
    corner.setAttribute("transform", `translate(${x} ${y})`);
  });
  return [side, head, corner];
}

/**
 * `rows` and `columns` are labels, and `cell(row, column)` gives a `value` with its `low` and `high`, or nothing.
 * `text`, `tip`, `choose` and `flagged` are functions of a cell. Values are shares if there is a `level`.
 * A map of two numbers has `titles` for its axes, and if it is `contoured`, the line at the level.
 * A map of names has cells at least `leastCell` wide, and scrolls if it must.
 */
function heat(figure, map) {
  const { rows, columns, cell, titles, level } = map;
  const layout = heatLayout(figure, map);
  const { width, height, left, top, right, bottom } = layout;
  const scroller = layout.scrolls ? figure.stage.appendChild(html("div", { class: "scroller" })) : undefined;
  const plot = figure.plot(Math.floor(right + 2), Math.ceil(bottom + (titles ? 42 : 2)), scroller);

  const lines = (level != null && map.contoured ? ["low", "high", "value"] : []).map((key) => {
    const d = contour(rows.length, columns.length, (row, column) => cell(row, column)?.[key], level, width, height);
    return svg("path", { class: key === "value" ? "contour" : "contour edge", d });
  });
  const figures =
    layout.roomy && rows.map((_, row) => columns.map((_, column) => heatFigure(map, layout, row, column)));
  const labels = heatLabels(map, layout);
  fill(plot, {}, [
    svg("g", { transform: `translate(${left} ${top})` }, heatShades(map, layout), lines, figures),
    scroller ? pinned(labels, layout, scroller) : Object.values(labels),
    titles && heading(0, 13, titles.y, figure.width),
    titles && heading((left + right) / 2, bottom + 37, titles.x, right - left, "middle"),
  ]);
  const flags = plot.querySelector(".flagged") && { name: map.flagName, shape: "flagged" };
  figure.legend([layout.ranged && { name: "95% interval", shape: "line" }, flags]);
  if (!titles && labels.beside.length < rows.length) figure.note("Every pair is drawn, but only some names have room.");

  explore(plot, figure.title, {
    rows: rows.length,
    columns: () => columns.length,
    locate: (x, y) => [Math.floor((y - top) / height), Math.floor((x - left) / width)],
    box: (row, column) => ({ x: left + column * width, y: top + row * height, width, height, rx: 0 }),
    tip: (row, column) =>
      cell(row, column) ? map.tip(cell(row, column)) : [`${rows[row]}, ${columns[column]}`, ["Fights", "none"]],
    choose: map.choose && ((row, column) => cell(row, column) && map.choose(cell(row, column))),
  });
}
