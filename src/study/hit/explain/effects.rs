//! What is seen and heard.

use super::{Case, Step, step, unusual};
use crate::kernels::BlowResult;
use crate::kernels::lanes::One;
use crate::kernels::rules::flash;

impl Case<'_> {
    pub(super) fn flash(&self) -> Vec<Step> {
        let Self { parties, name, .. } = self;
        let (effects, model) = (parties.attack.effects, parties.target_model());
        let Some(flash) = self.event.flash else {
            return vec![step("flash", "none".to_owned(), unusual(parties.of_box("noflash", effects.no_flash)))];
        };
        let guarded = matches!(self.event.result, BlowResult::Blocked | BlowResult::Countered);
        let targets = (if guarded { model.block_flash } else { model.hit_flash }) == Some(flash.effect);
        let (whose, effect) = (if targets { name } else { "the attack" }, parties.roster().effect_name(flash.effect));
        let shown = format!("{whose}'s `{effect}`, at x {}, height {}, z {}", flash.x, flash.y, flash.z);

        let (game, own, sum) = (parties.roster().rules().globals.flash, effects.sources, flash.sources);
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

    pub(super) fn sound(&self) -> Step {
        step("sound", self.event.sound.map_or("none", |sound| self.parties.roster().effect_name(sound)).to_owned(), [])
    }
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
