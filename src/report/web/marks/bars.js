// A chart with a line for each named thing: bars, dots and intervals, in one or more panels side by side.

/** The element for one mark of a line whose middle is at `y`. */
function barMark({ shape = "bar", colour, from = 0, value, low, high, lift = 0, thickness = 14 }, x, middle) {
  const y = middle - lift;
  const style = { class: shape, style: colour && paint(colour) };
  if (shape === "whisker") {
    if (low == null && high == null) return null;
    // An end that is missing has no bound, and runs off the axis.
    const end = (value, edge) => (value == null ? `${edge} ${y}` : `${x(value)} ${y}m0 -4v8m0 -4`);
    return svg("path", { ...style, d: `M${end(low, x.from - 6)}L${end(high, x.to + 6)}` });
  }
  if (!Number.isFinite(value)) return null;
  if (shape === "dot" || shape === "ring")
    return svg("circle", { ...style, cx: x(value), cy: y, r: shape === "dot" ? 4.5 : 3.5 });
  if (shape === "notch") return svg("path", { ...style, class: "line", d: `M${x(value)} ${y - 10}v20` });
  if (shape === "line") return svg("path", { ...style, d: `M${x(from)} ${y}H${x(value)}` });
  if (shape === "band")
    return svg("rect", { ...style, x: x(from) - 1, y: y - 13, width: x(value) - x(from) + 2, height: 26 });
  const width = value === from ? 0 : Math.max(1, Math.abs(x(value) - x(from)));
  return svg("rect", {
    ...style,
    x: Math.min(x(from), x(value)),
    y: y - thickness / 2,
    width,
    height: thickness,
    rx: 1.5,
  });
}

/** A bar or a dot with its interval. */
const withInterval = (shape, colour, value, low, high) =>
  shape === "bar"
    ? [
        { shape, colour, value },
        { shape: "whisker", low, high },
      ]
    : [
        { shape: "whisker", colour, low, high },
        { shape, colour, value },
      ];

/**
 * `label`, `tip` and `choose` are functions of one of the `rows`, and so is `group`, which heads each run of rows.
 * A panel is an axis with a `title`, a `reference` line, a `weight` in width, and for each row its `marks` and `text`.
 * It starts at 0 unless it is `floating`. A long list starts with its `first` rows.
 * Rows that are `paired` have room for two bars, one lifted above the other.
 */
function bars(figure, { rows, label, group, panels, tip, choose, first = 24, paired = false }) {
  const { shown, more } = figure.firstOf(rows, first);
  const { width, narrow } = figure;
  const margin = narrow ? 0 : Math.min(0.34 * width, widest(shown.map(label)) + 16);
  const [pitch, top] = [(narrow ? 40 : 26) + (paired ? 8 : 0), 42];
  const [below, above] = paired ? [17, 16] : [13, 12];

  let bottom = top;
  const lines = shown.map((row, index) => {
    const headed = group && (index === 0 || group(row) !== group(shown[index - 1]));
    bottom += pitch + (headed ? 26 : 0);
    return { row, headed, top: bottom - pitch, middle: bottom - below };
  });
  const plot = figure.plot(width, bottom + 4);

  const stripe = ({ top }) => svg("rect", { class: "stripe", y: top, width, height: pitch });
  fill(plot, {}, [paired && lines.filter((_, index) => index % 2 === 0).map(stripe)]);

  const gap = narrow ? 12 : 28;
  const share = (width - margin - gap * (panels.length - 1)) / panels.reduce((all, it) => all + (it.weight ?? 1), 0);
  let left = margin;
  for (const panel of panels) {
    const right = left + share * (panel.weight ?? 1);
    const texts = shown.map(panel.text ?? (() => ""));
    const ends = shown.flatMap(panel.marks).flatMap((mark) => [mark.from, mark.value, mark.low, mark.high]);
    const domain = panel.domain ?? extent([...ends, panel.reference ?? (panel.floating ? null : 0)]);
    const x = scaleOf({ tight: true, ...panel, domain }, left + 6, right - widest(texts) - 14, 80);
    const reference = panel.reference != null && x(panel.reference);
    const parts = [
      heading(left + (narrow ? 0 : 6), 12, panel.title, right - left + gap / 2),
      xAxis(x, top - 4, bottom, top - 10, width),
      reference && svg("line", { class: "reference", x1: reference, x2: reference, y1: top - 4, y2: bottom }),
      lines.map(({ row, middle }, index) => {
        const text = svg("text", { x: right - 2, y: middle + 4, "text-anchor": "end" }, texts[index]);
        return svg(
          "g",
          { class: "row" },
          panel.marks(row).map((mark) => barMark(mark, x, middle)),
          text,
        );
      }),
    ];
    plot.append(svg("g", { class: "panel" }, parts));
    left = right + gap;
  }

  for (const { row, headed, top, middle } of lines) {
    const title = headed && svg("text", { class: "strong halo", x: 2, y: top - 6 }, clip(group(row), width - 4, 600));
    const name = clip(label(row), narrow ? width - 4 : margin - 10);
    fill(plot, {}, [
      title,
      svg("text", { class: narrow ? "label halo" : "label", x: 2, y: narrow ? middle - above : middle + 4 }, name),
    ]);
  }
  explore(plot, figure.title, {
    rows: lines.length,
    columns: () => 1,
    locate: (_, y) => [lines.findIndex((line) => y >= line.top && y < line.top + pitch), 0],
    box: (index) => ({ x: 0, y: lines[index].top, width, height: pitch, "stroke-opacity": 0 }),
    tip: (index) => tip(shown[index]),
    choose: choose && ((index) => choose(shown[index])),
  });
  fill(figure.stage, {}, [more]);
}
