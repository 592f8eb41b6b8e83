//! A version that is ready to be compared, and the match-ups that it has.

use std::path::Path;

use serde_json::{Value, json};

use super::version::{Kind, Version};
use crate::import::Source;
use crate::output::{Cell, Columns, Table};
use crate::roster::{Grade, Level, Note, Roster};
use crate::scenario::{Plan, Scenario, Team};
use crate::study::entrants::{entrants, usual_for_each_pair};
use crate::study::{Answer, open};
use crate::{Error, Place, Result};

pub(super) struct Side {
    pub name: String,
    /// With its defaults filled in.
    pub scenario: Scenario,
    /// Its game as the files have it, and its plan. A result whose game has changed since has neither.
    pub game: Option<(Roster, Plan)>,
    /// Set if its fights are stored.
    pub stored: Option<Answer>,
    pub points: Vec<Point>,
    /// The swept values, in a row for each of the `points`.
    pub swept: Table,
    pub notes: Vec<Note>,
}

pub(super) struct Point {
    pub number: u64,
    pub teams: [String; 2],
    pub coverage: Grade,
    /// Every stored fight has a lower number than this.
    pub end: u64,
}

impl Side {
    pub fn both(versions: [&Version; 2]) -> Result<[Self; 2]> {
        let [old, new] = versions.map(|version| (!version.is_stored()).then(|| Draft::of(version)).transpose());
        let mut drafts = [old?, new?];
        if let [Some(old), Some(new)] = &mut drafts
            && versions.iter().all(|version| version.scenario.teams.is_empty())
        {
            // A fighter's draws go by its place in the pair, so both sides take one order.
            let named = |team: &Team| team.members[0].model.to_lowercase();
            old.teams.retain(|team| new.teams.iter().any(|other| named(other) == named(team)));
            new.teams = old.teams.clone();
            if old.teams.len() < 2 {
                let error = Error::new("the two games do not have two fighters in common");
                return Err(error.help("`guardbreak check` lists a game's fighters"));
            }
        }
        let side = |version: &Version, draft: Option<Draft>| match (draft, &version.kind) {
            (Some(draft), _) => Self::played(&version.scenario, draft),
            (_, Kind::Result(folder)) => Self::stored(folder, version.scenario.sources.clone()),
            _ => unreachable!("whatever is not stored has a draft"),
        };
        let [old, new] = drafts;
        Ok([side(versions[0], old)?, side(versions[1], new)?])
    }

    fn played(scenario: &Scenario, Draft { roster, teams, mut notes }: Draft) -> Result<Self> {
        let fights = scenario.fights.or((teams.len() > 2).then(|| usual_for_each_pair(&teams, false)));
        let plan = Plan::on(roster.clone(), &Scenario { teams, fights, ..scenario.clone() })?;
        let point = |number| {
            let teams = plan.teams_at(number).map(|team| team.name.clone());
            Point { number, teams, coverage: plan.coverage_at(number), end: u64::MAX }
        };
        let points: Vec<_> = (0..plan.points()).map(point).collect();
        let swept = Columns::of(&points).point(|it| it.number).swept(&plan, |it| it.number).finish();
        notes.extend_from_slice(plan.notes());
        Ok(Self {
            name: Vec::from_iter(scenario.sources.iter().map(Source::name)).join(" + "),
            scenario: plan.scenario().clone(),
            game: Some((roster, plan)),
            stored: None,
            points,
            swept,
            notes,
        })
    }

    fn stored(folder: &Path, sources: Vec<Source>) -> Result<Self> {
        let (answer, scenario, place) =
            (open(folder)?, Scenario::stored_in(folder)?, Place::file(folder.to_string_lossy()));
        let (points, swept) = answer.table("summary").and_then(|it| summarised(it, &scenario)).ok_or_else(|| {
            let error = Error::new(format!("this result of `{}` has no summary of fights", answer.command));
            error.at(place.clone()).help("give a folder that `run --out` or `matrix --out` wrote")
        })?;
        let mut notes = answer.notes.clone();
        let game = Scenario::of_result(folder, sources.clone());
        let game = match game.and_then(|(scenario, roster)| Ok((roster.clone(), Plan::on(roster, &scenario)?))) {
            Err(error) if !sources.is_empty() => return Err(error.help("give the game's files as they were then")),
            Err(_) => {
                let message = "its game has changed or moved since, so its stored fights are compared, but not its \
                    values; to list those too, give a copy of the game as it was with --old-source or --new-source";
                notes.push(Note::new(Level::Warning, message).at(place.clone()));
                None
            }
            Ok(game) => Some(game),
        };
        if answer.about.contains_key("partial") {
            let message = "this is a shard or a stopped run, so only the fights that it has are compared";
            notes.push(Note::new(Level::Warning, message).at(place.clone()));
        }
        let version = answer.about.get("run").and_then(|run| run["version"].as_str());
        if let Some(version) = version.filter(|version| *version != env!("CARGO_PKG_VERSION")) {
            let message = format!("guardbreak {version} played these fights, and its rules may differ from today's");
            notes.push(Note::new(Level::Warning, message).at(place));
        }
        Ok(Self { name: folder.display().to_string(), scenario, game, stored: Some(answer), points, swept, notes })
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.game.as_ref().map(|(_, plan)| plan)
    }

    /// The names of the swept columns in lower case and in order, each with its place.
    pub fn axes(&self) -> Vec<(String, usize)> {
        let fields = self.swept.schema_ref().fields().iter().map(|field| field.name().to_lowercase());
        let mut axes = Vec::from_iter(fields.zip(0..).skip(1));
        axes.sort();
        axes
    }

    /// A swept value of the point at this place.
    pub fn value(&self, column: usize, place: usize) -> String {
        match Cell::at(self.swept.column(column), place) {
            Cell::Real(number) => number.to_string(),
            Cell::Text(word) => word.to_owned(),
            other => json!(other).to_string(),
        }
    }
}

/// The points of a stored summary, and their swept values.
fn summarised(summary: &Table, scenario: &Scenario) -> Option<(Vec<Point>, Table)> {
    let firsts = arrow_array::UInt64Array::from_iter_values((0..summary.num_rows() as u64).step_by(2));
    let summary = arrow_select::take::take_record_batch(summary, &firsts).ok()?;
    let cell = |name: &str, row| summary.column_by_name(name).map_or(Value::Null, |it| json!(Cell::at(it, row)));
    let point = |row| {
        let [team, opponent] = ["team", "opponent"].map(|name| cell(name, row).as_str().map(str::to_owned));
        let grades = [Grade::Full, Grade::Partial, Grade::None];
        Some(Point {
            number: cell("point", row).as_u64()?,
            teams: [team?, opponent?],
            coverage: grades.into_iter().find(|grade| cell("coverage", row) == grade.to_string())?,
            // A shard has few fights, of any numbers.
            end: cell("fights", row).as_u64()?.max(scenario.fights.unwrap_or(0)),
        })
    };
    let keys = Vec::from_iter(0..summary.schema_ref().index_of("team").ok()?);
    Some(((0..summary.num_rows()).map(point).collect::<Option<_>>()?, summary.project(&keys).ok()?))
}

/// A game that has been read, and the teams that it is to field.
struct Draft {
    roster: Roster,
    teams: Vec<Team>,
    notes: Vec<Note>,
}

impl Draft {
    fn of(Version { scenario, kind }: &Version) -> Result<Self> {
        let roster = scenario.load()?;
        let (mut teams, mut notes) = entrants(&roster, scenario, None)?;
        if matches!(kind, Kind::Borrower) && teams.len() > 2 {
            // The other side's matrix may have fighters that this game has lost.
            teams.retain(|team| {
                let fit = team.members.iter().try_for_each(|it| roster.require(roster.find(&it.model)?));
                let left_out = |error: Error| Note::new(Level::Warning, format!("a team is left out: {}", error.cause));
                fit.map_err(|error| notes.push(left_out(error))).is_ok()
            });
        }
        Ok(Self { roster, teams, notes })
    }
}
