// Draws one tick of a fight: boxes, gauges, flashes and effects, from the back to the front.

/** A frame's box, put where its owner stands and turned the way that it faces. */
function placed(box, [x, y, z], right = true) {
  const along = right ? [x + box.left, x + box.right] : [x - box.right, x - box.left];
  return [along, [y + box.bottom, y + box.top], [z + box.back, z + box.front]];
}

function drawScene(reel, view, tick, chosen) {
  view.follow(tick);
  const effects = reel.effectsAt(tick);
  const cast = reel.castAt(tick);
  const own = groupBy(effects.filter((it) => !it.summoned), (it) => it.actor);
  const scenery = (reel.shapes.get(null) ?? []).map((box) => [
    box.front,
    svg("g", { class: "scenery" }, view.cuboid(placed(box, [0, 0, 0]))),
  ]);
  const shots = reel.shots.filter((it) => it.from <= tick && tick < it.until).map(({ x, y, z }) => [z, spot(view, [x, y, z], 2.5, "shell")]);
  // Each thing is drawn on the layer of its depth, and a flash on the layer that the game gives it.
  const layers = [
    ...scenery,
    ...cast.map((it) => [it.at[2], drawActor(reel, view, it, own.get(it.actor.number) ?? [], tick)]),
    ...reel.blows.flatMap((blow) => drawBlow(reel, view, blow, tick, blow === chosen)),
    ...shots,
    ...effects.flatMap((effect) => drawEffect(reel, view, effect, tick)),
  ];
  const drawn = layers.sort((a, b) => a[0] - b[0]).map((layer) => layer[1]);
  const labelled = cast.filter(({ actor, pose }) => actor.member && pose.state !== "dead");
  const gauges = labelled.map((it) => drawGauges(reel, view, it, own.get(it.actor.number) ?? []));
  return [...view.ground(), ...drawn, ...gauges];
}

const spot = (view, at, radius, kind, more = {}) => {
  const [cx, cy] = view.point(at);
  return svg("circle", { class: kind, cx, cy, r: radius * Math.max(view.scale, 0.7), ...more });
};

function drawActor(reel, view, { actor, pose, at }, effects, tick) {
  const boxes = reel.shapes.get(pose.shape).filter((it) => it.box !== "none");
  const strength = (what) => effects.filter((it) => it.what === what).map((it) => 1 - ageOf(it, tick)).at(-1);
  const dissolving = effects.some((it) => it.what === "corpse" && it.detail === "dissolve");
  const drawBox = (box) => {
    const blink = box.box === "body" && strength("blink");
    const faces = () => view.cuboid(placed(box, at, pose.right));
    return [svg("g", { class: box.box }, faces()), blink > 0 && svg("g", { class: "blink", opacity: blink }, faces())];
  };
  // Without a body box it cannot be hit, but it must still be seen.
  const [half, top] = pose.state === "free" ? [10, 56] : [22, 12];
  const outline = placed({ left: -half, right: half, bottom: 0, top, back: 0, front: 0 }, at);
  const way = pose.right ? 1 : -1;
  const feet = view.path([[at[0] - 5 * way, at[1], at[2] - 4], [at[0] + 9 * way, at[1], at[2]], [at[0] - 5 * way, at[1], at[2] + 4]]);
  const [cx, cy] = view.point([at[0], 0, at[2]]);
  const attributes = { class: `actor ${pose.state}`, style: paint(TEAM_COLOURS[actor.team]), "data-name": actor.name };
  return svg(
    "g",
    { ...attributes, opacity: dissolving ? strength("corpse") : null },
    svg("ellipse", { class: "shadow", cx, cy, rx: (actor.member ? 16 : 5) * view.scale, ry: (actor.member ? 4 : 2) * view.scale }),
    boxes.map(drawBox),
    actor.member && !boxes.some((it) => it.box === "body") && svg("g", { class: "untouchable" }, view.cuboid(outline)[0]),
    boxes.length || actor.member ? svg("path", { class: "feet", d: feet }) : drawMissile(reel, view, actor, at, tick),
  );
}

/** A missile has no boxes, so it is a head and the way that it has just come. */
function drawMissile(reel, view, actor, at, tick) {
  const before = reel.placeOf(actor, Math.max(actor.track[0].tick, tick - 4));
  return [svg("path", { class: "missile", d: view.path([before, at]) }), spot(view, at, 2, "feet")];
}

/** More names than this would cover each other. */
const FIGHTERS_NAMED = 4;
/** What a fighter's label says of it while an effect lasts. */
const CONDITIONS = { panic: "panic", hurt: "hurt", prone: "prone", critical_hit: "critical", miss: "miss", regrouped: "regrouped" };

function drawGauges(reel, view, { actor, pose, at }, effects) {
  const top = Math.max(24, ...reel.shapes.get(pose.shape).filter((it) => it.box === "body").map((it) => it.top - it.back));
  const [x, y] = view.point([at[0], at[1] + top, at[2]]);
  const width = Math.max(18, Math.min(44, 30 * view.scale));
  const bar = (kind, share, up) =>
    [["trough", 1], [kind, Math.max(0, Math.min(1, share))]].map(([name, part]) =>
      svg("rect", { class: name, x: x - width / 2, y: y - up, width: width * part, height: 3.5 }));
  const conditions = effects.map((it) => (it.what === "response" ? words(it.detail) : CONDITIONS[it.what]));
  const label = distinct([pose.state === "blocking" && "guard up", ...conditions].filter(Boolean)).join(", ");
  return svg(
    "g",
    { class: "gauges", style: paint(TEAM_COLOURS[actor.team]), "data-name": actor.name },
    bar("health", pose.health / actor.health, 12),
    actor.guard > 0 && bar("guard", pose.guard / actor.guard, 7),
    reel.members.length <= FIGHTERS_NAMED && svg("text", { class: "name", x, y: view.point([at[0], 0, at[2]])[1] + 20 }, clip(actor.name, 110)),
    label && svg("text", { class: "halo condition", x, y: y - 16 }, label),
  );
}

/** The layers that show a blow: its flash, or else a line from whoever shot to whoever was hit. */
function drawBlow(reel, view, blow, tick, chosen) {
  const [age, life] = [tick - blow.tick, Math.min(blow.flash_ticks || MOMENT, TICKS_PER_SECOND)];
  if (age < 0 || age >= life) return [];
  const opacity = 1 - age / life;
  if (blow.flash_x == null) {
    const ends = [blow.by, blow.on].map((it) => reel.poseOf(reel.actors.get(it), blow.tick));
    const [from, to] = ends.map((it) => it && [it.x, it.y + 12, it.z]);
    const line = from && to && blow.summary == null && !["landing", "pulse"].includes(blow.result);
    const parts = [line && svg("path", { d: view.path([from, to]) }), to && spot(view, to, 4 + 6 * (1 - opacity), "")];
    return [[Infinity, svg("g", { class: "impact", opacity }, parts)]];
  }
  const [x, y] = view.point([blow.flash_x, blow.flash_y, blow.flash_z]);
  const size = (chosen ? 14 : 10) * Math.max(view.scale, 0.8) * (1.5 - opacity / 2);
  const corners = Array.from({ length: 16 }, (_, index) => {
    const [angle, radius] = [(index * Math.PI) / 8, index % 2 && blow.result !== "blocked" ? size / 2.4 : size];
    return `${x + radius * Math.cos(angle)} ${y + radius * Math.sin(angle)}`;
  });
  const attributes = { class: `flash ${blow.result}`, d: `M${corners.join("L")}Z`, opacity, "data-layer": blow.flash_layer };
  return [[blow.flash_layer + 0.5, svg("path", attributes)]];
}

/** A battle, seen from above with its longer side across the page. Gives the height, and what draws a tick. */
function dotsOf(reel, width) {
  const [x, , z] = reel.bounds;
  const turned = z[1] - z[0] > x[1] - x[0];
  const [across, down] = turned ? [z, x] : [x, z];
  const scale = Math.min((width - 16) / (across[1] - across[0] + 1), 420 / (down[1] - down[0] + 1));
  const height = Math.max(80, Math.ceil((down[1] - down[0]) * scale) + 16);
  const dot = ({ at }) => {
    const [a, b] = turned ? [at[2], at[0]] : [at[0], at[2]];
    const pixel = (value, [least, most], size) => (size / 2 + (value - (least + most) / 2) * scale).toFixed(1);
    return `M${pixel(a, across, width)} ${pixel(b, down, height)}h0`;
  };
  const draw = (tick) => {
    const kind = ({ actor, pose }) => (pose.state === "dead" ? "neither" : actor.member ? TEAM_COLOURS[actor.team] : "fourth");
    const groups = groupBy(reel.castAt(tick), kind);
    const size = Math.max(3, Math.min(7, 10 * scale));
    return ["neither", "first", "second", "fourth"].map((colour) =>
      svg("path", { class: `spots ${colour}`, style: paint(colour), "stroke-width": size, d: (groups.get(colour) ?? []).map(dot).join("") }));
  };
  return { height, draw };
}
