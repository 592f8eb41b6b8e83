//! The values given to [levers](super::levers), and the models that they make of what the files say.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::levers::{LEVERS, Lever, Mechanism, Reach};
use super::part::replace;
use super::{Meaning, Number, Owner, Parameter, Roster, Slot, Value};
use crate::error::{Error, Result};
use crate::kernels::model::{Anim, Animation, Guns, Model, ModelId};

/// One lever of one model, or of one of its moves. A model's settings sort in the order of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Setting {
    pub model: ModelId,
    row: usize,
    pub anim: Option<Anim>,
}

pub(super) type Settings = BTreeMap<Setting, f64>;

impl Setting {
    pub fn lever(self) -> &'static Lever {
        &LEVERS[self.row]
    }

    fn apply_to_guns(self, value: f64, model: &mut Model) {
        if let (Reach::Blow(.., set), Some(guns)) = (&self.lever().reach, &mut model.guns) {
            let Guns { primary, secondary } = Arc::make_mut(guns);
            let weapons = primary.iter_mut().chain(secondary).filter(|it| Some(it.anim) == self.anim);
            weapons.for_each(|it| set(&mut it.warhead, value));
        }
    }
}

impl Roster {
    /// The setting at a path that follows a model's name.
    pub(super) fn setting(&self, model: ModelId, path: &str) -> Option<Setting> {
        let path = path.to_lowercase();
        LEVERS.iter().enumerate().find_map(|(row, lever)| {
            let anim = match path.strip_suffix(lever.name)? {
                "" if !lever.is_of_a_move() => None,
                name if lever.is_of_a_move() => Some(self.find_anim(model, name.strip_suffix('.')?).ok()?),
                _ => return None,
            };
            Some(Setting { model, row, anim })
        })
    }

    /// The parameters that every model has, as far as they tell on this one's fights: those that have been set, and
    /// those of each reaction that is on.
    pub fn levers_in_use(&self, id: ModelId) -> Vec<Parameter> {
        let Model { nerves, healer, .. } = self.model(id);
        let is_on = |setting: &Setting| match setting.lever().mechanism {
            Mechanism::Plain => self.settings.contains_key(setting) && !setting.lever().lends(),
            Mechanism::Hurt => nerves.hurt.is_some(),
            Mechanism::Morale => nerves.morale.is_some(),
            Mechanism::Critical => nerves.critical.is_some(),
            Mechanism::Healer => healer.is_some(),
            _ => setting.lever().name == "deny_kill" && self.settings.contains_key(setting),
        };
        let of_model = (0..LEVERS.len()).map(|row| Setting { model: id, row, anim: None });
        let of_moves = self.settings.keys().copied().filter(|it| it.model == id && it.anim.is_some());
        let numbers = of_model.chain(of_moves).filter(is_on).filter_map(|setting| self.number(setting));
        numbers.filter_map(|number| self.parameter(&format!("{}.{}", self.name(id), number.path)).ok()).collect()
    }

    /// The paths of all a model's settings.
    pub(super) fn setting_paths(&self, model: ModelId) -> impl Iterator<Item = String> {
        let anims = self.model(model).animations.iter().map(|animation| Some(animation.id)).chain([None]);
        let settings = anims.flat_map(move |anim| (0..LEVERS.len()).map(move |row| Setting { model, row, anim }));
        let fitting = settings.filter(|setting| setting.lever().is_of_a_move() == setting.anim.is_some());
        fitting.filter_map(|setting| Some(self.number(setting)?.path))
    }

    /// A setting as it now stands, unless it is of a move that attacks nobody.
    pub(super) fn number(&self, setting: Setting) -> Option<Number> {
        let (lever, model) = (setting.lever(), self.model(setting.model));
        let animation = setting.anim.and_then(|anim| model.animation(anim));
        let shot = || animation.and_then(|it| it.shot.or_else(|| self.shot_in_place_of(it, setting.model)));
        let mut range = lever.range.clone();
        let value = match lever.reach {
            Reach::Model(get, _) => get(model),
            Reach::Move(get, _) => shot().and(animation).map(get)?,
            Reach::Attack(get, _) => get(&shot()?.attack),
            Reach::Blow(get, _, of_warhead, _) => {
                let gun = model.guns.iter().flat_map(|guns| guns.weapons()).find(|it| Some(it.anim) == setting.anim);
                gun.map(|it| of_warhead(&it.warhead)).or_else(|| Some(get(&shot()?.attack)))?
            }
            Reach::Shot(get, _) => get(&shot()?),
            Reach::ShotFrame(get, _) => {
                range = 0.0..=(animation?.frames.len() - 1) as f64;
                get(&shot()?)
            }
            Reach::Projectile => shot().map(|_| 0.0)?,
            Reach::Guns | Reach::DamageParticles => 0.0,
        };
        let value = self.settings.get(&setting).copied().unwrap_or(value);
        let (owner, slot) = (Owner::Model(setting.model), Slot(setting.row as u64));
        let of_move = setting.anim.map(|anim| self.anim_name(setting.model, anim).to_lowercase() + ".");
        Some(Number {
            path: of_move.unwrap_or_default() + lever.name,
            whole: lever.whole,
            range,
            advice: None,
            meaning: match lever.name {
                "health" => Meaning::Health,
                _ if lever.words.is_empty() => Meaning::Amount,
                _ => Meaning::Choice,
            },
            values: vec![Value { value, place: None, word: None, owner, slot }],
            inherited: false,
        })
    }

    /// Makes a model anew from what its files now say and from its settings. It keeps its attached triggers.
    pub(super) fn rebuild(&mut self, id: ModelId) -> Result<()> {
        let mut model = Arc::unwrap_or_clone(self.as_read(id));
        model.triggers.extend(self.model(id).triggers.iter().skip(model.triggers.len()).cloned());
        let from = Setting { model: id, row: 0, anim: None };
        let settings = self.settings.range(from..).take_while(|(setting, _)| setting.model == id);
        // All is turned on before anything is tuned, so that a length of 0 can turn one effect off again.
        settings.clone().for_each(|(setting, _)| setting.lever().mechanism.turn_on(&mut model));
        settings.clone().try_for_each(|(setting, value)| self.apply(*setting, *value, &mut model))?;
        replace(&mut self.rules.models[id.0 as usize], model);
        Ok(())
    }

    /// A model without its settings.
    pub(super) fn as_read(&self, id: ModelId) -> Arc<Model> {
        let (part, own) = self.part_of(id);
        part.model(own)
    }

    /// A model with only the settings of its own guns, as it lends them.
    pub(super) fn with_own_warheads(&self, id: ModelId) -> Model {
        let mut model = Arc::unwrap_or_clone(self.as_read(id));
        let own = self.settings.iter().filter(|(setting, _)| setting.model == id);
        own.for_each(|(setting, value)| setting.apply_to_guns(*value, &mut model));
        model
    }

    fn apply(&self, setting: Setting, value: f64, model: &mut Model) -> Result<()> {
        let Some(anim) = setting.anim else {
            return match setting.lever().reach {
                Reach::Model(_, set) => {
                    let config = model.guard.config;
                    set(model, value);
                    // Flags that were asked for outrank those that a lever implies.
                    let asked = || ["block_config", "nopassiveblock"].iter().any(|it| self.is_edited(setting, it));
                    if model.guard.config != config && asked() {
                        model.guard.config = config;
                    }
                    Ok(())
                }
                _ => self.lend(setting, value, model),
            };
        };
        setting.apply_to_guns(value, model);
        let found = model.animations.iter_mut().find(|animation| animation.id == anim);
        found.map_or(Ok(()), |animation| self.apply_to_move(setting, value, Arc::make_mut(animation)))
    }

    fn apply_to_move(&self, setting: Setting, value: f64, animation: &mut Animation) -> Result<()> {
        match setting.lever().reach {
            Reach::Move(_, set) => set(animation, value),
            Reach::Attack(_, set) | Reach::Blow(_, set, ..) => {
                let fired = animation.shot.iter_mut().map(|shot| &mut shot.attack);
                animation.attacks.iter_mut().chain(fired).for_each(|attack| set(attack, value));
            }
            Reach::Shot(_, set) | Reach::ShotFrame(_, set) => animation.shot.iter_mut().for_each(|it| set(it, value)),
            _ => self.arm(setting, value, animation)?,
        }
        if animation.shot.is_some_and(|shot| shot.launch_frame > shot.release_frame) {
            let name = format!("{}.{}", self.name(setting.model), self.anim_name(setting.model, animation.id));
            return Err(Error::new(format!("`{name}` would release its projectile before it launches it"))
                .help("give a `launch_frame` that is no later than the `release_frame`"));
        }
        Ok(())
    }
}
