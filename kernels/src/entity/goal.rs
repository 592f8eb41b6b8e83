//! Where the computer fighter walks to.

use super::Entity;
use super::tactics::number;
use crate::buffers::Mark;
use crate::model::{Kind, MoveStyles, Range, Role, Subtype};
use crate::rules::draw::Purpose;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Roam,
    Chase,
    Avoid,
}

/// The coins of one choice of goal, cut from a single draw.
struct Coins(u32);

impl Coins {
    fn flip(&mut self) -> bool {
        self.below(2) == 1
    }

    fn below(&mut self, count: u32) -> u32 {
        let product = u64::from(self.0) * u64::from(count);
        self.0 = product as u32;
        (product >> 32) as u32
    }

    fn style(&mut self, wander: bool, chase: bool, avoid: bool) -> Style {
        let roams = if wander { 2 } else { 0 };
        match self.below((roams + u32::from(chase) + u32::from(avoid)).max(1)).checked_sub(roams) {
            Some(0) if chase => Style::Chase,
            Some(_) if avoid => Style::Avoid,
            _ => Style::Roam,
        }
    }
}

/// One axis as the fighter sees it.
#[derive(Clone, Copy)]
struct Axis {
    own: f32,
    target: f32,
    screen: i32,
    /// The arena's size, which only in a battle is not the screen's.
    stage: i32,
}

impl Axis {
    fn own_side(self, distance: f32) -> f32 {
        if self.own > self.target { self.target + distance } else { self.target - distance }
    }

    fn apart(self) -> f32 {
        (self.own - self.target).abs()
    }

    /// A goal back on the screen, if it is more than `margin` off it.
    fn homeward(self, margin: i32, inset: i32) -> Option<f32> {
        let before = (self.own < -margin as f32).then_some(inset as f32);
        before.or((self.own > (self.stage + margin) as f32).then_some((self.stage - inset) as f32))
    }

    fn avoiding(self, near: f32, far: f32) -> f32 {
        let side = if self.own >= self.target { 1.0 } else { -1.0 };
        self.homeward(0, self.screen / 12).unwrap_or(match self.apart() {
            apart if apart < near => self.target + side * far,
            apart if apart > far => self.target + side * near,
            _ => self.own,
        })
    }

    fn strolling(self, coins: &mut Coins) -> f32 {
        let way = if self.own < -10.0 {
            1
        } else if self.own > (self.stage + 10) as f32 {
            -1
        } else {
            [0, 0, 1, -1][coins.below(4) as usize]
        };
        self.own + (way * (self.screen / 5)) as f32
    }
}

impl<'t> Entity<'_, 't> {
    #[inline(always)]
    pub fn choose_goal(&self, target: Option<&Self>) {
        let (arena, [width, height], model) = (self.arena(), self.matchup().screen, self.model());
        let mut coins = Coins(self.roll(Purpose::Style));
        let x = Axis { own: self.x(), target: target.map_or(0.0, Self::x), screen: width, stage: arena.width };
        let z = Axis { own: self.z(), target: target.map_or(0.0, Self::z), screen: height, stage: arena.height };
        let Some(target) = target else {
            self.set_goal_x(x.strolling(&mut coins));
            return self.set_goal_z(z.strolling(&mut coins));
        };
        let hunts = model.subtype == Subtype::Chase || model.kind == Kind::Npc && self.parent().is_some();
        let has = |style| model.brain.styles.contains(style);
        let wander = has(MoveStyles::WANDER);
        let style_x = coins.style(wander, hunts || has(MoveStyles::CHASE_X), has(MoveStyles::AVOID_X));
        let style_z = coins.style(wander, hunts || has(MoveStyles::CHASE_Z), has(MoveStyles::AVOID_Z));
        let mut kept_range = || coins.flip().then(|| self.sample_range()).flatten();
        let range_x = (style_x == Style::Avoid).then(&mut kept_range).flatten();
        let range_z = if style_x == style_z { range_x } else { (style_z == Style::Avoid).then(kept_range).flatten() };

        if style_x == Style::Chase || style_z == Style::Chase {
            self.clear([Mark::Running]);
        }
        self.set_goal_x(match style_x {
            Style::Roam => self.roam_x(x, target, &mut coins),
            Style::Chase => self.chase_x(x),
            Style::Avoid => self.avoid(x, range_x.map(|range| range.x[1])),
        });
        self.set_goal_z(match style_z {
            Style::Roam => self.roam_z(z, &mut coins),
            Style::Chase => z.target,
            Style::Avoid => self.avoid(z, range_z.map(|range| range.z[1])),
        });
    }

    /// The range of a move drawn at random, the early attacks most often.
    fn sample_range(&self) -> Option<&'t Range> {
        let model = self.model();
        let attacks = model.attacks().iter().map(|attack| (attack, 19u32.saturating_sub(3 * number(attack)).max(1)));
        let specials = model.specials().iter().filter(|special| self.can_pay(special.cost));
        let others = specials.chain(model.role(Role::JumpAttack)).chain(model.role(Role::Upper));
        self.pick(Purpose::SampleMove, attacks.chain(others.map(|other| (other, 1)))).map(|sample| &sample.range)
    }

    /// Which of the four points round the target it makes for. Health steers this.
    fn roaming_phase(&self, coins: &mut Coins) -> usize {
        let laps = (self.tick() as f32 / (self.matchup().screen[0] as f32 / self.speed())) as i32;
        let phase = laps.wrapping_add(self.health() / 3 + self.stuck() + self.model().brain.aggression / 10) & 3;
        (if coins.flip() { 3 - phase } else { phase }) as usize
    }

    fn roam_x(&self, x: Axis, target: &Self, coins: &mut Coins) -> f32 {
        let grab = self.model().grappling.distance;
        x.homeward(if coins.flip() { x.screen / 8 } else { 0 }, x.screen / 8).unwrap_or_else(|| {
            if x.apart() > (x.screen * 3 / 5) as f32 {
                let threatened = target.is(Mark::Attacking) && target.is(Mark::Right) == (x.own > x.target);
                let inside = |[least, most]: [i32; 2]| (most as f32 - (most as f32 - least as f32) / 4.0).ceil() - 1.0;
                let unarmed = grab * if threatened { 3.0 } else { 1.2 };
                return x.own_side(self.sample_range().map_or(unarmed, |range| inside(range.x)));
            }
            let far = (x.screen * 2 / 5 + self.health() / 3 % 20) as f32;
            x.target + [grab, far, -grab, -far][self.roaming_phase(coins)]
        })
    }

    fn roam_z(&self, z: Axis, coins: &mut Coins) -> f32 {
        let (grab, [back, front]) = (self.model().grappling.distance, self.arena().depth);
        z.homeward(if coins.flip() { z.screen / 8 } else { 0 }, z.screen / 12).unwrap_or_else(|| {
            if z.apart() > (z.screen * 2 / 5) as f32 {
                return z.own_side(grab / 4.0);
            }
            let wide = ((front - back).min(z.screen) / 4 + self.health() / 3 % 5) as f32;
            z.target + [-wide, grab / 2.0, wide, -grab / 2.0][self.roaming_phase(coins)]
        })
    }

    fn chase_x(&self, x: Axis) -> f32 {
        let middle = self.sample_range().map(|range| range.x[0].midpoint(range.x[1]).min(x.screen / 4));
        let reach = middle.filter(|&middle| middle >= 0).map_or(self.model().grappling.distance, |it| it as f32);
        let goal = x.own_side(reach - 1.0);
        self.mark(Mark::Running, self.model().has(Role::Run) && (goal - x.own).abs() > 150.0);
        goal
    }

    fn avoid(&self, axis: Axis, reach: Option<i32>) -> f32 {
        match reach.map(|reach| (reach as f32 - self.speed()).max((axis.screen / 5) as f32)) {
            Some(far) => axis.avoiding(far - 10.0, far),
            None => axis.avoiding((axis.screen / 3) as f32, (axis.screen / 2) as f32),
        }
    }

    /// It is about to walk out of the stage in depth.
    pub fn turn_from_edge(&self) {
        let (arena, vz) = (self.arena(), -self.vz());
        self.drive(0.0, vz);
        self.set_stuck(0);
        let inset = self.matchup().screen[1] / 10;
        self.set_goal_z(if vz > 0.0 { arena.depth[0] + inset } else { arena.depth[1] - inset } as f32);
    }

    /// It has been pressing against a limit.
    pub fn sidestep(&self) {
        let sign = |value: f32| if value == 0.0 { 0.0 } else { value.signum() };
        let (along, across) = (self.speed(), self.speed() / 2.0);
        let (x, z) = (along * sign(self.vx()), across * sign(self.vz()));
        let anywhere = |speed: f32, purpose| speed * (1.0 - 2.0 * self.uniform(purpose));
        let (vx, vz) = match self.uniform(Purpose::Sidestep) {
            ..0.4 => (-z, x),
            0.4..0.8 => (z, -x),
            _ => (anywhere(along, Purpose::SidestepX), anywhere(across, Purpose::SidestepZ)),
        };
        self.drive(vx, vz);
        self.set_goal_x(self.x() + 40.0 * sign(vx));
        self.set_goal_z(self.z() + 40.0 * sign(vz));
        self.set_stall(self.now() + 100);
        self.set_stuck(0);
        self.clear([Mark::Running]);
    }
}
