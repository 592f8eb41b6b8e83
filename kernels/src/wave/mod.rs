//! One wave of a side-scrolling level: a hero against those whom the level brings on as he walks.
//!
//! A wave is a fight whose members come on by [`Cue`]s, whose hero comes back when he dies, and whose screen scrolls.
//! Positions stay relative to the screen, so no other rule knows of the scrolling.

mod director;

use std::collections::VecDeque;

pub(crate) use director::Director;

use crate::buffers::{Block, Detail, LANES};
use crate::lanes::{Kernel, Lanes, Simd};
use crate::model::{TICKS_PER_SECOND, Ticks};
use crate::{Fight, Matchup, Order, Place};

/// The level is looked at every so many ticks. Waves start on such ticks, so they have the same phase in any lane.
const BEAT: Ticks = 8;
/// No wave starts after this reading of the clock, so that no timer overflows.
const LAST_START: i32 = 1 << 29;

/// The part of a level from one halt of the screen to the next.
pub struct Wave {
    /// A [scene](crate::Compiler::compile_scene) whose first actor is the hero, placed where he starts and comes back.
    pub matchup: Matchup,
    /// One for each further actor.
    pub guests: Vec<Guest>,
    /// They fire in this order, each once the screen has scrolled to its position.
    pub cues: Vec<(i32, Cue)>,
    /// The scroll position at its start, and the one at which the screen halts.
    pub stretch: [i32; 2],
    /// The group limits in force at its start.
    pub group: [u32; 2],
    /// The death of this many bosses ends it.
    pub last_bosses: Option<u32>,
    /// What holds for its whole level.
    pub rules: LevelRules,
}

/// What holds for every wave of a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LevelRules {
    /// What moves the screen on.
    pub scroll: Scroll,
    /// The most pixels that it moves in a tick.
    pub scroll_speed: f32,
    /// The hero dies when a wave, or a life in it, has lasted this long.
    pub clock: Option<Ticks>,
    /// The height from which he comes back.
    pub respawn_height: f32,
    /// His coming back knocks the enemies down.
    pub respawn_topples: bool,
    /// An enemy that comes on in sight falls from above.
    pub enemies_drop: bool,
    /// A wave is given up when nobody has come on and no enemy has been hurt for this long, or after ten times as long.
    pub patience: Ticks,
}

/// What moves the screen on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroll {
    /// The hero's passing its middle to the right.
    Right,
    /// The same to the left.
    Left,
    /// Time, as in a lift.
    Lift,
    /// His walking into the picture or out of it, which he does only when no enemy is left.
    Depth,
}

/// What is known of an actor besides its model and place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guest {
    /// How far above the floor it comes on.
    pub height: f32,
    /// It is a boss.
    pub boss: bool,
    /// What it leaves when it dies.
    pub item: Option<Item>,
}

/// An entry of a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// The guest with this place in [`Wave::guests`] comes on.
    Enter(u32),
    /// An item lies ready.
    Item(Item),
    /// From now on, when fewer enemies than the first number are present, cues fire until there are the second.
    Group([u32; 2]),
    /// It only has to be reached.
    Mark,
}

/// What picking something up gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// So much health.
    Health(i32),
    /// So much MP.
    Mp(i32),
    /// A life.
    Life,
    /// A credit.
    Credit,
    /// Invincibility for so long.
    Shield(Ticks),
    /// The clock starts again.
    Time,
}

/// What the hero takes from one wave to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carry {
    /// His health. More than he can have is all of it.
    pub health: i32,
    /// His MP, likewise.
    pub mp: i32,
    /// Where he stands, unless the level has only begun.
    pub place: Option<Place>,
}

impl Carry {
    /// As a stage begins.
    pub const FRESH: Self = Self { health: i32::MAX, mp: i32::MAX, place: None };

    /// As the next level of a stage begins. The game takes an empty MP gauge for one that was never set.
    #[must_use]
    pub fn rested(self) -> Self {
        let mp = if self.mp == 0 { i32::MAX } else { self.mp.saturating_add(2) };
        Self { health: self.health.saturating_add(5), mp, place: None }
    }
}

/// One try at a wave. Its outcome depends on nothing else.
#[derive(Clone, Copy)]
pub struct Entrant<'t> {
    /// The wave.
    pub wave: &'t Wave,
    /// Keys its draws, with `number`.
    pub seed: u64,
    /// The number of the run.
    pub number: u64,
    /// How the hero arrives.
    pub carry: Carry,
}

impl<'t> Entrant<'t> {
    pub(crate) fn fight(&self) -> Fight<'t> {
        Fight { matchup: &self.wave.matchup, seed: self.seed, number: self.number, swapped: false, ticket: 0 }
    }
}

/// How a try at a wave went.
#[derive(Clone, Debug, PartialEq)]
pub struct WaveOutcome {
    /// It was played to its end, and not given up.
    pub finished: bool,
    /// It was [overcrowded](crate::Ending::Overcrowded), so the rest says nothing.
    pub overcrowded: bool,
    /// How long it took.
    pub ticks: Ticks,
    /// The ticks for which each member was present, added up.
    pub entity_ticks: u64,
    /// The hero's health as it began.
    pub health_before: i32,
    /// The health that he lost over all his lives, without overkill.
    pub health_lost: i64,
    /// The health that food gave him.
    pub healed: i64,
    /// The lives that he lost.
    pub deaths: i32,
    /// The lives that he picked up.
    pub lives_found: i32,
    /// The credits that he picked up.
    pub credits_found: i32,
    /// The most by which `deaths` was ever ahead of `lives_found`, if he died at all.
    pub lives_down: Option<i32>,
    /// The health that each actor's blows took from him.
    pub harm: Vec<i64>,
    /// How he leaves.
    pub carry: Carry,
}

/// Hears how a try went, and may give a further one.
pub type Sequel<'s, 't> = dyn FnMut(&Entrant<'t>, &WaveOutcome) -> Option<Entrant<'t>> + 's;

/// Plays tries on this thread, 64 at a time, until none is left or `stopped` says so. They finish in no order. Panics
/// if the CPU lacks `simd`.
pub fn play<'t>(simd: Simd, entrants: Vec<Entrant<'t>>, stopped: &dyn Fn() -> bool, sequel: &mut Sequel<'_, 't>) {
    simd.run(Tries { waiting: entrants.into(), stopped, sequel });
}

struct Tries<'a, 's, 't> {
    waiting: VecDeque<Entrant<'t>>,
    stopped: &'a dyn Fn() -> bool,
    sequel: &'a mut Sequel<'s, 't>,
}

impl Kernel for Tries<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let mut block = Block::new(Order::Spawn, Detail::Tallies, false);
        let mut tries: [Option<(Entrant, Director)>; LANES] = std::array::from_fn(|_| None);
        let mut busy = 0;
        while (busy > 0 || !self.waiting.is_empty()) && !(self.stopped)() {
            if busy == 0 {
                block.clock.set(0);
            }
            // Guns run on logic frames, which divide a second.
            let may_start = |entrant: &mut Entrant| {
                block.now() <= LAST_START && (!entrant.wave.matchup.uses.frames || block.now() % TICKS_PER_SECOND == 0)
            };
            for (lane, place) in tries.iter_mut().enumerate().filter(|(_, place)| place.is_none()) {
                let Some(entrant) = self.waiting.pop_front_if(may_start) else { break };
                (*place, busy) = (Some((entrant, Director::new(&block, lane, entrant))), busy + 1);
            }
            for _ in 0..BEAT {
                block.tick(lanes);
            }
            for (lane, event) in block.events.get_mut().drain(..) {
                tries[lane].iter_mut().for_each(|(_, director)| director.hear(&event));
            }
            for (lane, place) in tries.iter_mut().enumerate() {
                let Some((entrant, director)) = place else { continue };
                director.direct(&block);
                if let Some(outcome) = director.outcome() {
                    self.waiting.extend((self.sequel)(entrant, outcome));
                    block.empty(lane);
                    block.events.get_mut().retain(|event| event.0 != lane);
                    (*place, busy) = (None, busy - 1);
                }
            }
        }
    }
}
