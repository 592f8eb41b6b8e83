// One recorded fight, looked up by tick. Nothing here knows a rule.

const REELS = new Map();

class Reel {
  static of(answer, number) {
    if (!REELS.has(number)) REELS.set(number, new Reel(answer.tables, number));
    return REELS.get(number);
  }

  constructor(tables, number) {
    const own = (name) => tables[name].rows.filter((row) => row.replay === number);
    this.about = tables.replays.rows[number];
    this.last = this.about.ticks - 1;
    this.teams = [this.about.team, this.about.opponent];
    this.blows = own("replay_blows");
    this.steps = groupBy(own("replay_steps"), (step) => step.blow);
    this.shapes = groupBy(own("replay_shapes"), (box) => box.shape);
    this.effects = own("replay_effects");
    this.shots = own("replay_shots");
    this.poses = own("replay_poses");
    const tracks = groupBy(this.poses, (pose) => pose.actor);
    const cast = own("replay_actors").map(({ actor, name, team, member, health, guard }) => [
      actor,
      { number: actor, name, team, member, health, guard, track: tracks.get(actor) ?? [] },
    ]);
    this.actors = new Map(cast);
    this.members = [...this.actors.values()].filter((actor) => actor.member);
  }

  /** The place in an actor's track of its last pose up to a tick, or -1. */
  #placeAt({ track }, tick) {
    let [low, high] = [0, track.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (track[middle].tick <= tick) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** An actor's pose, unless it has not come yet or is gone. */
  poseOf(actor, tick) {
    const pose = actor?.track[this.#placeAt(actor, tick)];
    return pose?.state === "removed" ? undefined : pose;
  }

  /** Its X, Y and Z. Between two ticks that were kept, it glides. */
  placeOf(actor, tick) {
    const place = this.#placeAt(actor, tick);
    const [from, to] = [actor.track[place], actor.track[place + 1]];
    const share = to?.x == null ? 0 : Math.max(0, 1 - (to.tick - tick) / this.about.stride);
    return ["x", "y", "z"].map((axis) => from[axis] + (share && share * (to[axis] - from[axis])));
  }

  /** Everyone who is there. */
  castAt(tick) {
    const cast = [...this.actors.values()].map((actor) => ({ actor, pose: this.poseOf(actor, tick) }));
    return cast.filter((it) => it.pose).map((it) => ({ ...it, at: this.placeOf(it.actor, tick) }));
  }

  /** The effects that are alive. One that takes no time is shown for a moment. */
  effectsAt(tick) {
    const end = (it) => (it.until == null ? Infinity : it.until === it.from ? it.from + MOMENT : it.until);
    return this.effects.filter((it) => it.from <= tick && tick < end(it));
  }

  /** The health of each team's fighters together. One who has not come yet counts in full. */
  healthAt(tick) {
    const health = [0, 0];
    for (const actor of this.members) {
      const waiting = !actor.track.length || actor.track[0].tick > tick;
      health[actor.team] += waiting ? actor.health : Math.max(0, this.poseOf(actor, tick)?.health ?? 0);
    }
    return health;
  }

  /** The least and the greatest X and Z at which a fighter stood, and the greatest height. */
  get bounds() {
    this.known ??= ["x", "y", "z"].map((axis) => extent(this.members.flatMap((it) => it.track.map((pose) => pose[axis] ?? NaN))));
    return this.known;
  }
}

/** The ticks for which something that takes no time stays in view. */
const MOMENT = 16;
