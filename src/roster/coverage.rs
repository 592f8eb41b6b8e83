//! How much of a fighter is simulated.

use std::collections::HashSet;
use std::fmt;

use super::{Level, Note, Roster};
use crate::error::Place;
use crate::kernels::model::{Anim, Attack, Model, ModelId, Reaction, Role};

/// How far a figure can be trusted. A worse grade is greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// All that touches a fight is simulated.
    #[default]
    Full,
    /// Some script or command that touches a fight is not.
    Partial,
    /// Its damage comes from what is not simulated, or it could not be read. It must get no rank.
    None,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["full", "partial", "none"][*self as usize])
    }
}

/// Something that touches a fight and is not simulated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    /// The script or command, such as `@cmd dasher`.
    pub what: String,
    /// Why a script counts. It is empty for a command.
    pub why: String,
    /// Its first line.
    pub place: Place,
    /// The model that has it.
    pub model: ModelId,
    /// The animation that has it. Unset, it touches them all.
    pub anim: Option<Anim>,
    /// It is a script, where otherwise it is a command.
    pub script: bool,
    /// Whether it deals damage.
    pub harm: Harm,
}

/// Whether something that is not simulated deals damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    /// It does something else.
    Other,
    /// It may: it creates entities, or its text is missing.
    Possible,
    /// It does.
    Damage,
}

/// A grade, and all that lowers it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// The grade.
    pub grade: Grade,
    /// The model's own gaps, then those of what it throws or spawns.
    pub reasons: Vec<Gap>,
}

impl Roster {
    /// The coverage of a model together with what it throws or spawns.
    pub fn coverage(&self, id: ModelId) -> Coverage {
        Coverage { grade: self.entry(id).coverage, reasons: self.gaps(&self.cast(&[id])).cloned().collect() }
    }

    /// The coverage of one move together with what it throws or spawns.
    pub fn move_coverage(&self, id: ModelId, anim: Anim) -> Coverage {
        let mut alone = self.model(id).clone();
        alone.animations.retain(|animation| animation.id == anim);
        let mut brought = self.cast(&alone.brings().collect::<Vec<_>>());
        brought.retain(|other| *other != id);
        let own = self.entry(id).gaps.iter().filter(|gap| gap.anim.is_none_or(|it| it == anim));
        let reasons: Vec<_> = own.chain(self.gaps(&brought)).cloned().collect();
        let hurts = brought.iter().map(|other| self.model(*other)).chain([&alone]).flat_map(hurting_moves).count() > 0;
        let scripted = reasons.iter().any(|gap| gap.harm != Harm::Other && (gap.anim.is_some() || gap.model != id));
        Coverage { grade: grade(!reasons.is_empty(), scripted && !hurts), reasons }
    }

    /// Works out the grade that [`super::Entry::coverage`] keeps.
    pub(super) fn grade(&self, id: ModelId) -> Grade {
        let cast = self.cast(&[id]);
        let native: usize = cast.iter().map(|other| hurting_moves(self.model(*other)).count()).sum();
        let moves: HashSet<_> = (self.gaps(&cast).filter(|gap| gap.harm == Harm::Damage))
            .filter_map(|gap| Some((gap.model, gap.anim?)))
            .filter(|(model, anim)| hurting_moves(self.model(*model)).all(|hurting| hurting != *anim))
            .collect();
        let scripted = moves.len() > native || (native == 0 && self.gaps(&cast).any(|gap| gap.harm != Harm::Other));
        grade(self.gaps(&cast).next().is_some(), scripted || self.entry(id).fault.is_some())
    }

    /// The note that a result with this fighter must carry, unless its coverage is full.
    pub(super) fn coverage_note(&self, id: ModelId) -> Option<Note> {
        const SHOWN: usize = 4;
        let Coverage { grade, reasons } = self.coverage(id);
        let mut causes = Vec::new();
        for gap in &reasons {
            let owner = if gap.model == id { String::new() } else { format!(" in {}", self.name(gap.model)) };
            let cause = format!("`{}`{owner}", gap.what);
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        let more = causes.len().saturating_sub(SHOWN);
        causes.truncate(SHOWN);
        let verdict = match grade {
            Grade::None => "may get most of its damage from what is not simulated, so it has no rank",
            _ => "is only partly simulated",
        };
        let more = if more > 0 { format!(" and {more} more (`check` lists them)") } else { String::new() };
        let message = format!("{} {verdict}; left out: {}{more}", self.name(id), causes.join(", "));
        Some(Note { model: Some(id), ..Note::new(Level::Warning, message).at(reasons.first()?.place.clone()) })
    }

    fn gaps<'a>(&'a self, models: &'a [ModelId]) -> impl Iterator<Item = &'a Gap> {
        models.iter().flat_map(|id| &self.entry(*id).gaps)
    }
}

fn grade(gaps: bool, hollow: bool) -> Grade {
    match (gaps, hollow) {
        (_, true) => Grade::None,
        (true, _) => Grade::Partial,
        _ => Grade::Full,
    }
}

/// The moves that do damage without a script. The boxes of a fall hurt only when someone throws the model.
fn hurting_moves(model: &Model) -> impl Iterator<Item = Anim> {
    let hurts = |attack: &Attack| attack.force > 0 || attack.over_time.is_some();
    let hurting = model.animations.iter().filter(move |animation| match animation.id {
        Anim::Reaction { reaction: Reaction::Fall, .. } | Anim::Other(_) => false,
        Anim::Role(Role::Throw) => !animation.frames.is_empty() && model.grappling.throw_damage > 0,
        _ => animation.attacks.iter().chain(animation.shot.as_ref().map(|shot| &shot.attack)).any(hurts),
    });
    hurting.map(|animation| animation.id)
}
