// Exact values, under the pointer and at the keyboard. A drawing is one stop for Tab, and the arrows move within it.

const tip = document.body.appendChild(html("div", { class: "tip", role: "status" }));

/** Shows `[title, ...lines]` beside a rectangle of the window. A line is a label and a value; one without is dropped. */
function showTip([title, ...lines], beside) {
  const given = lines.filter((line) => line && line[1] != null && line[1] !== "");
  const pairs = given.map(([label, value]) => [html("dt", {}, label), html("dd", {}, String(value))]);
  tip.replaceChildren(html("strong", {}, title), html("dl", {}, pairs));
  const [{ offsetWidth: width, offsetHeight: height }, room] = [tip, document.documentElement.clientWidth];
  const left = beside.right + width + 16 < room ? beside.right + 8 : beside.left - width - 8;
  const top = beside.bottom + height + 16 < innerHeight ? beside.bottom + 8 : beside.top - height - 8;
  tip.style.translate = `${Math.round(Math.max(8, left))}px ${Math.round(Math.max(8, top))}px`;
}

const hideTip = () => tip.replaceChildren();

/**
 * Lets the reader move over a drawing's items, which stand in `rows`, each of `columns(row)` items.
 * `locate(x, y)` gives the `[row, column]` at a spot, if any. `box` and `tip` give an item's outline and its values,
 * and `choose`, if it is there, acts on a click or Enter.
 */
function explore(plot, label, { rows, columns, locate, box, tip: tipOf, choose }) {
  if (rows === 0) return;
  const outline = plot.appendChild(svg("rect", { class: "cursor", visibility: "hidden" }));
  let place = [0, 0];

  function show(next, pointer) {
    place = next;
    fill(outline, { rx: 3, ...box(...place), visibility: "visible" }, []);
    if (!pointer) outline.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { left, right, top, bottom, width } = outline.getBoundingClientRect();
    const x = pointer?.clientX ?? left + width / 2;
    const wide = width > 80 && { left: x - 6, right: x + 6 };
    const tall = bottom - top > 80 && { top: pointer?.clientY ?? top, bottom: pointer?.clientY ?? top };
    showTip(tipOf(...place), { left, right, top, bottom, ...wide, ...tall });
  }

  function hide() {
    outline.setAttribute("visibility", "hidden");
    hideTip();
  }

  function point(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM().inverse());
    const found = locate(x, y);
    const inside = found && found[0] >= 0 && found[0] < rows && found[1] >= 0 && found[1] < columns(found[0]);
    if (inside) show(found, event);
    else hide();
    return inside;
  }

  function onkeydown(event) {
    const [row, column] = place;
    const across = columns(row) > 1;
    const along = (step) => (across ? [row, column + step] : [row + step, column]);
    const leap = event.shiftKey ? 10 : 1;
    const next = {
      ArrowLeft: along(-leap),
      ArrowRight: along(leap),
      ArrowUp: [row - leap, column],
      ArrowDown: [row + leap, column],
      Home: along(-Infinity),
      End: along(Infinity),
    }[event.key];
    if (event.key === "Escape") hide();
    if (event.key === "Enter") choose?.(...place);
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    const within = (value, count) => Math.max(0, Math.min(count - 1, value));
    show([within(next[0], rows), within(next[1], columns(within(next[0], rows)))]);
  }

  plot.classList.toggle("choosable", Boolean(choose));
  const handlers = {
    onkeydown,
    onpointermove: point,
    onpointerleave: (event) => event.pointerType === "mouse" && hide(),
    onclick: (event) => point(event) && choose?.(...place),
    onfocus: () => plot.matches(":focus-visible") && show(place),
    onblur: hide,
  };
  const keys = `The arrow keys give each value${choose ? ", and Enter chooses it" : ""}.`;
  fill(plot, { tabindex: 0, role: "application", "aria-label": `${label}. ${keys}`, ...handlers }, []);
}
