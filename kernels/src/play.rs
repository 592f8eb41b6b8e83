//! Keeps blocks' lanes full of fights until the referee has none left.

use std::collections::BTreeMap;

use crate::buffers::{Block, Detail, Event, LANES, LaneSet, Mark, lanes_in};
use crate::entity::Entity;
use crate::lanes::{Kernel, Lanes, Simd};
use crate::model::TICKS_PER_FRAME;
use crate::score::Score;
use crate::{Fight, Incident, Matchup, Order, Referee};

/// Fights start on multiples of this, so that all lanes think, and skip their attempts, on the same ticks.
const PHASES: i32 = 8;
/// How often fights are checked for a standoff. Logic frames and phases both divide it.
const STANDOFF_TICKS: i32 = 200;
/// No fight starts after this reading of the clock, so that no timer overflows.
const LAST_START: i32 = 1 << 29;

/// Plays fights on this thread until the referee has none left: 64 at a time in spawn order, or else one at a time with
/// the help of the current rayon pool. Panics if the CPU lacks `simd`.
pub fn play<'t>(simd: Simd, referee: &mut dyn Referee<'t>) {
    let mut rings = BTreeMap::new();
    while let Some(fight) = referee.next_fight() {
        let ring = rings.entry(weight_class(fight.matchup)).or_insert_with(|| Ring::new(fight.matchup.order, referee));
        if fight.matchup.uses.frames && !simd.run(Rounds { ring, referee, until: Ring::is_at_logic_frame }) {
            return;
        }
        ring.seat(fight);
        // No fight is taken before there is room for it, which another thread may have sooner.
        if !simd.run(Rounds { ring, referee, until: Ring::has_room }) {
            return;
        }
    }
    rings.values_mut().all(|ring| simd.run(Rounds { ring, referee, until: Ring::is_empty }));
}

/// Every lane of a block pays for its largest fight, so fights share one only with those of about their size.
fn weight_class(matchup: &Matchup) -> Option<u32> {
    (matchup.order == Order::Spawn).then(|| matchup.seats.len().next_power_of_two().ilog2())
}

/// A block, and the fights in its lanes.
struct Ring<'t> {
    block: Box<Block<'t>>,
    /// Each with the clock's reading as it started.
    fights: [Option<(Fight<'t>, i32)>; LANES],
    scores: [Score; LANES],
    busy: LaneSet,
    /// No fight times out before this.
    deadline: i32,
    incidents: Vec<Incident>,
    /// For each team, the lanes in which a member cannot act, if the referee minds.
    helpless: Option<[LaneSet; 2]>,
}

/// Plays on until something holds at a tick on which a fight can start. Gives false if the referee calls it all off.
struct Rounds<'r, 't> {
    ring: &'r mut Ring<'t>,
    referee: &'r mut dyn Referee<'t>,
    until: fn(&Ring<'t>) -> bool,
}

impl Kernel for Rounds<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let Self { ring, referee, until } = self;
        while ring.block.now() % PHASES != 0 || !until(ring) {
            ring.block.tick(lanes);
            if let Some(before) = ring.helpless {
                ring.report_control(before, referee);
            }
            if !ring.block.events.get_mut().is_empty() {
                ring.settle(referee);
            }
            if ring.block.extras.get() {
                ring.block.skip_idle_ticks();
                if ring.block.now() % STANDOFF_TICKS == 0 {
                    ring.time_out_standoffs(ring.block.now());
                }
            }
            if ring.block.now() >= ring.deadline {
                ring.settle(referee);
            }
            if ring.block.now() % PHASES == 0 && referee.calls_off() {
                return false;
            }
        }
        true
    }
}

impl<'t> Ring<'t> {
    fn new(order: Order, referee: &dyn Referee<'t>) -> Box<Self> {
        Box::new(Self {
            block: Block::new(order, if referee.listens() { Detail::Moves } else { Detail::Tallies }, false),
            fights: [None; LANES],
            scores: std::array::from_fn(|_| Score::default()),
            busy: 0,
            deadline: i32::MAX,
            incidents: Vec::new(),
            helpless: referee.minds_control().then_some([0; 2]),
        })
    }

    fn is_empty(&self) -> bool {
        self.busy == 0
    }

    fn has_room(&self) -> bool {
        let shares = self.block.order() == Order::Spawn && self.block.now() <= LAST_START;
        self.is_empty() || shares && self.busy != LaneSet::MAX
    }

    fn is_at_logic_frame(&self) -> bool {
        self.is_empty() || self.block.now() % TICKS_PER_FRAME == 0
    }

    fn seat(&mut self, fight: Fight<'t>) {
        if self.is_empty() {
            self.block.clock.set(0);
        }
        let (lane, now) = (self.busy.trailing_ones() as usize, self.block.now());
        self.scores[lane].reset(fight.matchup);
        self.block.seat(lane, &fight);
        self.fights[lane] = Some((fight, now));
        self.busy |= 1 << lane;
        self.deadline = self.deadline.min(now + fight.matchup.time_limit);
    }

    /// Units that have neither moved nor fired never will, so their fights need not be played to the time limit.
    #[inline(never)]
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
    fn report_control(&mut self, before: [LaneSet; 2], referee: &mut dyn Referee<'t>) {
        let mut helpless = [0; 2];
        for slot in self.block.slots() {
            let members = slot.helpless() & slot.get(Mark::Member) & self.busy;
            helpless[0] |= members & !slot.get(Mark::SecondTeam);
            helpless[1] |= members & slot.get(Mark::SecondTeam);
        }
        for team in 0..2 {
            for lane in lanes_in(before[team] ^ helpless[team]) {
                let Some((fight, start)) = &self.fights[lane] else { continue };
                referee.helpless(fight, team as u8, helpless[team] >> lane & 1 != 0, self.block.now() - start - 1);
            }
        }
        self.helpless = Some(helpless);
    }

    /// Hands on the last tick's events, and ends the fights that are over.
    #[inline(never)]
    fn settle(&mut self, referee: &mut dyn Referee<'t>) {
        let now = self.block.now();
        let mut in_doubt = if now >= self.deadline { self.busy } else { 0 };
        for (lane, event) in self.block.events.get_mut().drain(..) {
            let Some((fight, start)) = &self.fights[lane] else { continue };
            in_doubt |= LaneSet::from(self.scores[lane].count(fight.matchup, &event, now - start)) << lane;
            match &event {
                Event::MoveUsed(used) => referee.move_used(fight, *used),
                Event::Blow { blow, .. } => referee.blow(fight, blow),
                Event::Died(Some(member)) => referee.lost(fight, *member, now - start - 1),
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
                    referee.incidents(&fight, outcome.ticks, &self.incidents);
                }
                referee.finished(&fight, &outcome, &score.members);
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
