//! Fights that the caller steps, reads and changes.

use crate::buffers::{Block, Detail, Driver, Event, LANES, Mark};
use crate::entity::{Entity, Shell};
use crate::lanes::{Kernel, Lanes, One, Simd};
use crate::model::{Anim, Frame, Keys, Kind, ModelId, Property, Reaction, Role, Ticks};
use crate::rules::blow::Blow;
use crate::score::Score;
use crate::step::Pass;
use crate::wave::{Director, Entrant, WaveOutcome};
use crate::{BlowEvent, Fight, Incident, MemberId, Order, Outcome, Tally};

/// Fights that start together and are stepped by the caller. Each plays exactly as it does in [`play`](crate::play),
/// but goes on after it is decided.
pub struct World<'t> {
    simd: Simd,
    /// A battle has a block to itself.
    per_block: usize,
    blocks: Vec<Box<Block<'t>>>,
    fights: Vec<(Fight<'t>, Score, Option<Outcome>)>,
    blows: Vec<BlowRecord>,
    tick: Ticks,
    /// Set if its one fight is a wave of a level.
    director: Option<Director<'t>>,
}

/// A blow of the last step.
#[derive(Clone, Copy)]
pub struct BlowRecord {
    /// The fight's place in the world.
    pub fight: usize,
    /// The serial number of the attacker, if there is one.
    pub attacker: Option<u32>,
    /// The serial number of the target.
    pub target: u32,
    /// What happened.
    pub event: BlowEvent,
    /// For a blow of an attack box: all that it was judged on. [`Blow::judge`] gives each step of the verdict.
    pub evidence: Option<Blow<One>>,
}

/// One entity as it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    /// Counts its fight's entities from 0, in order of spawning.
    pub serial: u32,
    /// Set if it is a member of a team.
    pub member: Option<MemberId>,
    /// The team that it fights for.
    pub team: u8,
    /// Its model, or its armed form.
    pub model: ModelId,
    /// X, Y and Z.
    pub position: [f32; 3],
    /// X, Y and Z.
    pub velocity: [f32; 3],
    /// It faces right.
    pub right: bool,
    /// Its animation.
    pub anim: Anim,
    /// The frame, from 0.
    pub frame: u16,
    /// Its health, which may be below 0.
    pub health: i32,
    /// Its MP.
    pub mp: i32,
    /// Its guard gauge.
    pub guard: i32,
    /// It is standing or walking, and free to act.
    pub idle: bool,
    /// Its guard is up.
    pub blocking: bool,
    /// It is knocked down.
    pub down: bool,
    /// It is in a grab, on either end.
    pub grappling: bool,
    /// It is dead.
    pub dead: bool,
    /// It is a reinforcement that has not come yet.
    pub waiting: bool,
}

/// Where a move starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// The floor.
    Ground,
    /// A jump.
    Jump,
    /// A hold on the target.
    Hold,
}

impl Opening {
    /// That of an animation.
    pub fn of(anim: Anim) -> Self {
        use Role::*;
        match anim {
            Anim::Role(Jump | ForwardJump | RunJump | RunJumpAttack) => Self::Jump,
            Anim::Role(JumpAttack | JumpAttack2 | JumpAttack3 | JumpForward | JumpSpecial) => Self::Jump,
            Anim::Role(GrabAttack | GrabAttack2 | GrabForward | GrabForward2 | GrabBackward) => Self::Hold,
            Anim::Role(GrabBackward2 | GrabUp | GrabUp2 | GrabDown | GrabDown2 | Vault | Throw) => Self::Hold,
            _ => Self::Ground,
        }
    }
}

/// A handle on one entity of a [`World`].
pub struct Puppet<'w, 't>(Entity<'w, 't>);

impl<'t> World<'t> {
    /// Seats the fights at tick 0. With `zero_draws`, every random draw is 0.
    pub fn new(simd: Simd, fights: &[Fight<'t>], zero_draws: bool) -> Self {
        let battles = fights.iter().any(|fight| fight.matchup.order == Order::Simultaneous);
        let per_block = if battles { 1 } else { LANES };
        let blocks = fights.chunks(per_block).map(|fights| {
            let block = Block::new(fights[0].matchup.order, Detail::Frames, zero_draws);
            fights.iter().enumerate().for_each(|(lane, fight)| block.seat(lane, fight));
            block
        });
        let fights = fights.iter().map(|fight| {
            let mut score = Score::default();
            score.reset(fight.matchup);
            (*fight, score, None)
        });
        Self {
            simd,
            per_block,
            blocks: blocks.collect(),
            fights: fights.collect(),
            blows: Vec::new(),
            tick: 0,
            director: None,
        }
    }

    /// One wave of a level, which plays exactly as it does in [`wave::play`](crate::wave::play).
    pub fn of_wave(simd: Simd, entrant: Entrant<'t>, zero_draws: bool) -> Self {
        let mut world = Self::new(simd, &[entrant.fight()], zero_draws);
        world.blocks[0].empty(0);
        world.blocks[0].events.get_mut().clear();
        Self { director: Some(Director::new(&world.blocks[0], 0, entrant)), ..world }
    }

    /// How its wave ended, once it has.
    pub fn wave_outcome(&self) -> Option<&WaveOutcome> {
        self.director.as_ref()?.outcome()
    }

    /// The tick that the next step plays.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// Plays one tick of every fight.
    pub fn step(&mut self) {
        self.simd.run(Step { blocks: &self.blocks, blows_only: false });
        self.tick += 1;
        self.collect();
        self.director.iter_mut().for_each(|director| director.direct(&self.blocks[0]));
    }

    /// Lets every attack box strike, with no thinking, animation, recovery or motion, and no time passing.
    pub fn strike(&mut self) {
        self.simd.run(Step { blocks: &self.blocks, blows_only: true });
        self.collect();
    }

    fn collect(&mut self) {
        self.blows.clear();
        for (block, first) in self.blocks.iter_mut().zip((0..).step_by(self.per_block)) {
            let mut evidence = block.evidence.take().into_iter();
            for (lane, event) in block.events.get_mut().drain(..) {
                let (fight, score, outcome) = &mut self.fights[first + lane];
                self.director.iter_mut().for_each(|director| director.hear(&event));
                if outcome.is_none() {
                    score.count(fight.matchup, &event, self.tick);
                }
                if let Event::Blow { blow, by, on, judged, .. } = event {
                    let evidence = judged.then(|| evidence.next()).flatten();
                    self.blows.push(BlowRecord {
                        fight: first + lane,
                        attacker: by,
                        target: on,
                        event: blow,
                        evidence,
                    });
                }
            }
            for (lane, (fight, score, outcome)) in self.fights[first..].iter_mut().take(self.per_block).enumerate() {
                *outcome = outcome.or_else(|| score.outcome(block, lane, fight.matchup, self.tick));
            }
        }
    }

    /// The blows of the last step.
    pub fn blows(&self) -> &[BlowRecord] {
        &self.blows
    }

    /// The incidents of a fight so far, in the order in which they began. One that is still going on ends in the
    /// far future.
    pub fn incidents(&self, fight: usize) -> Vec<Incident> {
        let mut incidents = Vec::new();
        self.blocks[fight / self.per_block].bouts[fight % self.per_block]
            .log
            .borrow()
            .read_into(self.tick, &mut incidents);
        incidents
    }

    /// Where the shots of a fight's guns are, as X, Y and Z. They move on logic frames.
    pub fn shots(&self, fight: usize) -> Vec<[f32; 3]> {
        self.blocks[fight / self.per_block].bouts[fight % self.per_block]
            .shells
            .borrow()
            .iter()
            .map(Shell::at)
            .collect()
    }

    /// How a fight ended, once it has.
    pub fn outcome(&self, fight: usize) -> Option<Outcome> {
        self.fights[fight].2
    }

    /// What each member of a fight has done so far, in the order of the set-up.
    pub fn tallies(&self, fight: usize) -> &[Tally] {
        &self.fights[fight].1.members
    }

    /// The entities of a fight, in the order in which they take their turns.
    pub fn entities(&self, fight: usize) -> impl Iterator<Item = Puppet<'_, 't>> {
        self.blocks[fight / self.per_block].entities(fight % self.per_block).map(Puppet)
    }

    /// The entity with a serial number, if it is still there.
    pub fn entity(&self, fight: usize, serial: u32) -> Option<Puppet<'_, 't>> {
        self.entities(fight).find(|puppet| puppet.0.serial() == serial)
    }

    /// Fixes the random bits that meet `blockodds` when a blow arrives, or with `None` leaves them to chance.
    pub fn fix_block_roll(&self, fight: usize, roll: Option<u32>) {
        self.blocks[fight / self.per_block].bouts[fight % self.per_block].roll.set(roll);
    }
}

struct Step<'w, 't> {
    blocks: &'w [Box<Block<'t>>],
    blows_only: bool,
}

impl Kernel for Step<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        for block in self.blocks {
            if !self.blows_only {
                block.tick(lanes);
                continue;
            }
            for slot in block.slots() {
                Pass::new(lanes, block, slot).strike(slot.get(Mark::Present) & !slot.get(Mark::Frozen));
            }
        }
    }
}

impl Puppet<'_, '_> {
    /// Its state now.
    pub fn snapshot(&self) -> Snapshot {
        let entity = &self.0;
        Snapshot {
            serial: entity.serial(),
            member: entity.is(Mark::Member).then(|| entity.origin().id),
            team: entity.allegiance().team,
            model: entity.model_id(),
            position: [entity.x(), entity.y(), entity.z()],
            velocity: [entity.vx(), entity.vy(), entity.vz()],
            right: entity.is(Mark::Right),
            anim: entity.animation().id,
            frame: entity.frame(),
            health: entity.health(),
            mp: entity.mp(),
            guard: entity.guard(),
            idle: entity.is(Mark::Idle),
            blocking: entity.is(Mark::Blocking),
            down: entity.is(Mark::Down),
            grappling: entity.is(Mark::Linked),
            dead: entity.is(Mark::Dead),
            waiting: entity.is(Mark::Waiting),
        }
    }

    /// The frame that it shows, with its boxes.
    pub fn frame(&self) -> &Frame {
        self.0.current_frame()
    }

    /// Its health when full.
    pub fn max_health(&self) -> i32 {
        self.0.max_health()
    }

    /// Reads a property.
    pub fn get(&self, property: Property) -> i32 {
        self.0.property(property)
    }

    /// Sets a property, as a trigger would.
    pub fn set(&self, property: Property, value: i32) {
        self.0.set_property(property, value);
    }

    /// Starts an animation with the action that goes with it, as a trigger would. It costs nothing.
    pub fn play(&self, anim: Anim) {
        self.0.perform(anim);
    }

    /// The animations that it has in its present form.
    pub fn animations(&self) -> Vec<Anim> {
        self.0.model().animations.iter().map(|it| it.id).collect()
    }

    /// The animations whose start counts as using a move.
    pub fn moves(&self) -> Vec<Anim> {
        self.0.model().animations.iter().filter(|it| it.is_move).map(|it| it.id).collect()
    }

    /// Starts a move from where it belongs: a jump attack at the take-off of a standing jump, and a grab attack or a
    /// throw in a hold on `partner`, unless that resists. Without a partner those two only play. It costs nothing.
    pub fn demonstrate(&self, anim: Anim, partner: Option<&Self>) {
        let (entity, animation) = (&self.0, self.0.model().find(anim));
        match (Opening::of(anim), partner) {
            (Opening::Jump, _) => {
                entity.set([Mark::Attacking]);
                entity.jump([0.0, entity.model().motion.jump_height, 0.0], animation);
            }
            (Opening::Hold, Some(partner)) => {
                let throws_at_once = !entity.model().has(Role::Grab);
                if !entity.try_grab(&partner.0) || throws_at_once {
                } else if anim == Anim::Role(Role::Throw) {
                    entity.start_throw();
                } else {
                    entity.finish_hold(animation);
                }
            }
            _ => entity.perform(anim),
        }
    }

    /// Knocks it down and skips the flight: it lies in the last frame of its fall.
    pub fn lay_down(&self) {
        let entity = &self.0;
        entity.perform(Anim::plain(Reaction::Fall));
        entity.skip_to(Some(entity.animation().rows.len() as u16 - 1));
        entity.halt();
        entity.clear([Mark::Falling]);
        entity.move_to_height(entity.base());
        entity.wake();
    }

    /// Whether it could start a move at a think that is not put off by a pause or a freeze.
    pub fn can_act(&self) -> bool {
        let entity = &self.0;
        let free = entity.is(Mark::Idle) || entity.kind() == Kind::Player && entity.current_frame().idle;
        free && !entity.is(Mark::Frozen) && entity.think_at() <= entity.now() + 1
    }

    /// Whether it is in pain or blockstun, knocked down, rising, held or frozen.
    pub fn is_helpless(&self) -> bool {
        self.0.slot.helpless() & self.0.bit() != 0
    }

    /// Whether it attacked in the last step.
    pub fn attacked(&self) -> bool {
        self.0.is(Mark::Swinging)
    }

    /// Whether it has damage over time still to come.
    pub fn is_afflicted(&self) -> bool {
        self.0.is(Mark::Afflicted)
    }

    /// Puts it somewhere, facing right or left. Panics unless the position is finite.
    pub fn place(&self, [x, y, z]: [f32; 3], right: bool) {
        assert!(x.is_finite() && y.is_finite() && z.is_finite(), "a position is finite");
        self.0.set_x(x);
        self.0.set_z(z);
        self.0.move_to_height(y);
        self.0.mark(Mark::Right, right);
        self.0.wake_soon();
    }

    /// Sets its X and Z velocity, which it keeps until a rule changes it. Panics unless they are finite.
    pub fn drive(&self, vx: f32, vz: f32) {
        assert!(vx.is_finite() && vz.is_finite(), "a velocity is finite");
        self.0.drive(vx, vz);
    }

    /// Whether [`Self::hold`] reaches it.
    pub fn takes_keys(&self) -> bool {
        self.0.driver() == Driver::Keys
    }

    /// The keys that are down.
    pub fn held(&self) -> Keys {
        self.0.held()
    }

    /// Holds these keys down and lets go of the rest. It notices at its next think.
    pub fn hold(&self, keys: Keys) {
        if self.takes_keys() {
            self.0.hold_keys(keys - Keys::FORWARD - Keys::BACK, Keys::empty());
            self.0.wake_soon();
        }
    }
}
