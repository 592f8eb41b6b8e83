// Puts the stage on the page: X to the right, height upwards, and depth downwards at a slant.

/** How far right a pixel of depth towards the back lies, so that a box shows its depth. */
const SLANT = 0.4;
/** Room above the tallest body for its gauges, and the most that a body is given. */
const [HEADROOM, TALLEST] = [26, 160];
const MARGIN = 70;

class View {
  /** Fits all that happens in a reel to a width or, `close` up, as much as stays large enough to see. */
  constructor(reel, width, close) {
    const [x, y, z] = reel.bounds;
    this.reel = reel;
    this.width = width;
    this.floor = [Math.max(reel.about.back, z[0] - MARGIN), Math.min(reel.about.front, z[1] + MARGIN)];
    this.floor = [Math.min(this.floor[0], z[0]), Math.max(this.floor[1], z[1])];
    this.middle = (x[0] + x[1]) / 2;
    const bodies = [...reel.shapes.values()].flat().filter((it) => it.box === "body");
    this.top = this.floor[0] - HEADROOM - Math.min(extent([24, ...bodies.map((it) => it.top)])[1], TALLEST) - Math.min(y[1] / 2, 60);
    const [across, down] = [x[1] - x[0] + 2 * MARGIN, this.floor[1] + 20 - this.top];
    const tallest = Math.min(440, width) / down;
    this.wholeScale = Math.min(width / across, tallest, 2.5);
    this.closeScale = Math.max(this.wholeScale, Math.min(width / 360, tallest, 2.5));
    this.close = close ?? this.closeScale > 1.6 * this.wholeScale;
    this.scale = this.close ? this.closeScale : this.wholeScale;
    this.height = Math.ceil(down * this.scale);
  }

  /** Close up, it follows the first fighter and those near it, with the jolts smoothed out. */
  follow(tick) {
    if (!this.close) return;
    const reach = this.width / this.scale - 2 * MARGIN;
    const middles = [-60, -40, -20, 0, 20, 40, 60].flatMap((offset) => {
      const poses = this.reel.members.map((it) => this.reel.poseOf(it, Math.max(0, tick + offset))).filter(Boolean);
      const lead = poses.find((it) => it.state !== "dead") ?? poses[0];
      const [least, most] = extent(poses.map((it) => Math.max(lead.x - reach, Math.min(lead.x + reach, it.x))));
      return lead ? [Math.max(lead.x - reach / 2, Math.min(lead.x + reach / 2, (least + most) / 2))] : [];
    });
    if (middles.length) this.middle = middles.reduce((sum, it) => sum + it) / middles.length;
  }

  /** A place on the stage, in the drawing's pixels. */
  point([x, y, z]) {
    const slant = SLANT * ((this.floor[0] + this.floor[1]) / 2 - z);
    const pixels = [this.width / 2 + (x - this.middle + slant) * this.scale, (z - y - this.top) * this.scale];
    return pixels.map((it) => Math.round(10 * it) / 10);
  }

  path(places) {
    return `M${places.map((place) => this.point(place).join(" ")).join("L")}Z`;
  }

  /** The outline of a rectangle that lies flat at a height. */
  flat([left, right], y, [back, front]) {
    return this.path([[left, y, back], [right, y, back], [right, y, front], [left, y, front]]);
  }

  /** The three faces of a box that can be seen: its front, its top and its right side. */
  cuboid([x, [bottom, top], [back, front]]) {
    const face = this.path([[x[0], bottom, front], [x[1], bottom, front], [x[1], top, front], [x[0], top, front]]);
    const side = this.path([[x[1], bottom, front], [x[1], bottom, back], [x[1], top, back], [x[1], top, front]]);
    return [
      svg("path", { class: "face", d: face }),
      svg("path", { class: "sides", d: this.flat(x, top, [back, front]) + side }),
    ];
  }

  /** The floor, with a line at each 40 pixels and the arena's two ends. */
  ground() {
    const half = this.width / 2 / this.scale + SLANT * (this.floor[1] - this.floor[0]);
    const line = (x) => this.path(this.floor.map((z) => [x, 0, z]));
    const gap = 40 * Math.ceil(0.4 / this.scale);
    const first = Math.floor((this.middle - half) / gap);
    const lines = Array.from({ length: Math.ceil((2 * half) / gap) + 2 }, (_, index) => line((first + index) * gap));
    return [
      svg("path", { class: "floor", d: this.flat([this.middle - half, this.middle + half], 0, this.floor) }),
      svg("path", { class: "tiles", d: lines.join("") }),
      svg("path", { class: "ends", d: line(0) + line(this.reel.about.width) }),
    ];
  }
}
