//! The block tests, in their order.

use super::{Case, Step, step};
use crate::kernels::lanes::One;
use crate::kernels::model::{Anim, BlockConfig, BlockState, Guard, Role};
use crate::kernels::rules::block::Refusal;
use crate::kernels::rules::blow::Blow;
use crate::kernels::rules::draw::uniform;
use crate::output::terminal::{grouped, percent};

impl Case<'_> {
    /// Each test up to the first that fails.
    pub(super) fn block_tests(&self) -> Vec<Step> {
        let Self { parties, blow, name, .. } = self;
        let config = BlockConfig::from_bits_truncate(blow.block_config.get() as u8);
        let state = BlockState::from_bits_truncate(blow.block_state.get() as u8);
        let refusal = self.verdict.defence.refused();
        let fails = |test| refusal == Some(test);
        // Whether a test applies is found by judging the same blow made to fail it.
        let applies = |test, worse: Blow<One>| worse.judge().defence.refused() == Some(test);
        let (force, power, penetration) = (blow.force.get(), blow.block_power.get(), blow.penetration.get());
        let defense = parties.defense();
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
        let plain_chance = parties.target_model().guard.block_chance.filter(|_| odds == 0);
        let chance_input = match plain_chance {
            Some(chance) => parties.of_target("block_chance", chance),
            None => parties.of_target("blockodds", odds),
        };
        let luck = match rolled {
            true if plain_chance.is_some() => {
                let [chance, drawn] = [blow.block_chance, uniform(blow.roll)].map(|it| f64::from(it.get()));
                let below = if fails(Refusal::Odds) { "not below" } else { "below" };
                format!("the chance is {}; roll {roll} draws {}, which is {below} it", percent(chance), percent(drawn))
            }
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
            (Refusal::Odds, step("odds", luck, rolled.then_some(chance_input))),
            (Refusal::GuardSpent, step("gauge", points, [parties.of_target("guardpoints", gauge)])),
            (Refusal::FromBehind, step("facing", facing.to_owned(), [])),
            (Refusal::Penetration, step("penetration", pierces, powers)),
            (Refusal::Threshold, step("threshold", strength, thresholds)),
        ];
        let made = tests.into_iter().filter(|(test, _)| refusal.is_none_or(|last| *test as i32 <= last as i32));
        made.map(|(test, step)| Step { passed: Some(!fails(test)), ..step }).collect()
    }

    fn has_block(&self) -> bool {
        self.parties.target_model().animation(Anim::Role(Role::Block)).is_some()
    }
}

fn flags<'n>(names: impl Iterator<Item = &'n str>) -> String {
    let names = names.collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    if names.is_empty() { "none".to_owned() } else { names }
}

/// What a value of `blockodds` means, such as `1 in 4`.
pub(crate) fn chance(odds: i32) -> String {
    format!("1 in {}", grouped(Guard { odds, ..Guard::default() }.chance().recip() as u64))
}
