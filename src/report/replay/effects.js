// How each recorded effect looks. A record has its time and place; the way that a particle scatters is only a picture.

/** How far an effect is through its life, from 0 to 1. One that stays never ages. */
const ageOf = ({ from, until }, tick) => (until == null ? 0 : Math.min(1, (tick - from) / (until - from || MOMENT)));

/** A number from -1 to 1 that is always the same for one effect and one use. */
const scatter = (effect, use) => 2 * ((Math.abs(Math.sin(effect[PLACE] * 12.9898 + use * 78.233)) * 43758.5453) % 1) - 1;

const CHEST = 40;
const NUMBER_COLOURS = { white: "ink", red: "second", green: "third" };
const [ON_THE_FLOOR, IN_FRONT] = [-Infinity, Infinity];

/** Each takes the view, the effect, its place and its age, and gives its layer and its drawing. */
const EFFECTS = {
  shot: (view, _, [x, y, z], age) => [z + 1, spot(view, [x, y + 12, z], 5 * (1 - age), "spark")],
  spark(view, it, [x, y, z], age) {
    const at = [x + 14 * age * scatter(it, 0), y + 14 + 40 * age * (1 - age) * (1.2 + scatter(it, 1)), z];
    return [z + 1, spot(view, at, 1.3, "spark", { opacity: 1 - age })];
  },
  puff(view, it, [x, y, z], age) {
    const at = [x + 8 * age * scatter(it, 0), y + 16 + 30 * age, z];
    return [z + 1, spot(view, at, 2.5 + 5 * age, "smoke", { opacity: 0.5 * (1 - age) })];
  },
  particles(view, it, [x, y, z], age) {
    const one = (_, index) => [x + 26 * age * scatter(it, index), y + CHEST + 26 * age * (scatter(it, index + 0.5) - age), z];
    const places = Array.from({ length: Math.min(it.amount, 24) }, one);
    return [z + 1, svg("g", { opacity: 1 - age }, places.map((at) => spot(view, at, 1.2, "particle")))];
  },
  number(view, it, [x, y, z], age) {
    const [left, top] = view.point([x + 24 * age * scatter(it, 0), y + 1.5 * CHEST + 4 * age * (1 - age) * it.rise, z]);
    const style = `${paint(NUMBER_COLOURS[it.detail])}; font-size: ${16 * it.size * (1 - age / 2)}px`;
    return [IN_FRONT, svg("text", { class: "halo number", x: left, y: top, opacity: 1 - age, style }, exact(it.amount))];
  },
  gib(view, it, [x, , z], _, tick) {
    const gone = Math.min(1, (tick - it.from) / (it.moving || 1));
    const height = 14 * it.amount * (1 - gone) ** 2 * Math.abs(Math.sin(3 * Math.PI * gone));
    const way = 1 - (1 - gone) ** 2;
    return [z, spot(view, [x + 50 * way * scatter(it, 0), height, z + 10 * way * scatter(it, 1)], 2.6 * it.size, "gib")];
  },
  splat: (view, it, at, _, tick) => decal(view, it, at, Math.min(1, (tick - it.from + 1) / (it.moving || 1))),
  scorch: (view, it, at) => decal(view, it, at, 1),
  corpse: (view, it, at, age) => decal(view, { what: `corpse ${it.detail}`, size: 44, variant: 0 }, at, 1 - age),
  lingering: (view, _, [x, y, z], age) => [z + 1, svg("path", { class: "missile spent", opacity: 1 - age ** 4, d: view.path([[x, y, z], [x - 3, y + 9, z]]) })],
  launch: (view, it, [x, y, z]) => it.remark !== "hidden" && [z + 1, spot(view, [x, y + CHEST, z], 3.5, "nocked")],
};

function decal(view, { what, size, variant }, [x, , z], grown) {
  const [cx, cy] = view.point([x, 0, z]);
  const rx = (size / 2) * view.scale * (what.startsWith("corpse") ? 1 : grown);
  const turn = `translate(${cx} ${cy}) scale(1 0.5) rotate(${45 * variant})`;
  return [ON_THE_FLOOR, svg("ellipse", { class: what, rx, ry: rx / 2, transform: turn, opacity: grown })];
}

/** The layers, if any, that show an effect. A missile in the hand goes where the hand goes. */
function drawEffect(reel, view, effect, tick) {
  const holder = effect.what === "launch" && reel.poseOf(reel.actors.get(effect.actor), tick);
  const { x, y, z } = holder || effect;
  const layer = EFFECTS[effect.what]?.(view, effect, [x, y, z], ageOf(effect, tick), tick);
  layer?.[1]?.setAttribute("data-effect", effect.what);
  return layer ? [layer] : [];
}
