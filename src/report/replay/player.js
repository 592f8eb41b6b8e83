// The replay's controls: play, pause, scrub and step.

/** Kept apart from the figure, which is drawn anew when it is resized. `tick` has a fraction while it plays. */
const playback = { reel: null, tick: 0, playing: false, blow: null, frame: 0 };
/** With more fighters than this, each team has one line. */
const FIGHTERS_LISTED = 8;

CHARTS.replay = (figure, answer) => {
  const titles = answer.tables.replays.rows.map((row) => [row.replay, row.title]);
  const reel = Reel.of(answer, figure.choose("Fight", titles));
  const speed = figure.choose("Speed", [0.1, 0.25, 1, 2, 4, 16].map((it) => [it, `${it}×`]), 1);
  if (playback.reel !== reel) Object.assign(playback, { reel, tick: 0, playing: false, blow: null });
  describeReel(figure, reel);

  const { height, draw } = reel.about.dots ? dotsOf(reel, figure.width) : boxesOf(reel, figure);
  const screen = fill(figure.plot(figure.width, height), { class: "plot screen", role: "img", "aria-label": "The fight" }, []);
  const [clock, roll] = [html("span", { class: "clock" }), html("div", { class: "roll" })];
  const why = html("div", { class: "why", "aria-live": "polite" });
  const slider = html("input", { type: "range", min: 0, max: reel.last, "aria-label": "Tick", oninput: () => seek(+slider.value) });
  const strip = drawStrip(reel, figure.width, { choose, seek });
  const now = () => Math.floor(playback.tick);
  const button = (text, keys, onclick) => html("button", { type: "button", onclick, "aria-keyshortcuts": keys, title: `Key: ${keys}` }, text);
  const step = (ticks) => () => seek(now() + ticks);
  const toBlow = (way) => () => {
    const at = reel.blows.indexOf(playback.blow);
    const nearest = way > 0 ? reel.blows.find((it) => it.tick >= now()) : reel.blows.findLast((it) => it.tick <= now());
    const next = playback.blow?.tick === now() ? reel.blows[at + way] : nearest;
    if (next) choose(next);
  };
  const keys = { k: toggle, ",": step(-1), ".": step(1), "[": toBlow(-1), "]": toBlow(1) };
  const play = fill(button("", "k", toggle), { class: "play" }, []);
  const steps = [button("Step back", ",", keys[","]), button("Step on", ".", keys["."])];
  const jumps = reel.blows.length > 0 && [button("Previous blow", "[", keys["["]), button("Next blow", "]", keys["]"])];
  figure.stage.append(html("div", { class: "transport" }, play, steps, jumps, clock), slider, strip.node, roll, why);
  figure.keys.append(...blowLegend(reel));
  figure.stage.onkeydown = (event) => {
    const act = event.key === " " && event.target === slider ? toggle : !event.ctrlKey && !event.metaKey && keys[event.key];
    if (act) event.preventDefault(), act();
  };

  function show() {
    screen.replaceChildren(...draw(now()));
    roll.replaceChildren(...rollCall(reel, now()));
    clock.textContent = `${(now() / TICKS_PER_SECOND).toFixed(2)} s, tick ${exact(now())} of ${exact(reel.last)}`;
    play.textContent = playback.playing ? "Pause" : "Play";
    slider.value = now();
    strip.moveTo(now());
  }

  function seek(tick) {
    Object.assign(playback, { tick: Math.max(0, Math.min(reel.last, tick)), playing: false });
    show();
  }

  function choose(blow) {
    playback.blow = blow;
    why.replaceChildren(...explanation(reel, blow));
    seek(blow.tick);
  }

  function toggle() {
    playback.playing = !playback.playing;
    if (playback.playing && playback.tick >= reel.last) playback.tick = 0;
    runOn();
  }

  function runOn(before, time) {
    cancelAnimationFrame(playback.frame);
    // A hidden tab gets no frames, and should not leap ahead when it comes back.
    if (playback.playing && before) playback.tick += (Math.min(time - before, 100) / 1000) * TICKS_PER_SECOND * speed;
    if (playback.tick >= reel.last) Object.assign(playback, { tick: reel.last, playing: false });
    if (playback.playing) playback.frame = requestAnimationFrame((next) => runOn(time, next));
    show();
  }

  if (playback.blow) why.append(...explanation(reel, playback.blow));
  runOn();
};

/** Brings the replay into view, and plays one of its fights from the start. */
function watch(number) {
  const figure = document.getElementById("chart-replay");
  const menu = figure.querySelector("select[aria-label=Fight]");
  if (menu) Object.assign(menu, { selectedIndex: number }).dispatchEvent(new Event("change"));
  Object.assign(playback, { tick: 0, playing: false });
  figure.querySelector(".play").click();
  figure.querySelector(".play").focus({ preventScroll: true });
  figure.scrollIntoView();
}

function boxesOf(reel, figure) {
  const usual = new View(reel, figure.width);
  const differ = usual.closeScale > 1.2 * usual.wholeScale;
  const close = differ && figure.choose("View", [[false, "Whole fight"], [true, "Close up"]], usual.close);
  const view = new View(reel, figure.width, close);
  figure.legend([{ name: "attack box", colour: "fourth", shape: "faint" }]);
  return { height: view.height, draw: (tick) => drawScene(reel, view, tick, playback.blow) };
}

function describeReel(figure, { about, teams, blows, members }) {
  const which = about.fight == null ? "" : `Fight ${about.fight} of point ${about.point}. `;
  figure.describe("Replay", `${which}${about.caption ?? ""}`);
  figure.legend(teams.map((name, team) => ({ name, colour: TEAM_COLOURS[team], shape: about.dots ? "dot" : "faint" })));
  if (about.dots) {
    figure.legend([{ name: "dead", colour: "neither", shape: "dot" }]);
    figure.note(`Seen from above: ${exact(members.length)} of ${counted(about.fighters, "fighter")}.`);
  } else {
    figure.note("The timeline has each team's health and the blows that it took. Click one to see why it did what it did.");
    if (about.blows > blows.length) figure.note(`The first ${exact(blows.length)} of ${counted(about.blows, "blow")} are marked.`);
    if (about.cut) figure.note(`Effects after tick ${exact(about.cut)} are left out.`);
  }
  if (about.stride > 1) figure.note(`One tick in ${about.stride} was kept.`);
}

/** A line for each fighter who is there or, of many, for each team. */
function rollCall(reel, tick) {
  const line = (team, name, ...facts) =>
    html("p", { style: paint(TEAM_COLOURS[team]) }, html("strong", {}, name), facts.filter(Boolean).map((it) => html("span", {}, it)));
  if (reel.members.length > FIGHTERS_LISTED) {
    return reel.teams.map((name, team) => {
      const own = reel.members.filter((it) => it.team === team);
      const standing = own.filter((it) => (reel.poseOf(it, tick)?.state ?? "dead") !== "dead");
      return line(team, name, `${exact(standing.length)} of ${exact(own.length)} standing`);
    });
  }
  return reel.members.map((actor) => {
    const pose = reel.poseOf(actor, tick);
    if (!pose) return line(actor.team, actor.name, "not there");
    const [{ animation, frame }] = reel.shapes.get(pose.shape);
    const guard = actor.guard > 0 && `guard ${exact(pose.guard)}`;
    return line(actor.team, actor.name, `health ${exact(pose.health)}`, guard, `${animation}, frame ${frame}`);
  });
}
