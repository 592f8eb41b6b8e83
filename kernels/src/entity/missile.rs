//! A missile's launch, what it meets on its way, and its impact.

use std::array::from_fn;

use super::Entity;
use super::blow::Contact;
use super::spawn::Birth;
use crate::buffers::{Driver, Mark};
use crate::lanes::One;
use crate::model::{Attack, Flight, Luck, Shot, TICKS_PER_SECOND, When};
use crate::rules::draw::Purpose;
use crate::rules::missile;
use crate::rules::overlap::{Extent, Span};
use crate::tables::Class;
use crate::{BlowResult, FlightEnd, MAX_TICKS, What};

/// How wide of its target a miss is aimed, in metres.
const MISS: [f32; 2] = [0.2, 1.0];

impl<'t> Entity<'_, 't> {
    /// Enters a frame of an animation that fires a missile.
    pub fn handle_shot(&self, shot: &'t Shot, frame: u16) {
        let Some(flight) = &self.matchup().extra(shot.missile).flight else { return };
        if frame == shot.launch_frame {
            self.set([Mark::Nocked, Mark::Launching]);
            self.note_lasting(What::Launch { hidden: flight.hidden_launch, cancelled: false }, MAX_TICKS);
        }
        if frame == shot.release_frame {
            self.end_launch(false);
            self.release(shot, flight);
        }
    }

    pub fn end_launch(&self, interrupted: bool) {
        self.clear([Mark::Nocked, Mark::Launching]);
        self.conclude(|what| match what {
            What::Launch { hidden, .. } => Some(What::Launch { hidden, cancelled: interrupted }),
            _ => None,
        });
    }

    /// The height of the middle of its body above its feet.
    fn chest(&self) -> Option<f32> {
        self.current_frame().bodies.first().map(|body| -(body.area.y as f32 + body.area.height as f32 / 2.0))
    }

    fn release(&self, shot: &'t Shot, flight: &Flight) {
        let behind = |other: &Self| (other.x() - self.x()) * self.ahead() < 0.0;
        let foes = self.rivals().filter(|other| self.seeks(other) && !other.is(Mark::Dead));
        let target =
            foes.min_by(|a, b| behind(a).cmp(&behind(b)).then(self.distance_to(a).total_cmp(&self.distance_to(b))));
        let position = [self.x(), self.y() + shot.height, self.z()];
        let birth = Birth {
            model: self.matchup().extra(shot.missile),
            id: shot.missile,
            position,
            right: self.is(Mark::Right),
            driver: Driver::Passive,
            class: Class::Untouchable,
            allegiance: self.allegiance(),
        };
        let Some(missile) = self.beget(&birth, true) else { return };
        missile.make_entrance();

        let mut dice = missile.dice(Purpose::Luck, 0);
        let misses = dice.passes(shot.attack.luck.miss_chance);
        let chest = target.and_then(|target| target.chest()).unwrap_or(shot.height);
        let straight_ahead = [position[0] + self.ahead(), position[1], position[2]];
        let mut aim = target.map_or(straight_ahead, |it| [it.x(), it.y() + chest, it.z()]);
        if misses {
            missile.note(What::Miss, 0);
            aim[2] += dice.between(MISS) * flight.metre * if dice.passes(0.5) { 1.0 } else { -1.0 };
        }
        missile.set_shot(Some(shot));
        missile.set_quarry(target.map_or(-1, |target| target.identity()));
        missile.set_aim_height(chest);
        missile.mark(Mark::Astray, misses);
        missile.mark(Mark::Homes, target.is_some() && !misses && !flight.simulated);
        missile.set_course(flight, aim);
    }

    fn set_course(&self, flight: &Flight, aim: [f32; 3]) {
        let way: [f32; 3] = from_fn(|axis| aim[axis] - self.position()[axis]);
        let distance = (way[0] * way[0] + way[1] * way[1] + way[2] * way[2]).sqrt();
        let heading = if distance > 0.0 { way.map(|part| part / distance) } else { [self.ahead(), 0.0, 0.0] };
        self.slot.missiles().write(self.lane, flight, heading, aim, distance);
        self.set_speed(missile::release_speed(flight));
        self.start_swing();
        // It may start, or be aimed, beyond a wall, since fighters walk off the screen.
        self.set_x_min(self.x().min(aim[0]).min(0.0) - self.wall_clearance(flight));
        self.set_x_max(self.x().max(aim[0]).max(self.arena().width as f32) + self.wall_clearance(flight));
        self.set([Mark::Missile, Mark::Dormant]);
        self.clear([Mark::Aloft, Mark::Lost, Mark::Idle]);
        self.mark(Mark::Sweeps, flight.meets_creatures || !self.is(Mark::Homes));
        self.mark(Mark::MindsScenery, flight.hits_scenery && !self.matchup().scenery.is_empty());
        self.note_lasting(What::Flight { hums: flight.hums, end: FlightEnd::Unfinished }, MAX_TICKS);
    }

    /// One that ignores walls flies on to where nobody can be.
    fn wall_clearance(&self, flight: &Flight) -> f32 {
        if flight.hits_scenery { 0.0 } else { 3000.0 }
    }

    /// How far along a step it enters this entity's body, which is taken to be as deep as it is wide.
    fn is_entered(&self, from: [f32; 3], to: [f32; 3]) -> Option<f32> {
        let entries = self.current_frame().bodies.iter().filter_map(|body| {
            let Extent { x, y, z } = Extent::from(body.area).placed(self.stance());
            let ends = |span: Span<One>| [span.least.get() as f32, span.most.get() as f32];
            let (girth, [back, front]) = (body.area.width as f32 / 2.0, ends(z));
            missile::entry(from, to, [ends(x), ends(y), [back.min(self.z() - girth), front.max(self.z() + girth)]])
        });
        entries.min_by(f32::total_cmp)
    }

    /// Deals with all that its last step may have run into, in the order in which it met them.
    pub fn resolve_step(&self, arrived: bool, exhausted: bool) {
        let (Some(shot), Some(flight)) = (self.shot(), &self.model().flight) else { return };
        let (from, to) = (self.slot.missiles().last_position(self.lane), self.position());
        let can_be_hit = |it: &Self| it.is(Mark::Exposed) && !it.is(Mark::Dead) && !it.is(Mark::Invincible);
        let target = self.rivals().find(|other| other.identity() == self.quarry() && can_be_hit(other));
        let target = target.filter(|_| !self.is(Mark::Astray));
        let homes = self.is(Mark::Homes);

        let scenery = self.matchup().scenery.iter().filter(|_| flight.hits_scenery);
        let boxes = scenery.filter_map(|it| missile::entry(from, to, [it.x, it.y, it.z]));
        let beyond = |axis: usize, limit: f32| (limit - from[axis]) / (to[axis] - from[axis]);
        let wall =
            [self.x_min(), self.x_max()].into_iter().find(|&wall| !homes && (wall - from[0]) * (wall - to[0]) < 0.0);
        let ends = [
            (
                if homes { arrived.then_some(1.0) } else { target.and_then(|it| it.is_entered(from, to)) },
                FlightEnd::Hit,
            ),
            (boxes.min_by(f32::total_cmp), FlightEnd::Scenery),
            (wall.map(|wall| beyond(0, wall)), if flight.hits_scenery { FlightEnd::Scenery } else { FlightEnd::Spent }),
            ((!homes && to[1] < 0.0).then(|| if from[1] > 0.0 { beyond(1, 0.0) } else { 0.0 }), FlightEnd::Ground),
            (exhausted.then_some(1.0), FlightEnd::Spent),
        ];
        let end = ends.into_iter().filter_map(|(share, end)| Some((share?, end))).min_by(|a, b| a.0.total_cmp(&b.0));

        let creature = |it: &Self| matches!(it.class(), Class::Fighter | Class::Npc) && can_be_hit(it);
        let bystander = |it: &Self| it.identity() != self.quarry() && it.reference() != self.root();
        let near = flight.meets_creatures.then(|| self.others_within(self.speed())).into_iter().flatten();
        for other in near.filter(|it| creature(it) && bystander(it)) {
            let in_the_way = other.is_entered(from, to).is_some_and(|share| end.is_none_or(|end| share <= end.0));
            if in_the_way && !self.state().passed.borrow().contains(&other.identity()) {
                self.pass_through(&other, shot, flight);
            }
        }
        if let Some((share, end)) = end {
            self.set_x(from[0] + (to[0] - from[0]) * share);
            self.set_y(from[1] + (to[1] - from[1]) * share);
            self.set_z(from[2] + (to[2] - from[2]) * share);
            let end = match (end, target) {
                (FlightEnd::Hit, Some(target)) => self.impact(&target, shot, flight),
                (FlightEnd::Hit, None) => FlightEnd::Spent,
                (end, _) => end,
            };
            self.end_flight(end, flight);
        }
    }

    fn pass_through(&self, creature: &Self, shot: &Shot, flight: &Flight) {
        self.state().passed.borrow_mut().push(creature.identity());
        self.note(What::PassedThrough, 0);
        self.fire_with_shooter(When::PassThrough, creature);
        if shot.pierces && self.may_damage(creature, false) {
            self.deal(creature, shot, flight);
        }
    }

    fn impact(&self, target: &Self, shot: &Shot, flight: &Flight) -> FlightEnd {
        let result = self.deal(target, shot, flight);
        self.fire_with_shooter(When::Impact, target);
        if result == Some(BlowResult::Blocked) { FlightEnd::Blocked } else { FlightEnd::Hit }
    }

    fn fire_with_shooter(&self, moment: When, other: &Self) {
        for owner in self.follow(self.root()).iter().chain([self]) {
            owner.fire(|when| when == moment, Some(other));
        }
    }

    /// Puts its blow through the block rule, as a knife's.
    fn deal(&self, target: &Self, shot: &Shot, flight: &Flight) -> Option<BlowResult> {
        let attack = Attack {
            damage_type: flight.damage_type.unwrap_or(shot.attack.damage_type),
            luck: Luck { miss_chance: 0.0, ..shot.attack.luck },
            ..shot.attack
        };
        let heading = self.slot.missiles().heading[0].lane(self.lane).get();
        self.mark(Mark::Right, heading > 0.0 || heading == 0.0 && self.is(Mark::Right));
        // It has come as far as the target, which must still turn to the side that it came from.
        let (x, body) = (self.x(), target.current_frame().bodies.first()?);
        self.set_x(target.x() - self.ahead());
        let point = [x, self.y(), self.z()].map(|pixels| pixels as i32);
        let contact = Contact { attacker: *self, target: *target, attack, body, point, critical: false }.with_luck();
        let result = contact.map(|mut contact| {
            contact.attack.force = missile::with_bonus(contact.attack.force, flight);
            let blow = contact.blow();
            contact.apply(&blow, &blow.judge())
        });
        self.set_x(x);
        result
    }

    fn end_flight(&self, how: FlightEnd, flight: &Flight) {
        self.conclude(|what| {
            matches!(what, What::Flight { .. }).then_some(What::Flight { hums: flight.hums, end: how })
        });
        let lingers = flight.timeout.saturating_add(if flight.fades { TICKS_PER_SECOND * 3 / 4 } else { 0 });
        if how != FlightEnd::Spent && lingers > 0 {
            self.note(What::Lingering(how), lingers);
        }
        self.remove();
    }
}
