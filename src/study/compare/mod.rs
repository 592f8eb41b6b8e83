//! `compare`: what did my edit change?

mod edits;
mod findings;
mod pairing;
mod parting;
mod reach;
mod shift;
mod side;
mod sums;
mod tables;
mod tree;
mod version;

use std::collections::BTreeSet;

pub use edits::{Edit, EditKind};
use pairing::{Match, Pairing};
pub use parting::{Moment, Parting, Split};
use serde::Serialize;
use serde_json::{Map, Value, json};
pub use shift::{PairedFigure, Shift};
use side::Side;
pub use version::Version;

use super::play::Rounds;
use super::{Answer, Confidence, Options, Precision, RunFacts};
use crate::output::Table;
use crate::output::terminal::counted;
use crate::roster::{Level, Note};
use crate::scenario::FIGHTS;

use crate::{Error, Result};

/// Each has its sums in memory, and seventeen rows of a table.
const MAX_MATCH_UPS: usize = 200_000;

/// What to ask of a comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct CompareQuery {
    /// Plays even the match-ups of a roster that no edit can touch.
    pub all: bool,
    /// The points by which a win share may move before [`Comparison::failure`] gives an error.
    pub max_shift: Option<f64>,
    /// The match-up whose fights are followed until they part. Unset, it is the one that shifted most.
    pub point: Option<u64>,
    /// Which pair of its fights. Unset, it is the first that ends with another winner, or else differs at all.
    pub fight: Option<u64>,
}

/// What changed between two versions.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// What was asked.
    pub query: CompareQuery,
    /// The old side's sources or folder, and the new side's.
    pub names: [String; 2],
    /// A match-up each, in the order of the old side's points.
    pub shifts: Vec<Shift>,
    /// The match-ups that were not played, because no edit can touch them.
    pub untouched: u64,
    /// What differs in the scenarios and the games, with what can tell on these fights first.
    pub edits: Vec<Edit>,
    /// Whether the games' files differ at all. Unset if a result's game is no longer to be had.
    pub files_differ: Option<bool>,
    /// Whether fights of one number had the same draws.
    pub shares_draws: bool,
    /// Unset if no fight differs, or if a result's game is no longer to be had.
    pub parting: Option<Parting>,
    /// What the figures must be read with.
    pub notes: Vec<Note>,
    /// How the fights were played. Unset if all were stored.
    pub run: Option<RunFacts>,
    /// The columns `point` and the swept values, in a row for each of the `shifts`.
    keys: Table,
    /// What repeats it.
    about: Map<String, Value>,
}

/// Plays or reads the same fights in two versions of a game, and says what changed.
///
/// ```
/// use guardbreak::study::CompareQuery;
///
/// let old = guardbreak::Scenario { fights: Some(100), ..guardbreak::Scenario::example("tollgate")?.unswept() };
/// let mut new = old.clone();
/// new.changes.push("Wren.health=20".parse()?);
/// let found = guardbreak::compare(&old.into(), &new.into(), &CompareQuery::default(), &Default::default())?;
/// assert!(found.shifts[0].share().is_some_and(|share| share.changed && share.difference.value < 0.0));
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub fn compare(old: &Version, new: &Version, query: &CompareQuery, options: &Options) -> Result<Comparison> {
    let mut rounds = Rounds::new(options);
    let [old, new] = Version::paired(old.clone(), new.clone());
    let limit = [&old, &new].into_iter().filter_map(|version| version.scenario.fights).min();
    check(&old, &new, limit, query, options)?;
    [&old, &new].iter().try_for_each(|version| options.check_folder(&version.scenario.sources))?;
    let sides = Side::both([&old, &new])?;
    let mut matches = pairing::matches(&sides)?;
    let unmatched = sides.each_ref().map(|side| (side.points.len() - matches.len()) as u64);

    let mut edits = edits::of_scenarios(&sides);
    let (in_common, in_fights) = (matches.len(), reach::cast(&sides, &matches));
    if let Some(touched) = reach::touched(&sides, &edits).filter(|_| !query.all) {
        let point = |it: &Match| &sides[0].points[it.places[0]];
        matches.retain(|it| {
            Some(point(it).number) == query.point || point(it).teams.iter().any(|it| touched.contains(it))
        });
    }
    let untouched = (in_common - matches.len()) as u64;
    if matches.len() > MAX_MATCH_UPS {
        let error = Error::new(format!("{} are too many", counted(matches.len() as u64, "match-up")));
        return Err(error.help(format!("a comparison holds {MAX_MATCH_UPS}; give --team, or take wider steps")));
    }
    check_parting(&sides, &matches, query)?;
    let games = sides[0].game.as_ref().zip(sides[1].game.as_ref()).map(|(old, new)| [&old.0, &new.0]);
    edits.extend(games.map(|games| edits::of_games(games, options)).transpose()?.into_iter().flatten());
    for edit in &mut edits {
        edit.in_fights = edit.model.as_ref().is_none_or(|model| in_fights.contains(&model.to_lowercase()));
    }
    edits.sort_by_key(|edit| !edit.in_fights);

    Pairing::fill(&sides, &mut matches, limit.unwrap_or(u64::MAX), &mut rounds)?;
    if matches.extract_if(.., |it| it.sums.shares.pairs() == 0).count() > 0 && matches.is_empty() {
        return Err(Error::new("the two results have no fight in common").help("merge shards before comparing them"));
    }
    let confidence = if pairing::precision(&sides).is_some() { sums::after_stopping() } else { Confidence::USUAL };
    let shifts = shift::shifts(&sides, &matches, confidence);
    let plan = sides.iter().rev().filter(|side| side.stored.is_none()).find_map(Side::plan);
    let run = plan.map(|plan| rounds.facts(plan));
    let [old, new] = sides.each_ref().map(|side| (side.scenario.seed, side.scenario.independent));
    let comparison = Comparison {
        query: *query,
        names: sides.each_ref().map(|side| side.name.clone()),
        parting: part(&sides, &matches, &shifts, query, options)?,
        shifts,
        untouched,
        edits,
        files_differ: games
            .map(|games| games.map(|it| Vec::from_iter(it.sources().iter().map(|it| &it.hash))))
            .map(|[old, new]| old != new),
        shares_draws: old == new,
        notes: notes(&sides, unmatched),
        keys: tables::rows_of(&sides[0].swept, matches.iter().map(|it| it.places[0])),
        about: about(&sides, run.as_ref()),
        run,
    };
    if options.out.is_some() {
        comparison.answer().save(options)?;
    }
    Ok(comparison)
}

fn check(old: &Version, new: &Version, fights: Option<u64>, query: &CompareQuery, options: &Options) -> Result<()> {
    [old, new].iter().filter_map(|it| it.scenario.precision).try_for_each(|points| Precision::new(points).map(drop))?;
    if query.max_shift.is_some_and(|points| !(0.0..=100.0).contains(&points)) {
        Err(Error::new("the greatest shift must be from 0 to 100 points").help("2 lets 50% move to 48% or 52%"))
    } else if fights.is_some_and(|fights| !FIGHTS.contains(&fights)) {
        Err(Error::new(format!("the number of fights must be from {} to {}", FIGHTS.start(), FIGHTS.end())))
    } else if options.record.has_rows() || options.record.timeline {
        Err(Error::new("a comparison records no fights").help("give --record to `run`, for each side"))
    } else if options.out.as_ref().is_some_and(|out| old.is_stored_in(out) || new.is_stored_in(out)) {
        Err(Error::new("the comparison would replace a result that it compares").help("give --out another folder"))
    } else if old.is_stored() && new.is_stored() && (old.is_overridden()? || new.is_overridden()?) {
        let error = Error::new("both sides are result folders, whose fights have been played and cannot be changed");
        Err(error.help("leave out the flags that set up fights, or give a game or a scenario as one side"))
    } else {
        Ok(())
    }
}

/// Refuses before any fight is played, if the pair that is asked for cannot be followed.
fn check_parting(sides: &[Side; 2], matches: &[Match], query: &CompareQuery) -> Result<()> {
    let mut numbers = matches.iter().map(|it| sides[0].points[it.places[0]].number);
    if let Some(point) = query.point.filter(|point| !numbers.any(|number| number == *point)) {
        let help = "the column `point` of --format csv has those that are";
        return Err(Error::new(format!("point {point} is not among those compared")).help(help));
    }
    match sides.iter().find(|side| side.game.is_none()).filter(|_| query.point.or(query.fight).is_some()) {
        Some(side) => {
            Err(Error::new(format!("the fights of {} cannot be played again: its game has changed", side.name))
                .help("give a copy of the game as it was, with --old-source or --new-source"))
        }
        None => Ok(()),
    }
}

fn part(
    sides: &[Side; 2],
    matches: &[Match],
    shifts: &[Shift],
    query: &CompareQuery,
    options: &Options,
) -> Result<Option<Parting>> {
    let chosen = match query.point {
        Some(point) => shifts.iter().position(|shift| shift.point == point),
        None => (0..shifts.len()).min_by(|a, b| shifts[*a].by_interest(&shifts[*b])),
    };
    let (Some(shift), Some(old), Some(new)) = (chosen, sides[0].plan(), sides[1].plan()) else { return Ok(None) };
    // Fights with other draws part for no reason worth showing.
    let telling =
        shifts[shift].telling.filter(|_| old.seed_at(shifts[shift].point) == new.seed_at(shifts[shift].point));
    let Some(fight) = query.fight.or(telling).or(query.point.map(|_| 0)) else { return Ok(None) };
    let [first, second] = [0, 1].map(|side| sides[side].points[matches[shift].places[side]].number);
    Ok(Some(Parting { shift, fight, moments: parting::moments([(old, first), (new, second)], fight, options)? }))
}

/// The new side's notes, and those that only the old side has.
fn notes([old, new]: &[Side; 2], unmatched: [u64; 2]) -> Vec<Note> {
    let known = BTreeSet::from_iter(new.notes.iter().map(|note| &note.message));
    let only_old = old.notes.iter().filter(|note| note.level > Level::Info && !known.contains(&note.message));
    let only_old = only_old.map(|note| Note { message: format!("on the old side, {}", note.message), ..note.clone() });
    let unmatched = ["old", "new"].into_iter().zip(unmatched).filter(|(_, count)| *count > 0).map(|(side, count)| {
        Note::new(Level::Warning, format!("left out: {} that only the {side} side has", counted(count, "match-up")))
    });
    unmatched.chain(only_old).chain(new.notes.iter().cloned()).collect()
}

/// The new side's scenario and sources, and under `old` the old side's.
fn about(sides: &[Side; 2], run: Option<&RunFacts>) -> Map<String, Value> {
    let [old, mut new] = sides.each_ref().map(|side| {
        let mut about = match (&side.stored, side.plan().zip(run)) {
            (Some(stored), _) => stored.clone().with("folder", &side.name).about,
            (_, Some((plan, run))) => Answer::default().played(plan.scenario(), plan.roster(), run).about,
            _ => Map::new(),
        };
        about.retain(|key, _| ["scenario", "sources", "folder"].contains(&key.as_str()));
        about
    });
    new.insert("old".to_owned(), json!(old));
    new
}

impl Comparison {
    /// Its findings, and the tables `shifts`, `differences`, `changes` and `parting`.
    pub fn answer(&self) -> Answer {
        let answer = Answer { about: self.about.clone(), ..Answer::new("compare", self.findings(), &self.notes) };
        let answer = self.run.iter().fold(answer.with("query", self.query), |answer, run| answer.with("run", run));
        answer
            .with_table("shifts", &tables::shifts(self))
            .with_table("differences", &tables::differences(self))
            .with_table("changes", &tables::changes(self))
            .with_table("parting", &tables::parting(self))
    }
}
