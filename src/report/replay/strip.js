// The timeline under the stage: each team's health, and a mark for each blow that it took.

const STRIP = { height: 76, lane: 38, inset: 8 };

/** A blow's mark, by what came of it, around its middle. */
const BLOW_MARKS = {
  hit: { name: "hit", d: "M-1.2 -6h2.4v12h-2.4z" },
  knockdown: { name: "knockdown", d: "M-5 -5h10l-5 10z" },
  blocked: { name: "block", d: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0" },
  guardbreak: { name: "guard break", d: "M0 -8l7 8l-7 8l-7 -8z" },
};
const blowKind = ({ result }) => (result === "countered" ? "blocked" : Object.hasOwn(BLOW_MARKS, result) ? result : "hit");

const blowTitle = (blow) => blow.summary ?? `${blow.target} takes ${exact(blow.damage)} damage from ${blow.attacker ?? "a"} ${blow.move} (${blow.result}): health is ${exact(blow.hp)}.`;

/** Gives the drawing, and what moves its cursor. `choose` hears of a click on a blow, and `seek` of one beside. */
function drawStrip(reel, width, { choose, seek }) {
  const { height, lane, inset } = STRIP;
  const left = (tick) => inset + ((width - 2 * inset) * tick) / Math.max(1, reel.last);
  const ticks = Array.from({ length: 161 }, (_, index) => Math.round((reel.last * index) / 160));
  const health = ticks.map((tick) => reel.healthAt(tick));
  const areas = [0, 1].map((team) => {
    const [floor, most] = [lane * (team + 1) - 1, Math.max(1, ...health.map((it) => it[team]))];
    const corners = ticks.map((tick, index) => `L${left(tick)} ${floor - ((lane - 4) * health[index][team]) / most}`);
    return svg("path", { class: "band", style: paint(TEAM_COLOURS[team]), d: `M${inset} ${floor}${corners.join("")}V${floor}Z` });
  });
  const teamOf = (blow) => reel.actors.get(blow.on)?.team ?? 0;
  const middle = (blow) => [left(blow.tick), lane * (teamOf(blow) + 0.5) + 2];
  const marks = reel.blows.map((blow) => {
    const attributes = { class: `blow ${blowKind(blow)}`, d: BLOW_MARKS[blowKind(blow)].d, "data-tick": blow.tick };
    return svg("path", { ...attributes, style: paint(TEAM_COLOURS[teamOf(blow)]), transform: `translate(${middle(blow)})` });
  });
  const cursor = svg("path", { class: "now", d: `M0 0V${height}` });
  const node = svg("svg", { class: "plot strip", width, height, viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, areas, marks, cursor);

  const pointed = (event) => {
    const box = node.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    const distance = (blow) => Math.hypot(middle(blow)[0] - x, (middle(blow)[1] - y) / 2);
    const blow = reel.blows.filter((it) => distance(it) < 7).sort((a, b) => distance(a) - distance(b))[0];
    return { blow, tick: Math.round((reel.last * (x - inset)) / (width - 2 * inset)) };
  };
  node.addEventListener("click", (event) => {
    const { blow, tick } = pointed(event);
    if (blow) choose(blow);
    else seek(tick);
  });
  node.addEventListener("pointermove", (event) => {
    const { blow } = pointed(event);
    if (blow) showTip([blowTitle(blow), ["Tick", exact(blow.tick)]], marks[reel.blows.indexOf(blow)].getBoundingClientRect());
    else hideTip();
  });
  node.addEventListener("pointerleave", hideTip);
  return { node, moveTo: (tick) => cursor.setAttribute("transform", `translate(${left(tick)})`) };
}

/** A key to the marks that a reel has. */
function blowLegend(reel) {
  const kinds = new Set(reel.blows.map(blowKind));
  return Object.entries(BLOW_MARKS).filter(([kind]) => kinds.has(kind)).map(([kind, { name, d }]) => {
    const mark = svg("path", { class: `blow ${kind}`, d, style: paint("ink") });
    return html("span", {}, svg("svg", { width: 18, height: 18, viewBox: "-9 -9 18 18", "aria-hidden": true }, mark), name);
  });
}

/** Why a blow did what it did, as `guardbreak hit` says it. */
function explanation(reel, blow) {
  const step = ({ topic, passed, finding, values }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, topic),
      html("td", { class: "passed" }, passed == null ? "" : passed ? "yes" : "no"),
      html("td", {}, prose(finding), values && html("small", {}, values)),
    );
  const steps = reel.steps.get(reel.blows.indexOf(blow)) ?? [];
  return [
    html("h3", {}, `Tick ${exact(blow.tick)}: ${blowTitle(blow)}`),
    steps.length ? html("table", {}, steps.map(step)) : html("p", { class: "aside" }, "No attack box dealt this, so it has no steps."),
  ];
}
