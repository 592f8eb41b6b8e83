//! Brings each old fight together with the new one of its number, whether they are stored or yet to be played.

use std::collections::HashMap;
use std::ops::Range;

use super::side::Side;
use super::sums::{Bout, Sums, TALLIES, after_stopping};
use crate::output::{Cell, Table};
use crate::scenario::Plan;
use crate::sim::Lot;
use crate::study::Answer;
use crate::study::play::Rounds;
use crate::{Error, Place, Result};

/// Bounds the fights that are held in memory.
const FIGHTS_AT_ONCE: u64 = 1 << 17;

/// A point that both sides have.
#[derive(Clone, Debug)]
pub(super) struct Match {
    /// Its places among the old points and among the new.
    pub places: [usize; 2],
    /// The new side names its teams the other way round.
    pub turned: bool,
    pub sums: Sums,
}

/// The points of the same teams and swept values. Two scenarios of two teams each are matched whatever their names.
pub(super) fn matches(sides: &[Side; 2]) -> Result<Vec<Match>> {
    let axes = sides.each_ref().map(Side::axes);
    if !axes[0].iter().map(|axis| &axis.0).eq(axes[1].iter().map(|axis| &axis.0)) {
        let help = "give both the same --sweep, or fix the path in both with --set";
        return Err(Error::new("the two sides do not sweep the same paths").help(help));
    }
    let values = |side: usize, place| Vec::from_iter(axes[side].iter().map(|axis| sides[side].value(axis.1, place)));
    let names = |side: usize, place: usize| sides[side].points[place].teams.each_ref().map(|name| name.to_lowercase());
    let by_name = sides.iter().any(|side| side.scenario.teams.len() > 2);
    let key = |side, place| {
        let mut names = names(side, place);
        names.sort();
        (by_name.then_some(names), values(side, place))
    };
    let mut new: HashMap<_, _> = (0..sides[1].points.len()).rev().map(|place| (key(1, place), place)).collect();
    let found = (0..sides[0].points.len()).filter_map(|old| {
        let new = new.remove(&key(0, old))?;
        let ([a, b], [c, d]) = (names(0, old), names(1, new));
        Some(Match { places: [old, new], turned: a == d && b == c, sums: Sums::default() })
    });
    let help = "both need the same swept values and, if either has over two teams, teams of the same names";
    let found = Some(Vec::from_iter(found)).filter(|found| !found.is_empty());
    found.ok_or_else(|| Error::new("the two sides have no match-up in common").help(help))
}

/// Consecutive fights of the match at a place.
type Stretch = (usize, Range<u64>);

pub(super) struct Pairing<'p, 'o> {
    sides: &'p [Side; 2],
    matches: &'p mut [Match],
    rounds: &'p mut Rounds<'o>,
}

impl<'p, 'o> Pairing<'p, 'o> {
    /// Fills in the sums, from at most `limit` stored fights a match.
    pub fn fill(sides: &'p [Side; 2], matches: &'p mut [Match], limit: u64, rounds: &'p mut Rounds<'o>) -> Result<()> {
        let mut pairing = Self { sides, matches, rounds };
        match sides.each_ref().map(|side| (&side.stored, side.plan())) {
            [(Some(old), _), (Some(new), _)] => pairing.read_both([old, new], limit),
            [(Some(old), _), (_, Some(new))] => pairing.play_after(0, old, new, limit),
            [(_, Some(old)), (Some(new), _)] => pairing.play_after(1, new, old, limit),
            [(_, Some(old)), (_, Some(new))] => pairing.play_both([old, new]),
            _ => unreachable!("a side is stored or has a plan"),
        }
    }

    fn play_both(&mut self, plans: [&Plan; 2]) -> Result<()> {
        let (fights, precision) = (plans[0].fights().max(plans[1].fights()), precision(self.sides));
        let confidence = after_stopping();
        let due = |(place, Match { sums, .. }): (usize, &Match)| {
            let look = precision.map_or(Some(fights), |points| sums.next_look(points / 100.0, confidence))?;
            Some((place, sums.shares.pairs()..look)).filter(|(_, numbers)| !numbers.is_empty())
        };
        loop {
            let mut round: Vec<Stretch> = self.matches.iter().enumerate().filter_map(due).rev().collect();
            if round.is_empty() {
                return Ok(());
            }
            self.rounds.expected += 2 * round.iter().map(|(_, numbers)| numbers.end - numbers.start).sum::<u64>();
            while !round.is_empty() {
                let stretches = take(&mut round);
                let (old, new) = (self.play(0, plans[0], &stretches)?, self.play(1, plans[1], &stretches)?);
                self.count(&stretches, [old, new]);
            }
        }
    }

    /// Plays the other side's fight for each that is stored.
    fn play_after(&mut self, side: usize, stored: &Answer, other: &Plan, limit: u64) -> Result<()> {
        let end = |it: &Match| self.sides[side].points[it.places[side]].end.min(limit);
        self.rounds.expected = self.matches.iter().map(end).sum();
        for batch in self.read(side, stored, limit)? {
            let batch = batch?;
            let runs = batch.chunk_by(|(a, _), (b, _)| (a.0, a.1 + 1) == *b);
            let stretches = Vec::from_iter(runs.map(|run| (run[0].0.0, run[0].0.1..run[0].0.1 + run.len() as u64)));
            let mut bouts =
                [batch.into_iter().map(|(_, bout)| bout).collect(), self.play(1 - side, other, &stretches)?];
            bouts.swap(0, side);
            self.count(&stretches, bouts);
        }
        Ok(())
    }

    /// Reads from whichever side has fewer fights waiting for their twins, which keeps both few.
    fn read_both(&mut self, stored: [&Answer; 2], limit: u64) -> Result<()> {
        let mut streams = [self.read(0, stored[0], limit)?.fuse(), self.read(1, stored[1], limit)?.fuse()];
        let mut waiting = [HashMap::new(), HashMap::new()];
        loop {
            self.rounds.options.unless_stopped()?;
            let behind = usize::from(waiting[1].len() < waiting[0].len());
            let next = [behind, 1 - behind].into_iter().find_map(|side| Some((side, streams[side].next()?)));
            let Some((side, batch)) = next else { return Ok(()) };
            for (key, bout) in batch? {
                match waiting[1 - side].remove(&key) {
                    Some(twin) if side == 0 => self.matches[key.0].count(key.1, bout, twin),
                    Some(twin) => self.matches[key.0].count(key.1, twin, bout),
                    None => drop(waiting[side].insert(key, bout)),
                }
            }
        }
    }

    fn play(&mut self, side: usize, plan: &Plan, stretches: &[Stretch]) -> Result<Vec<Bout>> {
        let point = |place: usize| self.sides[side].points[self.matches[place].places[side]].number;
        let lots = stretches.iter().map(|(place, numbers)| Lot { point: point(*place), numbers: numbers.clone() });
        let mut bouts = Vec::new();
        self.rounds.play(plan, lots, true, |sample| bouts.extend(sample.rows.outcomes.iter().map(Bout::of)))?;
        Ok(bouts)
    }

    fn count(&mut self, stretches: &[Stretch], [old, new]: [Vec<Bout>; 2]) {
        let keys = stretches.iter().flat_map(|(place, numbers)| numbers.clone().map(move |number| (*place, number)));
        for ((place, number), (old, new)) in keys.zip(old.into_iter().zip(new)) {
            self.matches[place].count(number, old, new);
        }
    }

    /// A side's stored fights that the other side can have too, each with its match's place and its number.
    fn read(&self, side: usize, stored: &Answer, limit: u64) -> Result<impl Iterator<Item = Result<Batch>> + use<>> {
        let wanted = self.matches.iter().enumerate().map(|(place, it)| {
            let [own, other] = [side, 1 - side].map(|side| &self.sides[side].points[it.places[side]]);
            (own.number, Wanted { place, first_team: own.teams[0].clone(), end: other.end.min(limit) })
        });
        let (wanted, place) = (wanted.collect(), Place::file(&*self.sides[side].name));
        let damaged = move || Error::new("its `fights` table is not as guardbreak wrote it").at(place.clone());
        let damaged = move || damaged().help("run it again");
        Ok(stored.stream("fights")?.map(move |table| bouts(&table?, &wanted).ok_or_else(&damaged)))
    }
}

impl Match {
    fn count(&mut self, number: u64, old: Bout, new: Bout) {
        self.sums.count(number, old, if self.turned { new.turned() } else { new });
    }
}

/// The finer of the sides' precisions, unless a side is stored.
pub(super) fn precision(sides: &[Side; 2]) -> Option<f64> {
    let asked = sides.iter().filter_map(|side| side.scenario.precision).reduce(f64::min);
    asked.filter(|_| sides.iter().all(|side| side.stored.is_none()))
}

/// Takes as many fights as fit in memory off the end of a round.
fn take(round: &mut Vec<Stretch>) -> Vec<Stretch> {
    let (mut taken, mut room) = (Vec::new(), FIGHTS_AT_ONCE);
    while let Some((place, numbers)) = round.pop_if(|_| room > 0) {
        let cut = numbers.end.min(numbers.start + room);
        room -= cut - numbers.start;
        taken.push((place, numbers.start..cut));
        round.extend((cut < numbers.end).then_some((place, cut..numbers.end)));
    }
    taken
}

type Batch = Vec<((usize, u64), Bout)>;

struct Wanted {
    place: usize,
    first_team: String,
    end: u64,
}

fn bouts(table: &Table, wanted: &HashMap<u64, Wanted>) -> Option<Batch> {
    let column = |name: &str| table.column_by_name(name);
    let (point, fight, winner, ticks) = (column("point")?, column("fight")?, column("winner")?, column("ticks")?);
    let names = ["a", "b"].into_iter().flat_map(|team| TALLIES.map(|(name, _)| format!("{name}_{team}")));
    let tallies: Vec<_> = names.map(|name| column(&name)).collect::<Option<_>>()?;
    let mut batch = Vec::new();
    for row in 0..table.num_rows() {
        let whole = |column| if let Cell::Whole(whole) = Cell::at(column, row) { Some(whole) } else { None };
        let (point, number) = (whole(point)?.cast_unsigned(), whole(fight)?.cast_unsigned());
        let Some(wanted) = wanted.get(&point).filter(|wanted| number < wanted.end) else { continue };
        let won = if let Cell::Text(name) = Cell::at(winner, row) { Some(name == wanted.first_team) } else { None };
        let mut bout = Bout { won, ticks: whole(ticks)?, ..Bout::default() };
        for (value, column) in bout.tallies.as_flattened_mut().iter_mut().zip(&tallies) {
            *value = whole(*column)?;
        }
        batch.push(((wanted.place, number), bout));
    }
    Some(batch)
}
