//! Fights that the caller steps, reads and changes.

use crate::buffers::{Block, Detail, Event, LANES, Mark};
use crate::entity::Shell;
use crate::lanes::{Kernel, Lanes, One, Simd};
use crate::model::Ticks;
use crate::rules::blow::Blow;
use crate::score::Score;
use crate::step::Pass;
use crate::wave::{Director, Entrant, WaveOutcome};
use crate::{BlowEvent, Fight, Incident, Order, Outcome, Puppet, Tally};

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
    overcrowded: Option<usize>,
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
            overcrowded: None,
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
                if let Event::Overcrowded = event {
                    self.overcrowded.get_or_insert(first + lane);
                }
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

    /// The first fight that was [overcrowded](crate::Ending::Overcrowded), before or after it was decided. It has lacked
    /// an entity or a particle since.
    pub fn overcrowded(&self) -> Option<usize> {
        self.overcrowded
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
