//! What an animation is for.

use serde::{Deserialize, Serialize};

use super::DamageType;

/// Which of a model's animations is meant. Numbers count from 1, as in `attack1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Anim {
    /// An animation of which a model has at most one.
    Role(Role),
    /// `attackN`.
    Attack(u16),
    /// `freespecialN`.
    FreeSpecial(u16),
    /// `followN`.
    Follow(u16),
    /// The answer to one type of damage. The plain `pain` is that of [`DamageType::NORMAL`].
    Reaction {
        /// Pain, fall and so on.
        reaction: Reaction,
        /// The type that it answers.
        to: DamageType,
        /// It is the form for a blow from behind, such as `backpain`.
        back: bool,
    },
    /// One that no rule starts, such as a menu pose. The importer numbers them as it likes.
    Other(u16),
    /// `idle2`, `walk3` and the like, which stand in for their pose while a target is in their range. They sort last.
    Alternative(Role, u16),
}

impl Anim {
    /// The plain form of a reaction: `pain`, `fall` and so on.
    pub const fn plain(reaction: Reaction) -> Self {
        Self::Reaction { reaction, to: DamageType::NORMAL, back: false }
    }

    pub(crate) fn is_walk(self) -> bool {
        let (Self::Role(role) | Self::Alternative(role, _)) = self else { return false };
        matches!(role, Role::Walk | Role::Up | Role::Down | Role::BackWalk)
    }
}

/// The animations that come in a form for each type of damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the OpenBOR animation of that name")]
pub enum Reaction {
    Pain,
    Fall,
    Rise,
    RiseAttack,
    Death,
    BlockPain,
}

/// The animations that the rules start by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the OpenBOR animation of that name")]
pub enum Role {
    Idle,
    Faint,
    Spawn,
    Respawn,
    Walk,
    Up,
    Down,
    BackWalk,
    Turn,
    Run,
    RunAttack,
    RunJump,
    RunJumpAttack,
    RunSlide,
    Slide,
    Dodge,
    Jump,
    ForwardJump,
    JumpDelay,
    JumpLand,
    JumpAttack,
    JumpAttack2,
    JumpAttack3,
    JumpForward,
    JumpSpecial,
    Land,
    Upper,
    Special,
    Special2,
    AttackBoth,
    AttackUp,
    AttackDown,
    AttackForward,
    AttackBackward,
    ChargeAttack,
    Charge,
    Block,
    BlockStart,
    BlockRelease,
    GuardBreak,
    ChipDeath,
    Grab,
    Grabbed,
    GrabAttack,
    GrabAttack2,
    GrabForward,
    GrabForward2,
    GrabBackward,
    GrabBackward2,
    GrabUp,
    GrabUp2,
    GrabDown,
    GrabDown2,
    Vault,
    Throw,
}

impl Role {
    pub(crate) const COUNT: usize = Self::Throw as usize + 1;
}
