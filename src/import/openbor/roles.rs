//! What each model does in a fight. Its type does not say: many an `enemy` is a knife or a prop.

use std::collections::{HashMap, HashSet};

use super::game::Mod;
use crate::kernels::model::{self, Anim, Kind, Model, ModelId, Subtype};
use crate::roster::Role;

/// The first model that has each armed form among its `weapons`.
///
/// Forms often repeat the list, with the bare-handed model in it, so a model that already holds a form is nobody's.
pub fn holders(game: &Mod) -> HashMap<ModelId, ModelId> {
    let (mut holders, mut bases) = (HashMap::new(), HashSet::new());
    for id in (0..game.models.len() as u32).map(ModelId) {
        let line = game.listing(id).ok().and_then(|listing| listing.lines("weapons").next_back());
        for form in line.into_iter().flat_map(|line| line.words_from(1)).filter_map(|name| game.find(name)) {
            if form != id && !holders.contains_key(&id) && !bases.contains(&form) {
                bases.insert(*holders.entry(form).or_insert(id));
            }
        }
    }
    holders
}

pub fn assign(game: &Mod, models: &[&Model]) -> Vec<Role> {
    let launches = models.iter().flat_map(|model| &model.animations).filter_map(|animation| animation.launch);
    let thrown: HashSet<_> = launches.flat_map(|launch| [launch.knife, launch.star, launch.bomb]).flatten().collect();
    let role = |(model, id): (&&Model, ModelId)| {
        let has = |role| model.animation(Anim::Role(role)).is_some();
        let frames = || model.animations.iter().flat_map(|animation| &animation.frames);
        let attacks = model.animations.iter().any(|it| matches!(it.id, Anim::Attack(_) | Anim::FreeSpecial(_)));
        let needs_holder = model.health <= 0 || (model.kind == Kind::Player && !game.listed(id).at_start);
        let armed_form = needs_holder && game.holders.contains_key(&id);
        let fights =
            matches!(model.kind, Kind::Player | Kind::Enemy | Kind::Npc) && has(model::Role::Idle) && !armed_form;
        let walks = has(model::Role::Walk) && frames().any(|frame| !frame.bodies.is_empty());
        let is_prop = || {
            let harmless = !attacks && model.brings().next().is_none() && frames().all(|it| it.strikes.is_empty());
            let mut defenses = model.defense.own.iter().map(|own| &own.1).chain([&model.defense.all]);
            let immune = defenses.all(|it| it.damage.factor == 0.0 && it.damage.adjust <= 0 && it.damage.min <= 0);
            let no_life_bar = || game.listing(id).is_ok_and(|listing| listing.shows("nolife"));
            harmless && model.health <= 0 || (harmless || immune || model.animations.len() == 1) && no_life_bar()
        };
        if model.kind == Kind::Shot || model.subtype == Subtype::Arrow || (thrown.contains(&id) && !(fights && walks)) {
            Role::Projectile
        } else if fights
            && (walks || (model.health > 0 && (attacks || frames().any(|it| !it.bodies.is_empty()))))
            && !is_prop()
        {
            Role::Fighter
        } else {
            Role::Other
        }
    };
    models.iter().zip((0..).map(ModelId)).map(role).collect()
}
