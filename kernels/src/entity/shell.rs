//! A gun's shot in flight, and its blast. Distances are leptons.

use std::array::from_fn;

use super::Entity;
use super::notes::Dice;
use super::wound::{Cause, Wound};
use crate::buffers::{Block, Detail, Mark};
use crate::model::{Attack, Ballistic, LEPTONS_PER_PIXEL, ModelId, Reaction, TICKS_PER_FRAME, Trajectory, Weapon};
use crate::rules::blast::{self, CELL};
use crate::tables::Class;
use crate::{BlowResult, MoveId, What};

type Point = [f32; 3];

/// A ballistic shot goes off on an enemy that it passes this near, and a railgun's beam is as wide.
const PROXIMITY: f32 = 128.0;

/// A shot is no entity: it has no boxes or frames, and most last for one frame.
#[derive(Clone, Copy)]
pub(crate) struct Shell<'t> {
    weapon: &'t Weapon,
    /// Each as a serial number and a place.
    firer: (u32, u32),
    target: (u32, u32),
    firer_model: ModelId,
    second_team: bool,
    credit: MoveId,
    origin: Point,
    position: Point,
    aim: Point,
    age: i32,
    /// If ballistic: the frames that it takes, and the gravity that bends its path.
    arc: (f32, f32),
}

fn minus(a: Point, b: Point) -> Point {
    from_fn(|axis| a[axis] - b[axis])
}

fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn distance(a: Point, b: Point) -> f32 {
    dot(minus(a, b), minus(a, b)).sqrt()
}

fn between(a: Point, b: Point, share: f32) -> Point {
    from_fn(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

fn distance_from_line(point: Point, from: Point, to: Point) -> f32 {
    let line = minus(to, from);
    distance(point, between(from, to, (dot(minus(point, from), line) / dot(line, line).max(1e-6)).clamp(0.0, 1.0)))
}

impl<'b, 't> Entity<'b, 't> {
    fn in_leptons(&self) -> Point {
        self.position().map(|pixels| pixels * LEPTONS_PER_PIXEL)
    }

    fn is_solid(&self) -> bool {
        let spared = self.is(Mark::Dead) || self.is(Mark::Invincible) || self.is(Mark::Waiting);
        matches!(self.class(), Class::Fighter | Class::Npc | Class::Obstacle) && !spared
    }
}

impl<'t> Block<'t> {
    /// Those that a shot can hurt and that may be within `reach` of a line.
    #[inline(always)]
    fn victims(&self, lane: usize, [from, to]: [Point; 2], reach: f32) -> impl Iterator<Item = Entity<'_, 't>> {
        let pixels = |leptons: f32| leptons / LEPTONS_PER_PIXEL;
        // A pixel wider, so that no rounding leaves anyone out.
        let side = |axis: usize| {
            (pixels(from[axis] + to[axis]) / 2.0, pixels((to[axis] - from[axis]).abs() / 2.0 + reach) + 1.0)
        };
        let sides = [side(0), side(1), side(2)];
        let inside = move |axis: usize, at: f32| (at - sides[axis].0).abs() < sides[axis].1;
        self.near(lane, [pixels(from[0]), pixels(from[2])], pixels(distance(from, to) + reach))
            .filter(move |it| inside(0, it.x()) && inside(1, it.y()) && inside(2, it.z()) && it.is_solid())
    }

    /// Moves one fight's shots on by a frame. Says whether any is still in flight.
    pub fn move_shells(&self, lane: usize) -> bool {
        let mut shells = self.bouts[lane].shells.take();
        shells.retain_mut(|shell| {
            let lands = shell.advance(self, lane);
            if lands {
                shell.explode(self, lane);
            }
            !lands
        });
        let flying = !shells.is_empty();
        self.bouts[lane].shells.replace(shells);
        flying
    }
}

impl<'t> Shell<'t> {
    /// Where it is, in pixels.
    pub fn at(&self) -> [f32; 3] {
        self.position.map(|leptons| leptons / LEPTONS_PER_PIXEL)
    }

    pub(super) fn fire(firer: &Entity<'_, 't>, weapon: &'t Weapon, target: &Entity, credit: MoveId, dice: &mut Dice) {
        let (origin, aim) = (firer.in_leptons(), target.in_leptons());
        let mut shell = Self {
            weapon,
            firer: (firer.serial(), firer.place()),
            target: (target.serial(), target.place()),
            firer_model: firer.model_id(),
            second_team: firer.is(Mark::SecondTeam),
            credit,
            origin,
            position: origin,
            aim,
            age: 0,
            arc: (1.0, 0.0),
        };
        if let Trajectory::Ballistic(ballistic) = weapon.trajectory {
            shell.lay(ballistic, target, dice);
        }
        // One with no damage is only for show, and a scanner or a transport fires it in every frame.
        if weapon.damage != 0 || firer.block.detail == Detail::Frames {
            firer.bout().shells.borrow_mut().push(shell);
            firer.block.shelled.update(|lanes| lanes | 1 << firer.fight());
        }
        if weapon.ambient_damage != 0 {
            let in_beam = |it: &Entity| distance_from_line(it.in_leptons(), origin, aim) < PROXIMITY;
            let ahead = |it: &Entity| dot(minus(it.in_leptons(), origin), minus(aim, origin)) >= 0.0;
            for victim in
                firer.block.victims(firer.fight(), [origin, aim], PROXIMITY).filter(|it| in_beam(it) && ahead(it))
            {
                shell.strike(&victim, weapon.ambient_damage, 0);
            }
        }
    }

    /// Works out the aim point and the time of flight.
    fn lay(&mut self, ballistic: Ballistic, target: &Entity, dice: &mut Dice) {
        let warfare = &target.globals().warfare;
        let (gravity, weapon, origin) = (ballistic.gravity(warfare).max(0.0), self.weapon, self.origin);
        let frames_to = |aim: Point| {
            let way = distance(origin, aim);
            let speed = (weapon.muzzle_speed(gravity) as f32).min((way / 2.0).trunc()).max(1.0);
            // The sine of twice the angle gives its cosine by square roots alone, which every CPU rounds alike.
            let double_sine = (gravity * way / (speed * speed)).min(1.0);
            let double_cosine = (1.0 - double_sine * double_sine).sqrt() * if ballistic.lobbed { -1.0 } else { 1.0 };
            let cosine = if ballistic.arcing { ((1.0 + double_cosine) / 2.0).sqrt().max(0.01) } else { 1.0 };
            (way / (speed * cosine)).max(1.0)
        };
        if ballistic.arcing {
            let own = |velocity: f32| velocity * target.share() * TICKS_PER_FRAME as f32;
            let lead = frames_to(self.aim) * LEPTONS_PER_PIXEL;
            let scatter = if ballistic.inaccurate { warfare.scatter as f32 * dice.between([0.5, 1.0]) } else { 0.0 };
            let [wide_x, wide_z] = dice.direction();
            self.aim[0] += (target.stride_x() + own(target.vx())) * lead + wide_x * scatter;
            self.aim[2] += (target.stride_z() + own(target.vz())) * lead + wide_z * scatter;
        }
        self.arc = (frames_to(self.aim), if ballistic.arcing { gravity } else { 0.0 });
    }

    /// Says whether it goes off.
    fn advance(&mut self, block: &Block<'t>, lane: usize) -> bool {
        self.age += 1;
        let follow_target = |shell: &mut Self| {
            let target = block.find(lane, shell.target.0, shell.target.1).filter(Entity::is_solid);
            shell.aim = target.map_or(shell.aim, |target| target.in_leptons());
        };
        match self.weapon.trajectory {
            Trajectory::Instant => follow_target(self),
            Trajectory::Homing { speed, acceleration } => {
                follow_target(self);
                let gained = if speed < 16 { self.age / 2 } else { self.age.saturating_mul(acceleration) };
                let (step, left) =
                    (gained.saturating_add(1).min(speed).max(1) as f32, distance(self.position, self.aim));
                if left > 1.5 * step {
                    self.position = between(self.position, self.aim, step / left);
                    return false;
                }
            }
            Trajectory::Ballistic(_) => {
                let ((frames, gravity), from) = (self.arc, self.position);
                let flown = (self.age as f32).min(frames);
                self.position = between(self.origin, self.aim, flown / frames);
                self.position[1] += gravity * flown * (frames - flown) / 2.0;
                let enemies = block
                    .victims(lane, [from, self.position], PROXIMITY)
                    .filter(|it| it.is(Mark::SecondTeam) != self.second_team);
                let passes = |at: &Point| distance_from_line(*at, from, self.position) < PROXIMITY;
                let grazed = enemies.map(|it| it.in_leptons()).filter(passes);
                match grazed.min_by(|a, b| distance(*a, from).total_cmp(&distance(*b, from))) {
                    Some(enemy) => self.aim = enemy,
                    None if flown < frames => return false,
                    None => {}
                }
            }
        }
        true
    }

    fn explode(&self, block: &Block<'t>, lane: usize) {
        for victim in block.victims(lane, [self.aim; 2], blast::RADIUS as f32) {
            let at = victim.in_leptons();
            let near = |axis: usize| ((at[axis] / CELL).floor() - (self.aim[axis] / CELL).floor()).abs() <= 1.0;
            let distance = distance(at, self.aim) as i32;
            if distance < blast::RADIUS && near(0) && near(2) {
                self.strike(&victim, self.weapon.damage, distance);
            }
        }
    }

    fn strike(&self, victim: &Entity<'_, 't>, damage: i32, distance: i32) {
        let (hull, allied) = (&victim.model().hull, victim.is(Mark::SecondTeam) == self.second_team);
        if victim.serial() == self.firer.0 || hull.immune {
            return;
        }
        if damage < 0 && distance < 8 {
            victim.be_healed(damage.saturating_neg(), allied);
        }
        if damage <= 0 || hull.type_immune && allied && victim.model_id() == self.firer_model {
            return;
        }
        let (warhead, before) = (&self.weapon.warhead, victim.health());
        let damage = blast::damage(damage, warhead, hull.armor, victim.is_prone(), distance, &victim.globals().warfare);
        if damage <= 0 {
            return;
        }
        let reprieved = damage >= before && hull.cyborg && !victim.is(Mark::Prone);
        victim.set_blame(self.credit);
        victim.set_health(if reprieved { (victim.max_health() / 4).max(1) } else { before - damage.min(before) });
        if reprieved {
            victim.note(What::Reprieve, 0);
            victim.lie_prone(if hull.fearless { victim.now() + crate::NEVER } else { victim.stands_at() });
            victim.set_prone_since(victim.now() - 1);
        }
        let firer = victim.block.find(victim.fight(), self.firer.0, self.firer.1);
        victim.report_blow(self.credit, firer.as_ref(), BlowResult::Hit, before);
        let from = [self.origin[0], self.origin[2]].map(|leptons| leptons / LEPTONS_PER_PIXEL);
        let cause = Cause::Blast { reprieved };
        victim.feel(&Wound { before, from, cause, explosive: warhead.explosive, critical: false, guard_broke: false });
        if !victim.is(Mark::Dead) {
            victim.take_fright();
        } else if victim.model().plain(Reaction::Fall).is_some() && !victim.is(Mark::Slow) {
            victim.collapse(&Attack { drop: victim.globals().drop, ..Attack::default() });
        } else {
            victim.remove();
        }
    }
}
