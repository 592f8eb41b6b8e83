//! `check`: what was read, what was ignored, and what cannot be simulated.

use super::Answer;
use super::wording::sentences;
use crate::Result;
use crate::kernels::model::ModelId;
use crate::output::terminal::counted;
use crate::output::{Columns, Table};
use crate::roster::{Grade, Level, Note, Role, Roster};
use crate::scenario::Scenario;

/// What a game's files hold.
#[derive(Clone, Debug)]
pub struct Check {
    /// The game.
    pub roster: Roster,
    /// The models that were looked at.
    pub ids: Vec<ModelId>,
    /// A row for each of them.
    pub models: Table,
    /// Every remark on them, by file and line.
    pub notes: Vec<Note>,
}

/// Reads the scenario's game. With a `model`, looks only at it and at what it throws or spawns.
pub fn check(scenario: &Scenario, model: Option<&str>) -> Result<Check> {
    let roster = scenario.load()?;
    let ids = match model {
        Some(name) => roster.cast(&[roster.find(name)?]),
        None => roster.models().map(|entry| entry.id).collect(),
    };
    let wanted = |note: &&Note| model.is_none() || note.model.is_some_and(|id| ids.contains(&id));
    let mut notes: Vec<_> = roster.notes().iter().filter(wanted).cloned().collect();
    notes.sort_by(|a, b| a.place.cmp(&b.place));

    let entries: Vec<_> = ids.iter().map(|id| roster.entry(*id)).collect();
    let models = Columns::of(&entries)
        .add("name", "", "The model's name", |entry| entry.name.as_str())
        .add("type", "", "Its type in the game's word", |entry| entry.kind.as_str())
        .add("file", "", "Its file", |entry| &*entry.file)
        .add("role", "", "fighter, projectile or other", |entry| entry.role.to_string())
        .add("coverage", "", "How much of it is simulated: full, partial or none", |entry| entry.coverage.to_string())
        .add("health", "health", "Its full health", |entry| roster.model(entry.id).health)
        .add("animations", "count", "Animations that its file starts, repeats included", |entry| {
            entry.anim_lines as u64
        })
        .add("frames", "count", "Frames in its file", |entry| entry.frame_lines as u64)
        .add("label", "", "A projectile's Label", |entry| roster.projectile(entry.id).map(|it| it.label.as_str()))
        .finish();
    Ok(Check { roster, ids, models, notes })
}

impl Check {
    /// What was read, in a sentence or two.
    pub fn verdict(&self) -> String {
        let fighters = self.ids.iter().map(|id| self.roster.entry(*id)).filter(|entry| entry.role == Role::Fighter);
        let graded = |grade| fighters.clone().filter(|entry| entry.coverage == grade).count();
        let at_level = |level, noun| counted(self.notes.iter().filter(|note| note.level == level).count() as u64, noun);
        let (models, rules) = (counted(self.ids.len() as u64, "model"), self.roster.rule_set());
        let [errors, warnings] = [at_level(Level::Error, "error"), at_level(Level::Warning, "warning")];
        let [full, partial, none] = [Grade::Full, Grade::Partial, Grade::None].map(graded);
        let coverage = Some((full + partial + none) as u64).filter(|count| *count > 0).map(|count| {
            format!("Coverage of the {}: {full} full, {partial} partial, {none} none.", counted(count, "fighter"))
        });
        sentences([Some(format!("Read {models} as {rules}, with {errors} and {warnings}.")), coverage])
    }

    /// As the answer of `check`.
    pub fn answer(&self) -> Answer {
        Answer::new("check", [self.verdict()], &self.notes).with_table("models", &self.models)
    }
}
