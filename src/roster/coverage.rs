//! How much of a fighter is simulated.

use std::fmt;

use super::{Level, Note, Roster};
use crate::error::Place;
use crate::kernels::model::{Anim, ModelId};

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
    /// Why it counts.
    pub why: String,
    /// Its first line.
    pub place: Place,
    /// The model that has it.
    pub model: ModelId,
    /// The animation that has it. Unset, it touches them all.
    pub anim: Option<Anim>,
    /// It is a script, where otherwise it is a command.
    pub script: bool,
    /// It may deal damage.
    pub deals_damage: bool,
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
        let hurts = deals_damage(&alone) || brought.iter().any(|other| deals_damage(self.model(*other)));
        let scripted = reasons.iter().any(|gap| gap.deals_damage && (gap.anim.is_some() || gap.model != id));
        Coverage { grade: grade(!reasons.is_empty(), scripted && !hurts), reasons }
    }

    /// Works out the grade that [`super::Entry::coverage`] keeps.
    pub(super) fn grade(&self, id: ModelId) -> Grade {
        let cast = self.cast(&[id]);
        let hurts = cast.iter().any(|other| deals_damage(self.model(*other)));
        let scripted = !hurts && self.gaps(&cast).any(|gap| gap.deals_damage);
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
            Grade::None => "may get all its damage from what is not simulated, so it has no rank",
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

/// Whether a move of its own choosing does damage. The boxes of a fall hurt only when someone throws it.
fn deals_damage(model: &crate::kernels::model::Model) -> bool {
    use crate::kernels::model::{Reaction, Role};
    let hurts = |attack: &crate::kernels::model::Attack| attack.force > 0 || attack.over_time.is_some();
    model.animations.iter().any(|animation| match animation.id {
        Anim::Reaction { reaction: Reaction::Fall, .. } | Anim::Other(_) => false,
        Anim::Role(Role::Throw) => !animation.frames.is_empty() && model.grappling.throw_damage > 0,
        _ => animation.attacks.iter().any(hurts),
    })
}
