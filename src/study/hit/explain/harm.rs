//! What a blow takes from its target, blocked or not, and how that reacts.

use super::{Case, Input, Step, step, unusual};
use crate::kernels::BlowResult;
use crate::kernels::lanes::One;
use crate::kernels::model::ChipRoute;
use crate::kernels::rules::blow::Verdict;
use crate::kernels::rules::damage::Scaling;

impl Case<'_> {
    pub(super) fn guard_cost(&self) -> Step {
        let (before, lost) = (self.blow.guard.get(), self.verdict.defence.guard_lost.get());
        let finding = match lost {
            0 => "no guard points are spent".to_owned(),
            _ => format!("the gauge goes from {before} to {}", before - lost),
        };
        step("guard cost", finding, [self.parties.of_box("guardcost", self.blow.guard_cost.get())])
    }

    pub(super) fn offense(&self) -> Step {
        let input = |name: &str, value| self.parties.of_offense(name, value);
        let (sum, inputs) = stage(self.blow.offense, self.blow.force.get(), ["factor", "damage"], input);
        step("offense", sum, inputs)
    }

    pub(super) fn chip(&self) -> Step {
        let Self { parties, blow, .. } = self;
        let defense = parties.defense();
        let input = |name: &str, value: f64| match name {
            "block.ratio" if defense.block_ratio.is_none() => parties.of_game("blockratio", value != 0.0),
            _ => parties.of_defense(name, value),
        };
        let (sum, inputs) = stage(blow.chip, self.verdict.chip.offense.get(), ["block.ratio", "block.damage"], input);
        step("chip", sum, inputs)
    }

    pub(super) fn routing(&self) -> Step {
        let Self { parties, blow, verdict, .. } = self;
        let (own, route) = (parties.defense(), blow.chip_route.get());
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
            unusual(parties.of_box("nokill", blow.merciful.get())),
        ];
        let finding = format!("{payer}health {} to {}", blow.health.get(), self.event.health_after);
        step("routing", finding, inputs.into_iter().flatten())
    }

    pub(super) fn defense(&self) -> Step {
        let Self { parties, blow, verdict, .. } = self;
        let input = |name: &str, value| parties.of_defense(name, value);
        let (sum, mut inputs) = stage(blow.defense, verdict.chip.offense.get(), ["factor", "damage"], input);
        inputs.extend(unusual(parties.of_box("nokill", blow.merciful.get())));
        let spent = if verdict.hit.spent.get() { ", but a spent guard takes no damage" } else { "" };
        step("defense", format!("{sum}{spent}; health {} to {}", blow.health.get(), verdict.hit.health.get()), inputs)
    }

    pub(super) fn knockdown(&self) -> Step {
        let Self { parties, blow, verdict: Verdict { hit, .. }, .. } = self;
        let count = match hit.counted.get() {
            true => format!("the count goes from {} to {}", blow.knockdown_count.get(), hit.knockdown_count.get()),
            false => "the blow does not count".to_owned(),
        };
        let states = [(blow.down, "down"), (blow.airborne, "in the air"), (blow.frozen, "frozen")];
        let was = states.iter().find(|it| it.0.get()).map(|it| format!(", and it was {}", it.1)).unwrap_or_default();
        let inputs = [
            Some(parties.of_box("knockdown", blow.knockdown.get())),
            Some(parties.of_target("knockdowncount", parties.target_model().knockdown_count)),
            Some(parties.of_defense("knockdown", blow.knockdown_factor.get())).filter(|it| it.value != 1.0),
            unusual(parties.of_target("nodrop", blow.no_drop.get())),
        ];
        let ends = if hit.down.get() { "falls" } else { "is not floored" };
        step("knockdown", format!("{count}{was}: it {ends}"), inputs.into_iter().flatten())
    }

    pub(super) fn reaction(&self) -> Step {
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
        let anim = parties.roster().anim_name(self.target.model, self.target.anim);
        step("reaction", format!("{what}; it shows `{anim}`"), inputs.into_iter().flatten())
    }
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
