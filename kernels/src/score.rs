//! A fight's tallies, kept from its events.

use crate::buffers::{Block, Event, LaneSet, Mark, Slot};
use crate::model::Ticks;
use crate::{BlowResult, Ending, Matchup, MoveId, Outcome, Tally};

#[derive(Default)]
pub(crate) struct Score {
    teams: [Tally; 2],
    pub members: Vec<Tally>,
    /// For the members that have been removed: how many, and their ticks in the fight.
    removed: (u64, u64),
    overcrowded: bool,
}

impl Score {
    pub fn reset(&mut self, matchup: &Matchup) {
        let mut members = std::mem::take(&mut self.members);
        members.clear();
        members.resize(matchup.seats.len(), Tally::default());
        *self = Self { members, ..Self::default() };
    }

    /// Counts an event of tick `tick`. Says whether it may have ended the fight.
    #[inline]
    pub fn count(&mut self, matchup: &Matchup, event: &Event, tick: Ticks) -> bool {
        match *event {
            Event::MoveUsed(_) | Event::Blow { seat: None, .. } => {}
            Event::Blow { ref blow, seat: Some(target), .. } => {
                let unblocked = matches!(blow.result, BlowResult::Hit | BlowResult::Knockdown | BlowResult::GuardBreak);
                self.against(matchup, blow.by, target, |tally| {
                    tally.damage += i64::from(blow.damage);
                    tally.hits += u32::from(unblocked);
                    tally.guardbreaks += u32::from(blow.result == BlowResult::GuardBreak);
                });
                self.to(matchup, target, |tally| tally.blocks += u32::from(blow.result == BlowResult::Blocked));
            }
            Event::Knockdown { by, target } => self.against(matchup, by, target, |tally| tally.knockdowns += 1),
            Event::Grab { seat } => self.to(matchup, seat, |tally| tally.grabs += 1),
            Event::Removed => self.removed = (self.removed.0 + 1, self.removed.1 + tick as u64),
            Event::Overcrowded => self.overcrowded = true,
            Event::Died(_) => {}
        }
        matches!(event, Event::Died(_) | Event::Overcrowded)
    }

    fn to(&mut self, matchup: &Matchup, seat: u32, add: impl Fn(&mut Tally)) {
        add(&mut self.members[seat as usize]);
        add(&mut self.teams[usize::from(matchup.seats[seat as usize].id.team)]);
    }

    /// Credits harm to the other team, and to the member whose move did it if that is one of them.
    fn against(&mut self, matchup: &Matchup, by: MoveId, target: u32, add: impl Fn(&mut Tally)) {
        let (victims, doer) = (matchup.seats[target as usize].id.team, by.seat as usize);
        add(&mut self.teams[usize::from(1 - victims)]);
        if matchup.seats[doer].id.team != victims {
            add(&mut self.members[doer]);
        }
    }

    /// The outcome, if the fight in `lane` is over after `ticks`.
    pub fn outcome(&mut self, block: &Block, lane: usize, matchup: &Matchup, ticks: Ticks) -> Option<Outcome> {
        let living = || block.entities(lane).filter(|entity| entity.is(Mark::Member) && !entity.is(Mark::Dead));
        let alive = |slot: &Slot| slot.get(Mark::Member) & !slot.get(Mark::Dead) & block.lanes_of(lane);
        let stands =
            |other_team| block.slots().any(|slot| alive(slot) & (slot.get(Mark::SecondTeam) ^ other_team) != 0);
        let ending = match [LaneSet::MAX, 0].map(stands) {
            _ if self.overcrowded => Ending::Overcrowded,
            [true, false] => Ending::Won(0),
            [false, true] => Ending::Won(1),
            [false, false] => Ending::Draw,
            [true, true] if ticks >= matchup.time_limit => Ending::TimeOut,
            [true, true] => return None,
        };
        for member in living() {
            self.to(matchup, member.seat(), |tally| tally.health_left += i64::from(member.health().max(0)));
        }
        let awaited: u64 = matchup.seats.iter().map(|seat| seat.member.arrives.clamp(0, ticks) as u64).sum();
        let (removed, their_ticks) = self.removed;
        let entity_ticks = (self.members.len() as u64 - removed) * ticks as u64 + their_ticks - awaited;
        Some(Outcome { ending, ticks, entity_ticks, teams: self.teams })
    }
}
