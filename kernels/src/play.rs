//! Keeps a block's lanes full of fights until the referee has none left.

use crate::buffers::{Block, Detail, Event, LANES, LaneSet, Mark, lanes_in};
use crate::entity::Entity;
use crate::lanes::{Kernel, Lanes, Simd};
use crate::model::TICKS_PER_FRAME;
use crate::score::Score;
use crate::{Fight, Incident, Order, Referee};

/// Fights start on multiples of this, so that all lanes think, and skip their attempts, on the same ticks.
const PHASES: i32 = 8;
/// How often fights are checked for a standoff. Logic frames and phases both divide it.
const STANDOFF_TICKS: i32 = 200;
/// No fight starts after this reading of the clock, so that no timer overflows.
const LAST_START: i32 = 1 << 29;

/// Plays fights on this thread until the referee has none left: 64 at a time in spawn order, or else one at a time with
/// the help of the current rayon pool. Panics if the CPU lacks `simd`.
pub fn play<'t>(simd: Simd, referee: &mut dyn Referee<'t>) {
    let Some(first) = referee.next_fight() else { return };
    let mut ring = Ring {
        block: Block::new(first.matchup.order, if referee.listens() { Detail::Moves } else { Detail::Tallies }, false),
        helpless: referee.minds_control().then_some([0; 2]),
        referee,
        fights: [None; LANES],
        scores: std::array::from_fn(|_| Score::default()),
        busy: 0,
        deadline: i32::MAX,
        exhausted: false,
        waiting: Some(first),
        incidents: Vec::new(),
    };
    simd.run(&mut ring);
}

struct Ring<'r, 't> {
    block: Box<Block<'t>>,
    referee: &'r mut dyn Referee<'t>,
    /// Each with the clock's reading as it started.
    fights: [Option<(Fight<'t>, i32)>; LANES],
    scores: [Score; LANES],
    busy: LaneSet,
    /// No fight times out before this.
    deadline: i32,
    exhausted: bool,
    /// A fight that is to start on the next logic frame, or once the block is empty.
    waiting: Option<Fight<'t>>,
    incidents: Vec<Incident>,
    /// For each team, the lanes in which a member cannot act, if the referee minds.
    helpless: Option<[LaneSet; 2]>,
}

impl Kernel for &mut Ring<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        while self.block.now() % PHASES != 0 || self.refill() {
            self.block.tick(lanes);
            if let Some(before) = self.helpless {
                self.report_control(before);
            }
            if !self.block.events.get_mut().is_empty() {
                self.settle();
            }
            if self.block.extras.get() {
                self.block.skip_idle_ticks();
            }
            if self.block.now() >= self.deadline {
                self.settle();
            }
        }
    }
}

impl Ring<'_, '_> {
    /// Says whether any fight is left to play.
    #[inline(never)]
    fn refill(&mut self) -> bool {
        if self.referee.calls_off() {
            return false;
        }
        if self.busy == 0 {
            self.block.clock.set(0);
        }
        let now = self.block.now();
        if now % STANDOFF_TICKS == 0 && self.block.extras.get() {
            self.time_out_standoffs(now);
        }
        for lane in lanes_in(if self.exhausted || now > LAST_START { 0 } else { !self.busy }) {
            if self.busy != 0 && self.block.order() == Order::Simultaneous {
                break;
            }
            let Some(fight) = self.waiting.take().or_else(|| self.referee.next_fight()) else {
                self.exhausted = true;
                break;
            };
            let other_order = fight.matchup.order != self.block.order();
            if fight.matchup.uses.frames && now % TICKS_PER_FRAME != 0 || other_order && self.busy != 0 {
                self.waiting = Some(fight);
                break;
            } else if other_order {
                self.block = Block::new(fight.matchup.order, self.block.detail, false);
            }
            self.scores[lane].reset(fight.matchup);
            self.block.seat(lane, &fight);
            self.fights[lane] = Some((fight, now));
            self.busy |= 1 << lane;
            self.deadline = self.deadline.min(now + fight.matchup.time_limit);
        }
        self.busy != 0
    }

    /// Units that have neither moved nor fired never will, so their fights need not be played to the time limit.
    fn time_out_standoffs(&mut self, now: i32) {
        let still = |unit: &Entity| {
            let unhurt = unit.health() == unit.max_health() && unit.health() >= unit.yellow_line();
            unhurt && unit.reloaded_at() == 0 && unit.is(Mark::Slow) && !unit.is(Mark::Striding)
        };
        for (lane, (fight, start)) in
            self.fights.iter_mut().enumerate().filter_map(|(lane, it)| Some((lane, it.as_mut()?)))
        {
            let watched = now - *start >= STANDOFF_TICKS && fight.matchup.uses.frames_only;
            if watched && self.block.entities(lane).take_while(still).count() == fight.matchup.seats.len() {
                *start = now - fight.matchup.time_limit;
                self.deadline = now;
            }
        }
    }

    #[inline(never)]
    fn report_control(&mut self, before: [LaneSet; 2]) {
        let mut helpless = [0; 2];
        for slot in self.block.slots() {
            let members = slot.helpless() & slot.get(Mark::Member) & self.busy;
            helpless[0] |= members & !slot.get(Mark::SecondTeam);
            helpless[1] |= members & slot.get(Mark::SecondTeam);
        }
        for team in 0..2 {
            for lane in lanes_in(before[team] ^ helpless[team]) {
                let Some((fight, start)) = &self.fights[lane] else { continue };
                self.referee.helpless(fight, team as u8, helpless[team] >> lane & 1 != 0, self.block.now() - start - 1);
            }
        }
        self.helpless = Some(helpless);
    }

    /// Hands on the last tick's events, and ends the fights that are over.
    #[inline(never)]
    fn settle(&mut self) {
        let now = self.block.now();
        let mut in_doubt = if now >= self.deadline { self.busy } else { 0 };
        for (lane, event) in self.block.events.get_mut().drain(..) {
            let Some((fight, start)) = &self.fights[lane] else { continue };
            in_doubt |= LaneSet::from(self.scores[lane].count(fight.matchup, &event, now - start)) << lane;
            match &event {
                Event::MoveUsed(used) => self.referee.move_used(fight, *used),
                Event::Blow { blow, .. } => self.referee.blow(fight, blow),
                Event::Died(Some(member)) => self.referee.lost(fight, *member, now - start - 1),
                _ => {}
            }
        }
        for lane in lanes_in(in_doubt) {
            let (Some((fight, start)), score) = (self.fights[lane], &mut self.scores[lane]) else { continue };
            if let Some(outcome) =
                score.outcome(&self.block, lane, fight.matchup, (now - start).min(fight.matchup.time_limit))
            {
                self.block.bouts[lane].log.borrow().read_into(outcome.ticks, &mut self.incidents);
                if !self.incidents.is_empty() {
                    self.referee.incidents(&fight, outcome.ticks, &self.incidents);
                }
                self.referee.finished(&fight, &outcome, &score.members);
                self.block.empty(lane);
                self.fights[lane] = None;
                self.busy &= !(1 << lane);
                self.helpless = self.helpless.map(|teams| teams.map(|lanes| lanes & self.busy));
            }
        }
        if now >= self.deadline {
            let deadlines = self.fights.iter().flatten().map(|(fight, start)| start + fight.matchup.time_limit);
            self.deadline = deadlines.min().unwrap_or(i32::MAX);
        }
    }
}
