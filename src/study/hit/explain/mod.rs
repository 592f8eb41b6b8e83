//! A blow's verdict in words. Every figure is the kernels' own.

mod effects;
mod guard;
mod harm;

pub(crate) use guard::chance;

use super::inputs::{Input, Lookup, Origin, Parties};
use crate::kernels::lanes::One;
use crate::kernels::model::Attack;
use crate::kernels::rules::block::Refusal;
use crate::kernels::rules::blow::{Blow, Verdict};
use crate::kernels::{BlowEvent, BlowRecord, BlowResult, Snapshot};
use crate::output::{Columns, Table};
use crate::roster::Roster;

/// Why a blow did what it did.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// What happened, in a sentence.
    pub summary: String,
    /// The block test that failed, if one did.
    pub refusal: Option<Refusal>,
    /// The blow.
    pub event: BlowEvent,
    /// In the order of the rules.
    pub steps: Vec<Step>,
}

/// One test or calculation.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What it is about, in a word or two.
    pub topic: &'static str,
    /// For a block test, whether it passed.
    pub passed: Option<bool>,
    /// What came of it.
    pub finding: String,
    /// The game's values that went into it.
    pub inputs: Vec<Input>,
}

/// Explains a blow of an attack box; landing damage and pulses have none.
///
/// `attacker` is the striking entity as it was last seen, and `target` is the target straight after the blow.
pub fn explain(roster: &Roster, record: &BlowRecord, attacker: &Snapshot, target: &Snapshot) -> Option<Explanation> {
    explain_in(&Lookup::new(roster), record, attacker, target)
}

/// The same, for one of many blows.
pub(crate) fn explain_in(
    lookup: &Lookup,
    record: &BlowRecord,
    attacker: &Snapshot,
    target: &Snapshot,
) -> Option<Explanation> {
    let (roster, blow, event) = (lookup.roster, record.evidence?, record.event);
    let fits = |attack: &Attack| (attack.force, attack.knockdown) == (blow.force.get(), blow.knockdown.get());
    let parties = Parties::find(lookup, (attacker.model, attacker.anim, attacker.frame), target.model, fits)?;
    let case = Case { verdict: blow.judge(), name: roster.name(target.model), parties, blow, event, target };

    let mut steps = vec![case.attack()];
    steps.extend(case.block_tests());
    match event.result {
        BlowResult::Blocked => steps.extend([case.guard_cost(), case.offense(), case.chip(), case.routing()]),
        BlowResult::Countered => {}
        _ => steps.extend([case.offense(), case.defense(), case.knockdown()]),
    }
    steps.push(case.reaction());
    steps.extend(case.flash());
    steps.push(case.sound());
    Some(Explanation { summary: case.summary(), refusal: case.verdict.defence.refused(), event, steps })
}

impl Explanation {
    /// A row for each value of each step, and one for a step that has none.
    pub fn table(&self) -> Table {
        let rows = (1u64..).zip(&self.steps).flat_map(|(number, step)| {
            (0..step.inputs.len().max(1)).map(move |index| (number, step, step.inputs.get(index)))
        });
        let rows: Vec<_> = rows.collect();
        let place = |input: Option<&Input>| match &input?.origin {
            Origin::Lines(places) => places.first().cloned(),
            _ => None,
        };
        Columns::of(&rows)
            .add("step", "", "Counts from 1", |row| row.0)
            .add("topic", "", "What the step is about", |row| row.1.topic)
            .add("passed", "", "Whether a block test passed", |row| row.1.passed)
            .add("finding", "", "What came of the step", |row| row.1.finding.as_str())
            .add("path", "", "A parameter that went into it", |row| row.2.map(|it| it.path.as_str()))
            .add("value", "", "Its value", |row| row.2.map(|it| it.value))
            .add("origin", "", "Its lines, default, set, or changed in the fight", |row| {
                Some(row.2?.origin.to_string())
            })
            .add("file", "", "Its file", |row| Some(place(row.2)?.file.to_string()))
            .add("line", "", "Its first line", |row| place(row.2)?.line.map(i64::from))
            .finish()
    }
}

struct Case<'c> {
    parties: Parties<'c>,
    blow: Blow<One>,
    verdict: Verdict<One>,
    event: BlowEvent,
    target: &'c Snapshot,
    /// The target's.
    name: &'c str,
}

fn step(topic: &'static str, finding: String, inputs: impl IntoIterator<Item = Input>) -> Step {
    Step { topic, passed: None, finding, inputs: inputs.into_iter().collect() }
}

/// An input that is worth showing only when it is not 0.
fn unusual(input: Input) -> Option<Input> {
    (input.value != 0.0).then_some(input)
}

impl Case<'_> {
    fn summary(&self) -> String {
        let Self { name, event, blow, parties, .. } = self;
        let did = match event.result {
            BlowResult::Blocked => "blocks",
            BlowResult::Countered => "counters",
            BlowResult::GuardBreak => "has its guard broken by",
            BlowResult::Knockdown if !event.killed => "is knocked down by",
            _ => "is hit by",
        };
        let (owner, anim) =
            (parties.roster().name(parties.attacker), parties.roster().anim_name(parties.attacker, parties.anim));
        let health = match (blow.health.get(), event.health_after) {
            (before, after) if before == after => format!("health stays at {after}"),
            (before, after) => format!("health goes from {before} to {after}"),
        };
        format!("{name} {did} {owner}.{anim}: {health}{}.", if event.killed { ", and it dies" } else { "" })
    }

    fn attack(&self) -> Step {
        let force = self.blow.force.get();
        let finding = format!("force {force}, of type {}", self.parties.damage_type());
        step("attack", finding, [self.parties.of_box("damage", force)])
    }
}
