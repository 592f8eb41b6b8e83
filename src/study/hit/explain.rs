//! A blow's verdict in words. Every figure is the kernels' own.

use super::inputs::{Input, Origin, Parties};
use crate::kernels::lanes::One;
use crate::kernels::model::{Attack, BlockConfig, BlockState, ChipRoute, Guard};
use crate::kernels::rules::block::Refusal;
use crate::kernels::rules::blow::{Blow, Verdict};
use crate::kernels::rules::damage::Scaling;
use crate::kernels::rules::flash;
use crate::kernels::{BlowEvent, BlowRecord, BlowResult, Snapshot};
use crate::output::terminal::grouped;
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
    let (blow, event) = (record.evidence?, record.event);
    let fits = |attack: &Attack| (attack.force, attack.knockdown) == (blow.force.get(), blow.knockdown.get());
    let parties = Parties::find(roster, (attacker.model, attacker.anim, attacker.frame), target.model, fits)?;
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

/// An input that is worth showing only when a line or a change gives it.
fn unusual(input: Input) -> Option<Input> {
    (input.value != 0.0).then_some(input)
}

fn flags<'n>(names: impl Iterator<Item = &'n str>) -> String {
    let names = names.collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    if names.is_empty() { "none".to_owned() } else { names }
}

/// A stage of damage as a sum, and the inputs that it used. `names` are those of its factor and of the rest's stem.
fn stage(
    scaling: Scaling<One>,
    from: i32,
    names: [&str; 2],
    input: impl Fn(&str, f64) -> Input,
) -> (String, Vec<Input>) {
    let (factor, adjust, min, max) = (scaling.factor.get(), scaling.adjust.get(), scaling.min.get(), scaling.max.get());
    let (mut sum, mut inputs) = (format!("{from} x {factor}"), vec![input(names[0], factor.into())]);
    for (name, value, unset, words) in
        [("adjust", adjust, 0, "plus"), ("min", min, i32::MIN, "at least"), ("max", max, i32::MAX, "at most")]
    {
        if value != unset {
            sum += &format!(", {words} {value},");
            inputs.push(input(&format!("{}.{name}", names[1]), value.into()));
        }
    }
    (format!("{} gives {}", sum.replace(",,", ","), scaling.apply(from.into()).get()), inputs)
}

/// What a sum of flash sources picks, found by offering it marked depths both ways round.
fn pick(source: i32, usual: &'static str) -> &'static str {
    let pick =
        |attacker: f32, target: f32| flash::depth::<One>(source.into(), attacker.into(), target.into(), 0.into());
    match [pick(1.0, 2.0), pick(2.0, 1.0)].map(|depth| depth.get() as i32) {
        [1, 2] => "the attacker's z",
        [2, 1] => "the target's z",
        [1, 1] => "the lesser z of the two",
        [2, 2] => "the greater z of the two",
        _ => usual,
    }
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
            (parties.roster.name(parties.attacker), parties.roster.anim_name(parties.attacker, parties.anim));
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

    /// Each test up to the first that fails.
    fn block_tests(&self) -> Vec<Step> {
        let Self { parties, blow, name, .. } = self;
        let config = BlockConfig::from_bits_truncate(blow.block_config.get() as u8);
        let state = BlockState::from_bits_truncate(blow.block_state.get() as u8);
        let refusal = self.verdict.defence.refused();
        let fails = |test| refusal == Some(test);
        // Whether a test applies is found by judging the same blow made to fail it.
        let applies = |test, worse: Blow<One>| worse.judge().defence.refused() == Some(test);
        let (force, power, penetration) = (blow.force.get(), blow.block_power.get(), blow.penetration.get());
        let defense = parties.roster.model(parties.target).defense.get(parties.attack.damage_type);
        let (threshold, gauge) = (blow.block_threshold.get(), blow.max_guard.get());

        let stance = match (state.contains(BlockState::ACTIVE), blow.player.get(), blow.poised.get()) {
            (true, ..) => format!("its guard is up (block state: {})", flags(state.iter_names().map(|it| it.0))),
            (_, true, _) => "its guard is down, and a player blocks only by key".to_owned(),
            (_, _, true) => "its guard is down, but it is free to raise it on impact".to_owned(),
            _ if !self.has_block() => format!("{name} has no `block` animation"),
            _ => "its guard is down, and it is busy, held, frozen or in the air".to_owned(),
        };
        let rolled = applies(Refusal::Odds, Blow { roll: 1.into(), block_odds: 1.into(), ..*blow });
        let (roll, odds) = (blow.roll.get() as u32, blow.block_odds.get());
        let luck = match rolled {
            true => format!("the chance is {}; roll {roll} AND {odds} is {}", chance(odds), roll & odds as u32),
            false => "this guard needs no roll".to_owned(),
        };
        let points = match applies(Refusal::GuardSpent, Blow { guard: 0.into(), ..*blow }) {
            true => format!("it has {} of {gauge} guard points", blow.guard.get()),
            false if gauge > 0 => "this block does not use the gauge".to_owned(),
            false => "it has no gauge".to_owned(),
        };
        let facing = match (blow.from_behind.get(), fails(Refusal::FromBehind)) {
            (false, _) => "the two face opposite ways",
            (true, true) => "the two face the same way, and it does not block from behind",
            (true, false) => "the two face the same way, but it blocks from behind",
        };
        let waived = !applies(Refusal::Penetration, Blow { penetration: 1.into(), block_power: 0.into(), ..*blow });
        let compare = |test, passing: &str, failing: &str| if fails(test) { failing } else { passing }.to_owned();
        let pierces = match (power, penetration) {
            _ if waived => "the block state waives this test".to_owned(),
            (0, 0) => "penetration and block power are both 0".to_owned(),
            _ => {
                let above = compare(Refusal::Penetration, "above", "not above");
                format!("block power {power} is {above} penetration {penetration}")
            }
        };
        let strength = match threshold {
            _ if waived => "the block state waives this test".to_owned(),
            0 => "it has no threshold".to_owned(),
            _ => format!("force {force} is {} {threshold}", compare(Refusal::Threshold, "below", "not below")),
        };
        let setup = format!("block_config is {}", flags(config.iter_names().map(|it| it.0)));
        let thresholds = [
            parties.of_target("thold", threshold.saturating_sub(defense.block_threshold)),
            parties.of_defense("block.threshold", defense.block_threshold),
        ];
        let powers = [parties.of_box("penetrate", penetration), parties.of_defense("block.power", power)];
        let tests = [
            (Refusal::Disabled, step("can block", setup, [parties.of_target("block_config", config.bits())])),
            (Refusal::GuardDown, step("guard up", stance, [])),
            (Refusal::Odds, step("odds", luck, rolled.then(|| parties.of_target("blockodds", odds)))),
            (Refusal::GuardSpent, step("gauge", points, [parties.of_target("guardpoints", gauge)])),
            (Refusal::FromBehind, step("facing", facing.to_owned(), [])),
            (Refusal::Penetration, step("penetration", pierces, powers)),
            (Refusal::Threshold, step("threshold", strength, thresholds)),
        ];
        let made = tests.into_iter().filter(|(test, _)| refusal.is_none_or(|last| *test as i32 <= last as i32));
        made.map(|(test, step)| Step { passed: Some(!fails(test)), ..step }).collect()
    }

    fn has_block(&self) -> bool {
        use crate::kernels::model::{Anim, Role};
        self.parties.roster.model(self.parties.target).animation(Anim::Role(Role::Block)).is_some()
    }

    fn guard_cost(&self) -> Step {
        let (before, lost) = (self.blow.guard.get(), self.verdict.defence.guard_lost.get());
        let finding = match lost {
            0 => "no guard points are spent".to_owned(),
            _ => format!("the gauge goes from {before} to {}", before - lost),
        };
        step("guard cost", finding, [self.parties.of_box("guardcost", self.blow.guard_cost.get())])
    }

    fn offense(&self) -> Step {
        let input = |name: &str, value| self.parties.of_offense(name, value);
        let (sum, inputs) = stage(self.blow.offense, self.blow.force.get(), ["factor", "damage"], input);
        step("offense", sum, inputs)
    }

    fn chip(&self) -> Step {
        let Self { parties, blow, .. } = self;
        let defense = parties.roster.model(parties.target).defense.get(parties.attack.damage_type);
        let input = |name: &str, value: f64| match name {
            "block.ratio" if defense.block_ratio.is_none() => parties.of_game("blockratio", value != 0.0),
            _ => parties.of_defense(name, value),
        };
        let (sum, inputs) = stage(blow.chip, self.verdict.chip.offense.get(), ["block.ratio", "block.damage"], input);
        step("chip", sum, inputs)
    }

    fn routing(&self) -> Step {
        let Self { parties, blow, verdict, .. } = self;
        let (own, route) =
            (parties.roster.model(parties.target).defense.get(parties.attack.damage_type), blow.chip_route.get());
        let routes = [
            (ChipRoute::MpFirst, "MP pays first"),
            (ChipRoute::MpOnly, "MP alone pays"),
            (ChipRoute::Both, "MP and health each pay"),
        ];
        let mp = format!("MP {} to {}, ", blow.mp.get(), verdict.chip.mp.get());
        let payer = routes
            .iter()
            .find(|it| it.0 as i32 == route)
            .map_or("health pays: ".to_owned(), |it| format!("{}: {mp}", it.1));
        let inputs = [
            Some(parties.of_defense("block.type", own.block_route as i32)),
            (own.block_route == ChipRoute::Global)
                .then(|| parties.of_game("mpblock", route == ChipRoute::MpFirst as i32)),
            (verdict.chip.health.get() <= 1).then(|| parties.of_game("nochipdeath", blow.no_chip_death.get())),
        ];
        let finding = format!("{payer}health {} to {}", blow.health.get(), self.event.health_after);
        step("routing", finding, inputs.into_iter().flatten())
    }

    fn defense(&self) -> Step {
        let Self { parties, blow, verdict, .. } = self;
        let input = |name: &str, value| parties.of_defense(name, value);
        let (sum, mut inputs) = stage(blow.defense, verdict.chip.offense.get(), ["factor", "damage"], input);
        inputs.extend(unusual(parties.of_box("nokill", blow.merciful.get())));
        let spent = if verdict.hit.spent.get() { ", but a spent guard takes no damage" } else { "" };
        step("defense", format!("{sum}{spent}; health {} to {}", blow.health.get(), verdict.hit.health.get()), inputs)
    }

    fn knockdown(&self) -> Step {
        let Self { parties, blow, verdict: Verdict { hit, .. }, .. } = self;
        let count = match hit.counted.get() {
            true => format!("the count goes from {} to {}", blow.knockdown_count.get(), hit.knockdown_count.get()),
            false => "the blow does not count".to_owned(),
        };
        let states = [(blow.down, "down"), (blow.airborne, "in the air"), (blow.frozen, "frozen")];
        let was = states.iter().find(|it| it.0.get()).map(|it| format!(", and it was {}", it.1)).unwrap_or_default();
        let inputs = [
            Some(parties.of_box("knockdown", blow.knockdown.get())),
            Some(parties.of_target("knockdowncount", parties.roster.model(parties.target).knockdown_count)),
            Some(parties.of_defense("knockdown", blow.knockdown_factor.get())).filter(|it| it.value != 1.0),
            unusual(parties.of_target("nodrop", blow.no_drop.get())),
        ];
        let ends = if hit.down.get() { "falls" } else { "is not floored" };
        step("knockdown", format!("{count}{was}: it {ends}"), inputs.into_iter().flatten())
    }

    fn reaction(&self) -> Step {
        let Self { parties, blow, verdict: Verdict { defence, hit, .. }, event, .. } = self;
        let what = match event.result {
            _ if event.killed => "it dies",
            BlowResult::Blocked if !defence.native.get() => "an automatic block has no reaction",
            BlowResult::Blocked if defence.stuns.get() => "the force calls for blockpain",
            BlowResult::Blocked => "the force does not call for blockpain",
            BlowResult::Countered => "its `counterrange` answers the blow",
            BlowResult::Knockdown => "it is launched",
            BlowResult::GuardBreak => "its guard breaks, and the gauge refills",
            _ if hit.frozen.get() => "it is frozen",
            _ if hit.flinches.get() => "it flinches",
            _ => "it does not flinch",
        };
        let inputs = match event.result {
            BlowResult::Blocked => vec![Some(parties.of_target("blockpain", blow.block_pain.get()))],
            BlowResult::Countered => Vec::new(),
            _ => vec![
                unusual(parties.of_target("nopain", blow.no_pain.get())),
                unusual(parties.of_defense("pain", blow.pain_threshold.get())),
                unusual(parties.of_box("noreflect", blow.painless.get())),
                unusual(parties.of_box("pause", parties.attack.pause)),
            ],
        };
        let anim = parties.roster.anim_name(self.target.model, self.target.anim);
        step("reaction", format!("{what}; it shows `{anim}`"), inputs.into_iter().flatten())
    }

    fn flash(&self) -> Vec<Step> {
        let Self { parties, name, .. } = self;
        let (effects, model) = (parties.attack.effects, parties.roster.model(parties.target));
        let Some(flash) = self.event.flash else {
            return vec![step("flash", "none".to_owned(), unusual(parties.of_box("noflash", effects.no_flash)))];
        };
        let guarded = matches!(self.event.result, BlowResult::Blocked | BlowResult::Countered);
        let targets = (if guarded { model.block_flash } else { model.hit_flash }) == Some(flash.effect);
        let (whose, effect) = (if targets { name } else { "the attack" }, parties.roster.effect_name(flash.effect));
        let shown = format!("{whose}'s `{effect}`, at x {}, height {}, z {}", flash.x, flash.y, flash.z);

        let (game, own, sum) = (parties.roster.rules().globals.flash, effects.sources, flash.sources);
        let summed = |topic, name: &str, [game, own, sum]: [i32; 3], meaning: String| {
            let body = sum.saturating_sub(game).saturating_sub(own);
            let inputs = [Some(parties.of_game(name, game)), unusual(parties.of_box(name, own))];
            step(
                topic,
                format!("game {game} + attack {own} + body {body} = {sum}: {meaning}"),
                inputs.into_iter().flatten(),
            )
        };
        let all = [game, own, sum];
        let (depth, layer) = (pick(sum.z_source, "the contact point's z"), pick(sum.layer_source, "the flash's z"));
        vec![
            step("flash", shown, unusual(parties.of_target("noatflash", model.own_flashes_only))),
            summed("z source", "flash.z.source", all.map(|it| it.z_source), depth.to_owned()),
            summed("layer source", "flash.layer.source", all.map(|it| it.layer_source), layer.to_owned()),
            summed(
                "layer adjust",
                "flash.layer.adjust",
                all.map(|it| it.layer_adjust),
                format!("layer {}", flash.layer),
            ),
        ]
    }

    fn sound(&self) -> Step {
        step("sound", self.event.sound.map_or("none", |sound| self.parties.roster.effect_name(sound)).to_owned(), [])
    }
}

/// What a value of `blockodds` means, such as `1 in 4`.
pub(crate) fn chance(odds: i32) -> String {
    format!("1 in {}", grouped(Guard { odds, ..Guard::default() }.chance().recip() as u64))
}
