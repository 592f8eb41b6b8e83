//! `hit`: one blow, step by step.

mod explain;
mod inputs;
mod staging;
mod table;

pub use explain::{Explanation, Step, explain};
pub(crate) use explain::{chance, explain_in};
pub(crate) use inputs::Lookup;
pub use inputs::{Input, Origin};
pub use staging::AttackBox;
pub use table::{HitTable, hit_table};

use super::Remark;
use super::sparring::{Sparring, has_luck};
use crate::kernels::model::{Anim, Model, ModelId};
use crate::output::result_name;
use crate::roster::{Coverage, Grade, Level, Note, Roster};
use crate::scenario::Scenario;
use crate::{Error, Result};

/// Which blow, on whom, and in what state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HitQuery {
    /// A model and one of its moves, as in `Ralf.attack1`.
    pub attack: String,
    /// The defender. Unset, it is another of the attacker's kind.
    pub on: Option<String>,
    /// What the defender is doing.
    pub posture: Posture,
    /// The defender has its back to the blow.
    pub facing_away: bool,
    /// The defender's health. Unset, it is full.
    pub health: Option<i32>,
    /// The defender's MP. Unset, it is full.
    pub mp: Option<i32>,
    /// Its guard gauge. Unset, it is full.
    pub guard: Option<i32>,
    /// The random bits that meet its `blockodds`. 0 passes any odds.
    pub roll: u32,
    /// Only the boxes of this frame of the move, from 0.
    pub frame: Option<u16>,
    /// Which of those boxes, from 1. Unset, it is the first.
    pub attack_box: Option<usize>,
}

/// What a defender is doing as a blow arrives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Posture {
    /// Standing.
    #[default]
    Idle,
    /// Its guard is up.
    Blocking,
    /// In the air.
    Airborne,
    /// On the floor after a knockdown.
    Lying,
}

/// One blow, played and explained.
#[derive(Clone, Debug)]
pub struct Hit {
    /// The game, after the scenario's changes.
    pub roster: Roster,
    /// What happened, and why.
    pub explanation: Explanation,
    /// Every box that the move shows when it misses, those of what it throws too.
    pub boxes: Vec<AttackBox>,
    /// The place in `boxes` of the one that struck.
    pub chosen: usize,
    /// How much of the move is simulated.
    pub coverage: Coverage,
    /// What the result must be read with.
    pub notes: Vec<Note>,
}

/// Plays one blow of the scenario's game, with its changes and triggers, and explains it.
pub fn hit(scenario: &Scenario, query: &HitQuery) -> Result<Hit> {
    let written = scenario.load()?;
    let (attacker, anim) = find_move(&written, &query.attack)?;
    let defender = query.on.as_ref().map_or(Ok(attacker), |name| written.find(name))?;
    let sparring = Sparring::new(written.clone(), scenario, &[attacker, defender])?;
    let coverage = sparring.roster.move_coverage(attacker, anim);

    let boxes = staging::boxes(&sparring, attacker, anim);
    if boxes.is_empty() && is_aimed(sparring.roster.model(attacker), anim) {
        let cause = format!("{} fires a gun or a PRJ row, and `hit` explains the blows of attack boxes", query.attack);
        return Err(Error::new(cause).help("`guardbreak moves` gives what its shots do"));
    }
    let chosen = choose(&boxes, query, &coverage)?;
    let (record, striker, target) = staging::strike(&sparring, [attacker, defender], anim, &boxes[chosen], query)?;
    let Sparring { roster, mut notes, .. } = sparring;
    let mut explanation = explain(&roster, &record, &striker, &target).expect("an attack box dealt the blow");
    explanation.steps.iter_mut().flat_map(|step| &mut step.inputs).for_each(|input| input.mark_if_set(&written));
    notes.dedup();
    if roster.model(boxes[chosen].model).animation(boxes[chosen].anim).is_some_and(has_luck) {
        notes.push(Note::new(Level::Info, format!("{} {}", query.attack, Remark::Lucky.meaning())));
    }
    notes.extend(coverage.reasons.iter().filter(|gap| gap.anim == Some(anim)).map(|gap| {
        Note::new(Level::Warning, format!("`{}` in this move is not simulated", gap.what)).at(gap.place.clone())
    }));
    Ok(Hit { roster, explanation, boxes, chosen, coverage, notes })
}

fn is_aimed(model: &Model, anim: Anim) -> bool {
    let mut guns = model.guns.iter().flat_map(|guns| guns.weapons());
    guns.any(|gun| gun.anim == anim) || model.animation(anim).is_some_and(|it| it.shot.is_some())
}

fn find_move(roster: &Roster, path: &str) -> Result<(ModelId, Anim)> {
    let malformed = || Error::new(format!("`{path}` names no move")).help("write MODEL.MOVE, as in Ralf.attack1");
    let (model, anim) = path.rsplit_once('.').ok_or_else(malformed)?;
    let model = roster.find(model)?;
    roster.require(model)?;
    Ok((model, roster.find_anim(model, anim.trim())?))
}

fn choose(boxes: &[AttackBox], query: &HitQuery, coverage: &Coverage) -> Result<usize> {
    let name = &query.attack;
    if boxes.is_empty() {
        let help = match coverage.reasons.first().filter(|_| coverage.grade == Grade::None) {
            Some(gap) => format!("its damage may come from `{}` at {}, which is not simulated", gap.what, gap.place),
            None => "`guardbreak moves` shows what each move does".to_owned(),
        };
        return Err(Error::new(format!("{name} shows no attack box, and throws nothing that does")).help(help));
    }
    let in_frame = |at: &usize| query.frame.is_none_or(|frame| boxes[*at].frames.contains(&frame));
    let fitting: Vec<_> = (0..boxes.len()).filter(in_frame).collect();
    if fitting.is_empty() {
        let frames: std::collections::BTreeSet<_> = boxes.iter().flat_map(|it| &it.frames).collect();
        let frames: Vec<_> = frames.iter().map(ToString::to_string).collect();
        let error = Error::new(format!("{name} has no attack box in that frame"));
        return Err(error.help(format!("counting from 0, it has in {}", frames.join(", "))));
    }
    let number = query.attack_box.unwrap_or(1);
    fitting.get(number.wrapping_sub(1)).copied().ok_or_else(|| {
        Error::new(format!("{name} has no box {number}")).help(format!("give one from 1 to {}", fitting.len()))
    })
}

impl Hit {
    /// As the answer of `hit`.
    pub fn answer(&self) -> super::Answer {
        let Explanation { summary, event, .. } = &self.explanation;
        super::Answer::new("hit", [summary.clone()], &self.notes)
            .with_table("steps", &self.explanation.table())
            .with("result", result_name(event.result))
            .with("damage", event.damage)
            .with("health_after", event.health_after)
            .with("coverage", self.coverage.grade.to_string())
    }
}
