//! What one model can be given of another: a projectile to fire, its guns, or its sparks and smoke.

use std::sync::Arc;

use super::levers::Reach;
use super::settings::Setting;
use super::{Owner, Parameter, Roster};
use crate::error::{Error, Result};
use crate::kernels::model::{Anim, Animation, Frame, Model, ModelId, Shot};

/// How far away the computer starts a move that was given a projectile, in pixels.
const SHOT_RANGE: i32 = 400;

/// The moves that the shots of lent guns are counted under, which no importer uses.
const LENT_GUNS: [(Anim, &str); 2] = [(Anim::Other(u16::MAX - 1), "primary"), (Anim::Other(u16::MAX), "secondary")];

/// A model that a parameter's value draws into a fight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loan {
    /// The projectile, or the model whose guns or particles are lent.
    pub lender: ModelId,
    /// Who gets it.
    pub borrowers: Vec<ModelId>,
    /// It deals damage, so the lender's coverage counts for the borrowers.
    pub harms: bool,
}

pub(super) fn gun_name(anim: Anim) -> Option<&'static str> {
    LENT_GUNS.iter().find(|(lent, _)| *lent == anim).map(|(_, name)| *name)
}

impl Parameter {
    /// Whether its values make [`Loan`]s.
    pub fn lends(&self) -> bool {
        self.settings().any(|setting| setting.lever().lends())
    }
}

impl Roster {
    /// Whether the parameter takes a model's name and no number. [`Self::word`] turns the name into its value.
    pub fn takes_a_lender(&self, parameter: &Parameter) -> bool {
        parameter.settings().any(|setting| setting.lever().lends() && setting.anim.is_none())
    }

    /// What giving the parameter this value would lend.
    pub fn loan(&self, parameter: &Parameter, value: f64) -> Result<Option<Loan>> {
        let Some(setting) = parameter.settings().find(|setting| setting.lever().lends()) else { return Ok(None) };
        parameter.check(value)?;
        let harms = !matches!(setting.lever().reach, Reach::DamageParticles);
        Ok(self.lender_at(setting, value)?.map(|lender| Loan { lender, borrowers: parameter.models(), harms }))
    }

    /// Whether the parameter does nothing unless its move is given a projectile.
    pub fn awaits_a_projectile(&self, parameter: &Parameter) -> bool {
        let awaits = |setting: Setting| {
            let animation = setting.anim.and_then(|anim| self.model(setting.model).animation(anim));
            animation.filter(|it| it.shot.is_none()).is_some_and(|it| match setting.lever().reach {
                Reach::Shot(..) | Reach::ShotFrame(..) => true,
                Reach::Attack(..) => it.attacks.is_empty(),
                Reach::Blow(..) => it.attacks.is_empty() && it.launch.is_some(),
                _ => false,
            })
        };
        !parameter.shares.is_empty() && parameter.settings().filter(|it| awaits(*it)).count() == parameter.shares.len()
    }

    /// The value that stands for a lender: one more than its id, and 0 for `none`.
    pub(super) fn lender(&self, name: &str) -> Result<f64> {
        if name.trim().eq_ignore_ascii_case("none") { Ok(0.0) } else { self.find(name).map(|id| f64::from(id.0 + 1)) }
    }

    /// The models that follow a change to another.
    pub(super) fn borrowers(&self) -> impl Iterator<Item = ModelId> {
        self.settings.keys().filter(|setting| setting.lever().lends()).map(|setting| setting.model)
    }

    fn lender_at(&self, setting: Setting, value: f64) -> Result<Option<ModelId>> {
        if value == 0.0 {
            return Ok(None);
        }
        let reach = &setting.lever().reach;
        let has = |id: ModelId| {
            let (part, own) = self.part_of(id);
            let model = &part.rules.models[own.0 as usize];
            match reach {
                Reach::Projectile => model.flight.is_some(),
                Reach::Guns => model.guns.is_some(),
                _ => model.damage_particles.is_some(),
            }
        };
        let (name, id) = match reach {
            Reach::Projectile => (format!("prj.{value}"), self.lookup(&format!("prj.{value}"))),
            _ => match self.index.entries.get(value as usize - 1) {
                Some(entry) => (entry.name.clone(), Some(entry.id)),
                None => (value.to_string(), None),
            },
        };
        id.and_then(|id| self.entry(id).fault.clone()).map_or(Ok(()), Err)?;
        id.filter(|id| has(*id)).map(Some).ok_or_else(|| {
            let lenders = self.models().filter(|entry| has(entry.id)).map(|entry| &entry.name);
            let (what, source) = match reach {
                Reach::Projectile => ("projectile".to_owned(), "a PRJ table"),
                _ => (format!("model with {}", setting.lever().name.replace('_', " ")), "a rules.ini or a roster"),
            };
            let error = Error::unknown(&what, &name, lenders);
            if error.help.is_some() { error } else { error.help(format!("add {source} to the sources")) }
        })
    }

    /// Gives a model a lender's guns or damage particles in place of its own.
    pub(super) fn lend(&self, setting: Setting, value: f64, model: &mut Model) -> Result<()> {
        let lender = self.lender_at(setting, value)?.map(|id| self.with_own_warheads(id)).unwrap_or_default();
        if !matches!(setting.lever().reach, Reach::Guns) {
            model.damage_particles.clone_from(&lender.damage_particles);
            return Ok(());
        }
        model.guns.clone_from(&lender.guns);
        let Some(guns) = model.guns.as_mut().map(Arc::make_mut) else { return Ok(()) };
        for (weapon, (anim, _)) in [&mut guns.primary, &mut guns.secondary].into_iter().zip(LENT_GUNS) {
            if let Some(weapon) = weapon {
                weapon.anim = anim;
                model.animations.push(Arc::new(Animation { frames: vec![Frame::default()], ..Animation::new(anim) }));
            }
        }
        Ok(())
    }

    /// Makes a move fire a projectile in place of its boxes and of whatever it throws.
    pub(super) fn arm(&self, setting: Setting, value: f64, animation: &mut Animation) -> Result<()> {
        let Some(missile) = self.lender_at(setting, value)? else { return Ok(()) };
        if animation.shot.is_none() {
            if animation.launch.is_none() && !self.is_edited(setting, "range.max") {
                animation.range.x[1] = animation.range.x[1].max(SHOT_RANGE);
            }
            // A projectile is aimed, so its firer need not line up.
            if !self.is_edited(setting, "rangez.min") && !self.is_edited(setting, "rangez.max") {
                animation.range.z = [-SHOT_RANGE, SHOT_RANGE];
            }
        }
        let shot = animation.shot.or_else(|| self.shot_in_place_of(animation, missile));
        (animation.shot, animation.launch) = (shot.map(|shot| Shot { missile, ..shot }), None);
        animation.attacks.clear();
        animation.frames.iter_mut().for_each(|frame| frame.strikes.clear());
        Ok(())
    }

    /// The shot that does what a move's first box does, or else what the thing that it throws does.
    pub(super) fn shot_in_place_of(&self, animation: &Animation, missile: ModelId) -> Option<Shot> {
        let first_blow = |animation: &Animation| {
            let (frame, strike) = (0..).zip(&animation.frames).find_map(|(at, it)| Some((at, it.strikes.first()?)))?;
            let height = -(strike.area.y as f32 + strike.area.height as f32 / 2.0);
            Some((frame, height.max(1.0), *animation.attacks.get(usize::from(strike.attack))?))
        };
        let thrown = || {
            let launch = animation.launch?;
            let frame = launch.throw_frame.or(launch.shoot_frame).or(launch.toss_frame)?;
            let model = self.as_read(launch.knife.or(launch.star).or(launch.bomb)?);
            Some((frame, launch.y, model.animations.iter().find_map(|animation| first_blow(animation))?.2))
        };
        let (release_frame, height, attack) = first_blow(animation).or_else(thrown)?;
        Some(Shot { missile, launch_frame: 0, release_frame, height, attack, pierces: false })
    }

    /// Whether a number that the files give a setting's move, or else its model, has been set.
    pub(super) fn is_edited(&self, Setting { model, anim, .. }: Setting, number: &str) -> bool {
        let edits = &self.part_of(model).0.edits;
        let of_move = anim.map(|anim| self.anim_name(model, anim) + ".").unwrap_or_default();
        let path = (!edits.is_empty()).then(|| of_move + number);
        let shares = path.into_iter().flat_map(|path| self.own_shares(Owner::Model(model), Some(&path)));
        shares.flat_map(|share| share.number.values).any(|value| edits.contains_key(&(value.owner, value.slot)))
    }
}
