//! Which mechanisms a fight needs, so that it pays for no others.

use crate::model::{Model, Nerves, When};
use crate::{Control, Member};

#[derive(Clone, Copy)]
pub(crate) struct Uses {
    /// Any beyond OpenBOR's that needs a pass or a timer, or writes to the log.
    pub extras: bool,
    /// Guns or damage particles, which run on logic frames.
    pub frames: bool,
    /// Nothing else, so that the ticks between those frames can be skipped.
    pub frames_only: bool,
    pub morale: bool,
}

impl Uses {
    /// What leaves any other as it is.
    pub const NOTHING: Self = Self { extras: false, frames: false, frames_only: true, morale: false };

    pub fn of(model: &Model) -> Self {
        let frames = model.guns.is_some()
            || model.march.is_some()
            || model.damage_particles.is_some()
            || model.hull.self_healing;
        let timed = model.nerves != Nerves::default() || model.healer.is_some();
        let attacks = || {
            model.animations.iter().flat_map(|it| it.attacks.iter().chain(it.shot.as_ref().map(|shot| &shot.attack)))
        };
        let stuns = attacks().any(|attack| attack.hitstun.or(attack.blockstun).is_some());
        let alarmed = model.triggers.iter().any(|trigger| matches!(trigger.when, When::Tick(_)));
        let shoots = model.animations.iter().any(|animation| animation.shot.is_some());
        let still = model.animations.iter().flat_map(|it| &it.frames).all(|frame| frame.strikes.is_empty());
        Self {
            extras: frames || timed || stuns || alarmed || shoots || model.cosmetics.is_some(),
            frames,
            morale: model.nerves.morale.is_some(),
            frames_only: model.march.is_some()
                && still
                && !timed
                && !shoots
                && model.triggers.is_empty()
                && model.lifespan.is_none(),
        }
    }

    pub fn of_member(member: &Member) -> Self {
        let late = member.arrives > 0;
        Self { extras: late, frames_only: !late && member.control == Control::Ai, ..Self::NOTHING }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            extras: self.extras || other.extras,
            frames: self.frames || other.frames,
            morale: self.morale || other.morale,
            frames_only: self.frames_only && other.frames_only,
        }
    }
}
