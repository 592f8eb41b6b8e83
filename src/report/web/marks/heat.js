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

/** The marks inside the cells: their colours, and where there is room their figures and intervals. */
function heatCells({ rows, columns, cell, colours, text, level, flagged, contoured }, width, height) {
  const [byShade, figures, outlines] = [new Map(), [], []];
  const roomy = width >= 26 && height >= 18 && rows.length * columns.length <= 2500;
  const [w, h] = [width, height].map((it) => it.toFixed(3));
  for (let row = 0; row < rows.length; row++) {
    for (let column = 0; column < columns.length; column++) {
      const [it, x, y] = [cell(row, column), column * width, row * height];
      if (!it) continue;
      const middle = { x: x + width / 2, y: y + height / 2 + 4, "text-anchor": "middle" };
      if (it.value == null) {
        if (roomy) figures.push(svg("text", { class: "quiet", ...middle }, NOTHING));
        continue;
      }
      const shade = colours.shade(it.value);
      if (!byShade.has(shade)) byShade.set(shade, []);
      byShade.get(shade).push(`M${x.toFixed(2)} ${y.toFixed(2)}h${w}v${h}h-${w}z`);
      if (roomy && flagged?.(it)) outlines.push(`M${x + 2} ${y + 2}h${width - 4}v${height - 4}h${4 - width}z`);
      if (!roomy || textWidth(text(it)) > width - 3) continue;
      const strong = Math.abs(shade) > 0.75 * SHADES;
      const ranged = height >= 28 && it.low != null && level != null && !contoured;
      const place = { "data-row": row, "data-column": column, ...middle, y: middle.y - (ranged ? 3 : 0) };
      const behind = contoured && `--mark: ${colours.colour(shade)}`;
      figures.push(svg("text", { class: strong ? "figure on-strong" : "figure", style: behind, ...place }, text(it)));
      if (!ranged) continue;
      const [style, base] = [paint(strong ? "on-strong" : "ink"), y + height / 2 + 8];
      const along = (share) => x + 4 + share * (width - 8);
      figures.push(svg("path", { class: "whisker", style, opacity: 0.2, d: `M${along(0)} ${base}H${along(1)}` }));
      figures.push(svg("path", { class: "line", style, d: `M${along(it.low) - 0.5} ${base}H${along(it.high) + 0.5}` }));
    }
  }
  const fills = [...byShade].map(([shade, parts]) =>
    svg("path", { class: "cells", "data-shade": shade, style: `--mark: ${colours.colour(shade)}`, d: parts.join("") }),
  );
  const across = rows.map((_, row) => `M0 ${row * height}h${columns.length * width}`);
  const upright = columns.map((_, column) => `M${column * width} 0v${rows.length * height}`);
  const seams = Math.min(width, height) >= 12 && svg("path", { class: "seams", d: [...across, ...upright].join("") });
  const flags = outlines.length > 0 && svg("path", { class: "flagged", d: outlines.join("") });
  return { under: [fills, seams], over: [figures, flags], ranged: figures.some((it) => it.tagName === "path"), flags };
}

/**
 * `rows` and `columns` are labels, and `cell(row, column)` gives a `value` with its `low` and `high`, or nothing.
 * `text`, `tip`, `choose` and `flagged` are functions of a cell. Values are shares if there is a `level`.
 * A map of two numbers has `titles` for its axes, and if `contoured` the line at the level. A map of names has cells at least
 * `leastCell` wide, and scrolls if it must.
 */
function heat(figure, map) {
  const { rows, columns, cell, titles, level, leastCell = 0 } = map;
  const left = Math.min(titles ? 120 : Math.min(170, 0.28 * figure.width), widest(rows) + 12);
  const fitting = (figure.width - left - 2) / columns.length;
  const width = titles ? fitting : Math.max(leastCell, Math.min(columns.length > 8 ? 56 : 84, fitting));
  const height = titles ? Math.min(52, Math.min(460, figure.width) / rows.length) : Math.min(width, 40);
  const turned = !titles && widest(columns) > width - 6;
  const top = titles ? 24 : turned ? Math.min(110, widest(columns) + 10) : 20;
  const [right, bottom] = [left + width * columns.length, top + height * rows.length];

  const scroller =
    width > fitting
      ? figure.stage.appendChild(html("div", { class: "scroller", style: `scroll-padding: ${top}px 0 0 ${left}px` }))
      : undefined;
  const plot = figure.plot(Math.floor(right + 2), Math.ceil(bottom + (titles ? 42 : 2)), scroller);
  const lines = (level == null || !map.contoured ? [] : ["low", "high", "value"]).map((key) => {
    const d = contour(rows.length, columns.length, (row, column) => cell(row, column)?.[key], level, width, height);
    return svg("path", { class: key === "value" ? "contour" : "contour edge", d });
  });
  const { under, over, ranged, flags } = heatCells(map, width, height);
  const cells = svg("g", { class: "map", transform: `translate(${left} ${top})` }, under, lines, over);
  figure.legend([ranged && { name: "95% interval", shape: "line" }, flags && { name: map.flagName, shape: "flagged" }]);

  /** As many labels as have room, at even steps from the first, or from the last if they count upwards. */
  const thinned = (labels, size, room, fromLast) =>
    [...labels.entries()].filter(
      ([index]) => (fromLast ? labels.length - 1 - index : index) % Math.ceil(room / size) === 0,
    );
  const rowLabels = thinned(rows, height, titles ? 24 : 13, titles).map(([row, label]) =>
    svg(
      "text",
      { class: "row-label", x: left - 8, y: top + (row + 0.5) * height + 4, "text-anchor": "end" },
      clip(label, left - 10),
    ),
  );
  const columnLabels = thinned(columns, width, titles ? widest(columns) + 20 : 13).map(([column, label]) => {
    const x = left + (column + 0.5) * width;
    if (turned) return svg("text", { transform: `translate(${x + 4} ${top - 6}) rotate(-90)` }, clip(label, top - 8));
    const inside = Math.min(x, right - textWidth(label) / 2);
    return svg("text", { x: inside, y: titles ? bottom + 17 : top - 7, "text-anchor": "middle" }, label);
  });
  const blank = (width, height) => scroller && svg("rect", { class: "blank", width, height });
  const [side, head] = [svg("g", {}, blank(left, bottom), rowLabels), svg("g", {}, blank(right, top), columnLabels)];
  const corner = svg("g", {}, blank(left, top));
  const names = titles && [
    heading(0, 13, titles.y, figure.width),
    heading((left + right) / 2, bottom + 37, titles.x, right - left, "middle"),
  ];
  fill(plot, {}, [cells, side, head, corner, names]);
  scroller?.addEventListener("scroll", () => {
    const { scrollLeft: x, scrollTop: y } = scroller;
    for (const [part, shift] of [
      [side, [x, 0]],
      [head, [0, y]],
      [corner, [x, y]],
    ]) {
      part.setAttribute("transform", `translate(${shift})`);
    }
  });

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
