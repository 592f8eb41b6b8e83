//! Reading and changing one entity of a [`World`](crate::World).

use crate::MemberId;
use crate::buffers::{Driver, Mark};
use crate::entity::Entity;
use crate::model::{Anim, Frame, Keys, Kind, ModelId, Property, Reaction, Role};

/// One entity as it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    /// Counts its fight's entities from 0, in order of spawning.
    pub serial: u32,
    /// Set if it is a member of a team.
    pub member: Option<MemberId>,
    /// The team that it fights for.
    pub team: u8,
    /// Its model, or its armed form.
    pub model: ModelId,
    /// X, Y and Z.
    pub position: [f32; 3],
    /// X, Y and Z.
    pub velocity: [f32; 3],
    /// It faces right.
    pub right: bool,
    /// Its animation.
    pub anim: Anim,
    /// The frame, from 0.
    pub frame: u16,
    /// Its health, which may be below 0.
    pub health: i32,
    /// Its MP.
    pub mp: i32,
    /// Its guard gauge.
    pub guard: i32,
    /// It is standing or walking, and free to act.
    pub idle: bool,
    /// Its guard is up.
    pub blocking: bool,
    /// It is knocked down.
    pub down: bool,
    /// It is in a grab, on either end.
    pub grappling: bool,
    /// It is dead.
    pub dead: bool,
    /// It is a reinforcement that has not come yet.
    pub waiting: bool,
}

/// Where a move starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// The floor.
    Ground,
    /// A jump.
    Jump,
    /// A hold on the target.
    Hold,
}

impl Opening {
    /// That of an animation.
    pub fn of(anim: Anim) -> Self {
        use Role::*;
        match anim {
            Anim::Role(Jump | ForwardJump | RunJump | RunJumpAttack) => Self::Jump,
            Anim::Role(JumpAttack | JumpAttack2 | JumpAttack3 | JumpForward | JumpSpecial) => Self::Jump,
            Anim::Role(GrabAttack | GrabAttack2 | GrabForward | GrabForward2 | GrabBackward) => Self::Hold,
            Anim::Role(GrabBackward2 | GrabUp | GrabUp2 | GrabDown | GrabDown2 | Vault | Throw) => Self::Hold,
            _ => Self::Ground,
        }
    }
}

/// A handle on one entity of a [`World`](crate::World).
pub struct Puppet<'w, 't>(pub(crate) Entity<'w, 't>);

impl Puppet<'_, '_> {
    /// Its state now.
    pub fn snapshot(&self) -> Snapshot {
        let entity = &self.0;
        Snapshot {
            serial: entity.serial(),
            member: entity.is(Mark::Member).then(|| entity.origin().id),
            team: entity.allegiance().team,
            model: entity.model_id(),
            position: [entity.x(), entity.y(), entity.z()],
            velocity: [entity.vx(), entity.vy(), entity.vz()],
            right: entity.is(Mark::Right),
            anim: entity.animation().id,
            frame: entity.frame(),
            health: entity.health(),
            mp: entity.mp(),
            guard: entity.guard(),
            idle: entity.is(Mark::Idle),
            blocking: entity.is(Mark::Blocking),
            down: entity.is(Mark::Down),
            grappling: entity.is(Mark::Linked),
            dead: entity.is(Mark::Dead),
            waiting: entity.is(Mark::Waiting),
        }
    }

    /// The frame that it shows, with its boxes.
    pub fn frame(&self) -> &Frame {
        self.0.current_frame()
    }

    /// Its health when full.
    pub fn max_health(&self) -> i32 {
        self.0.max_health()
    }

    /// Reads a property.
    pub fn get(&self, property: Property) -> i32 {
        self.0.property(property)
    }

    /// Sets a property, as a trigger would.
    pub fn set(&self, property: Property, value: i32) {
        self.0.set_property(property, value);
    }

    /// Starts an animation with the action that goes with it, as a trigger would. It costs nothing.
    pub fn play(&self, anim: Anim) {
        self.0.perform(anim);
    }

    /// The animations that it has in its present form.
    pub fn animations(&self) -> Vec<Anim> {
        self.0.model().animations.iter().map(|it| it.id).collect()
    }

    /// The animations whose start counts as using a move.
    pub fn moves(&self) -> Vec<Anim> {
        self.0.model().animations.iter().filter(|it| it.is_move).map(|it| it.id).collect()
    }

    /// Starts a move from where it belongs: a jump attack at the take-off of a standing jump, and a grab attack or a
    /// throw in a hold on `partner`, unless that resists. Without a partner those two only play. It costs nothing.
    pub fn demonstrate(&self, anim: Anim, partner: Option<&Self>) {
        let (entity, animation) = (&self.0, self.0.model().find(anim));
        match (Opening::of(anim), partner) {
            (Opening::Jump, _) => {
                entity.set([Mark::Attacking]);
                entity.jump([0.0, entity.model().motion.jump_height, 0.0], animation);
            }
            (Opening::Hold, Some(partner)) => {
                let throws_at_once = !entity.model().has(Role::Grab);
                if !entity.try_grab(&partner.0) || throws_at_once {
                } else if anim == Anim::Role(Role::Throw) {
                    entity.start_throw();
                } else {
                    entity.finish_hold(animation);
                }
            }
            _ => entity.perform(anim),
        }
    }

    /// Knocks it down and skips the flight: it lies in the last frame of its fall.
    pub fn lay_down(&self) {
        let entity = &self.0;
        entity.perform(Anim::plain(Reaction::Fall));
        entity.skip_to(Some(entity.animation().rows.len() as u16 - 1));
        entity.halt();
        entity.clear([Mark::Falling]);
        entity.move_to_height(entity.base());
        entity.wake();
    }

    /// Whether it could start a move at a think that is not put off by a pause or a freeze.
    pub fn can_act(&self) -> bool {
        let entity = &self.0;
        let free = entity.is(Mark::Idle) || entity.kind() == Kind::Player && entity.current_frame().idle;
        free && !entity.is(Mark::Frozen) && entity.think_at() <= entity.now() + 1
    }

    /// Whether it is in pain or blockstun, knocked down, rising, held or frozen.
    pub fn is_helpless(&self) -> bool {
        self.0.slot.helpless() & self.0.bit() != 0
    }

    /// Whether it attacked in the last step.
    pub fn attacked(&self) -> bool {
        self.0.is(Mark::Swinging)
    }

    /// Whether it has damage over time still to come.
    pub fn is_afflicted(&self) -> bool {
        self.0.is(Mark::Afflicted)
    }

    /// Puts it somewhere, facing right or left. Panics unless the position is finite.
    pub fn place(&self, [x, y, z]: [f32; 3], right: bool) {
        assert!(x.is_finite() && y.is_finite() && z.is_finite(), "a position is finite");
        self.0.set_x(x);
        self.0.set_z(z);
        self.0.move_to_height(y);
        self.0.mark(Mark::Right, right);
        self.0.wake_soon();
    }

    /// Sets its X and Z velocity, which it keeps until a rule changes it. Panics unless they are finite.
    pub fn drive(&self, vx: f32, vz: f32) {
        assert!(vx.is_finite() && vz.is_finite(), "a velocity is finite");
        self.0.drive(vx, vz);
    }

    /// Whether [`Self::hold`] reaches it.
    pub fn takes_keys(&self) -> bool {
        self.0.driver() == Driver::Keys
    }

    /// The keys that are down.
    pub fn held(&self) -> Keys {
        self.0.held()
    }

    /// Holds these keys down and lets go of the rest. It notices at its next think.
    pub fn hold(&self, keys: Keys) {
        if self.takes_keys() {
            self.0.hold_keys(keys - Keys::FORWARD - Keys::BACK, Keys::empty());
            self.0.wake_soon();
        }
    }
}
