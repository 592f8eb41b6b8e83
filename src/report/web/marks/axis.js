// Scales and axes.

/** A round step, in the unit as it is shown, that cuts a span into about `count` parts. */
function roundStep(span, count, { unit = UNITS.plain, whole = false }) {
  const rough = span / unit.per / Math.max(1, count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 2.5, 5, 10]
    .map((it) => it * power)
    .find((it) => it >= 0.999 * rough && (!whole || Number.isInteger(it)));
  return (step ?? 1) * unit.per;
}

/**
 * A function from an axis's values to the pixels between `from` and `to`, with its round `ticks`.
 * The axis has a `domain` and a `unit`. The domain is widened to round ends unless the axis is `tight`.
 */
function scaleOf(axis, from, to, tickGap) {
  const unit = axis.unit ?? UNITS.plain;
  let [least, most] = axis.domain;
  if (least === most) [least, most] = least === 0 ? [0, unit.per] : extent([0, 2 * least]);
  const step = roundStep(most - least, Math.max(2, Math.abs(to - from) / tickGap), axis);
  const steps = (value, round) => round(Number((value / step).toFixed(6)));
  if (!axis.tight) [least, most] = [steps(least, Math.floor) * step, steps(most, Math.ceil) * step];
  const scale = (value) => Math.round(100 * (from + ((value - least) / (most - least)) * (to - from))) / 100;
  const first = steps(least, Math.ceil);
  const ticks = Array.from({ length: steps(most, Math.floor) - first + 1 }, (_, index) => (first + index) * step);
  const label = axis.label ?? unit.tick;
  return Object.assign(scale, {
    ticks: axis.ticks ?? ticks.map((tick) => Number(tick.toPrecision(12))),
    label,
    from,
    to,
  });
}

/** Upright grid lines from `top` to `bottom`, with their values at the height `labelY`, kept within `width`. */
function xAxis(scale, top, bottom, labelY, width) {
  const ticks = scale.ticks.map((value) => {
    const [x, text] = [scale(value), scale.label(value)];
    const half = textWidth(text) / 2;
    const label = svg(
      "text",
      { x: Math.max(half, Math.min(width - half, x)), y: labelY, "text-anchor": "middle" },
      text,
    );
    return svg("g", { class: "tick", "data-value": value }, svg("line", { x1: x, x2: x, y1: top, y2: bottom }), label);
  });
  return svg("g", { class: "x-axis" }, ticks);
}

/** Level grid lines from `left` to `right`, with their values on the left. */
function yAxis(scale, left, right) {
  const ticks = scale.ticks.map((value) => {
    const y = scale(value);
    const label = svg("text", { x: left - 8, y: y + 4, "text-anchor": "end" }, scale.label(value));
    return svg("g", { class: "tick", "data-value": value }, svg("line", { x1: left, x2: right, y1: y, y2: y }), label);
  });
  return svg("g", { class: "y-axis" }, ticks);
}

const widest = (texts, weight) => Math.ceil(extent(texts.map((text) => textWidth(text, weight)))[1]);

const heading = (x, y, text, room, anchor = "start") =>
  svg("text", { class: "strong", x, y, "text-anchor": anchor }, clip(text, room, 600));

const INTERVAL_KEY = { name: "95% interval", shape: "whisker" };

/** An axis with these words at 0, 1, 2 and so on. */
const wordAxis = (names, width) => ({
  label: (place) => clip(names[place], (width - 60) / names.length),
  ticks: [...names.keys()],
  domain: [-0.5, names.length - 0.5],
});
