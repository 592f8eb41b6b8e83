//! What each action waits for, and what follows it.

use super::Entity;
use crate::NEVER;
use crate::buffers::{Action, Driver, Mark};
use crate::model::{Anim, BlockConfig, BlockState, Corpse, FallDie, Keys, Reaction, Role, Subtype, TICKS_PER_SECOND};
use crate::tables::AnimationTable;

impl<'t> Entity<'_, 't> {
    #[inline]
    pub fn wake_soon(&self) {
        self.set_wake_at(0);
    }

    pub fn wake_by(&self, moment: i32) {
        self.set_wake_at(self.wake_at().min(moment));
    }

    #[inline]
    pub fn begin(&self, action: Action) {
        self.store_action(action);
        self.mark(Mark::Lying, action == Action::Lie);
        self.mark(Mark::Rising, action == Action::Rise);
        self.mark(Mark::WindingUp, action == Action::WindUp);
        self.mark(Mark::AwaitsJump, action == Action::AntiAir);
        self.mark(Mark::Charging, action == Action::Charge);
        // The commonest actions are woken by what ends them, or watched by a vector pass.
        if !matches!(action, Action::None | Action::Attack | Action::WindUp) || !self.is(Mark::Computer) {
            self.wake_soon();
        }
    }

    /// Runs its action, and any decision that no vector pass makes. Says whether that ends the think.
    #[inline(always)]
    pub fn wake(&self) -> bool {
        self.set_wake_at(self.now() + NEVER);
        let serial = self.serial();
        self.act();
        if !self.is(Mark::Present) || self.serial() != serial || self.is(Mark::Dead) {
            return true;
        }
        if self.is(Mark::Shaken) && self.act_shaken() {
            return true;
        }
        if self.is(Mark::Restless) && self.look_around() {
            return true;
        }
        match self.driver() {
            Driver::Computer => return self.decide_urgently(),
            Driver::Passive => {}
            Driver::Keys => self.take_input(),
            Driver::Person => {
                self.move_fingers();
                self.take_input();
            }
            Driver::Knife => self.fly(),
            Driver::Bomb => self.lob(),
            Driver::Star => self.drop_as_star(),
            Driver::Biker => self.ride(),
        }
        true
    }

    /// Has its pose chosen anew, and calls a follower back. Says whether that ends the think.
    #[cold]
    fn look_around(&self) -> bool {
        use Mark::*;
        self.wake_soon();
        self.clear([Standing, ShowsWalk, ShowsUp, ShowsDown, ShowsBackWalk]);
        self.model().subtype == Subtype::Follow && self.is(Computer) && !self.is(Linked) && self.rejoin_parent()
    }

    /// The first alternative to a pose that has a target in its range, or else the pose itself.
    #[inline]
    pub fn pose(&self, role: Role) -> Option<&'t AnimationTable> {
        let model = self.model();
        let fits = |it: &&AnimationTable| {
            matches!(it.id, Anim::Alternative(pose, _) if pose == role) && self.has_target_within(&it.range)
        };
        self.is(Mark::Restless).then(|| model.animations.iter().find(fits)).flatten().or(model.role(role))
    }

    fn act(&self) {
        let (finished, grounded) = (self.is(Mark::Finished), !self.is(Mark::Airborne));
        match self.action() {
            Action::Attack if finished && (self.y() - self.base()).abs() < 4.0 => self.end_attack(),
            Action::Attack if finished => self.wake_soon(),
            Action::Turn if finished => {
                self.mark(Mark::Right, !self.is(Mark::Right));
                self.go_idle();
            }
            Action::Pain if finished && grounded && self.is(Mark::Linked) => self.begin(Action::Held),
            Action::Pain if finished && grounded => self.go_idle(),
            Action::Block => self.keep_blocking(),
            Action::Fall if grounded && !self.is(Mark::Falling) && self.vy() == 0.0 => self.come_to_rest(),
            Action::Lie if self.is(Mark::Dead) => self.lie_dead(),
            Action::Lie if self.stall() > self.now() => self.wake_by(self.stall()),
            Action::Lie if self.y() == self.base() && self.vy() == 0.0 => self.rise(),
            Action::Rise if finished => {
                self.shield(self.model().rise_invincibility);
                self.go_idle();
            }
            Action::JumpDelay if finished => self.leave_ground(),
            Action::Jump if grounded && self.vy() <= 0.0 => self.end_jump(),
            Action::Recover if finished => self.go_idle(),
            Action::Hold if !self.is(Mark::Linked) && (finished || !self.model().grappling.finishes) => {
                self.set_steps([0; 5]);
                self.go_idle();
            }
            Action::Held if !self.is(Mark::Linked) => {
                self.set_stall(0);
                self.go_idle();
            }
            Action::GrabAttack if finished => self.end_grab_attack(),
            Action::ThrowWait => self.wait_to_throw(),
            Action::Drop if grounded => self.go_idle(),
            Action::Blink if self.stall() > self.now() => self.wake_by(self.stall()),
            Action::Blink => self.remove(),
            Action::Burst if finished => self.remove(),
            _ => {}
        }
    }

    pub fn go_idle(&self) {
        use Mark::*;
        self.begin(Action::None);
        self.set([Idle]);
        self.clear([Stunned, BlockStunned, Falling, Attacking, Jumping, BackPain]);
        self.set_block_state(BlockState::empty());
        self.stop();
        let model = self.model();
        let faint = model.role(Role::Faint).filter(|_| self.health() <= self.max_health() / 4);
        self.play(faint.or_else(|| self.pose(Role::Idle)));
        // A frame's trigger or `jumpframe` may have left something for the next idle to undo.
        self.mark(Standing, self.is(Idle) && !self.is(Blocking) && self.vx() == 0.0 && self.vz() == 0.0);
    }

    #[inline]
    pub fn set_block_state(&self, state: BlockState) {
        self.store_block_state(state.bits().into());
        self.mark(Mark::Blocking, state.contains(BlockState::ACTIVE));
    }

    /// Stops and restarts an animation as an attack.
    #[inline]
    pub fn strike(&self, animation: Option<&'t AnimationTable>) {
        self.stop();
        self.begin(Action::Attack);
        self.set([Mark::Attacking]);
        self.clear([Mark::Idle]);
        self.restart(animation);
        if self.is(Mark::Finished) {
            self.wake_soon();
        }
    }

    fn end_attack(&self) {
        self.pay_debt();
        if self.is(Mark::Computer) { self.back_off() } else { self.go_idle() }
    }

    /// Raises its guard ahead of a blow.
    pub fn raise_guard(&self) {
        self.stop();
        self.set_chain_step(0);
        self.enter_block();
        self.play(self.model().first_of([Role::BlockStart, Role::Block]));
    }

    pub fn enter_block(&self) {
        let kept = BlockState::from_bits_truncate(self.block_state() as u8);
        self.set_block_state(kept | BlockState::ACTIVE | BlockState::NATIVE);
        self.begin(Action::Block);
        self.clear([Mark::Idle]);
    }

    fn keep_blocking(&self) {
        if self.shows_role(Role::BlockStart) && self.is(Mark::Finished) {
            self.play_role(Role::Block);
        }
        let (config, stunned) = (self.block_config(), self.is(Mark::BlockStunned));
        let endless = config.contains(BlockConfig::HOLD_INFINITE);
        let may_hold = self.is(Mark::Player) && (endless || config.contains(BlockConfig::HOLD_IMPACT) && !stunned);
        if !self.is(Mark::Finished) {
        } else if stunned && endless && self.model().has(Role::Block) {
            self.clear([Mark::BlockStunned, Mark::BackPain]);
            self.play_role(Role::Block);
            self.wake_soon();
        } else if may_hold && self.holds(Keys::SPECIAL) {
        } else if self.shows_role(Role::BlockRelease) || !self.model().has(Role::BlockRelease) {
            self.go_idle();
        } else {
            self.play_role(Role::BlockRelease);
        }
    }

    fn come_to_rest(&self) {
        let model = self.model();
        if self.is(Mark::Braced) && !self.is(Mark::Dead) {
            self.clear([Mark::Down, Mark::Blasted, Mark::Thrown, Mark::Braced]);
            self.stop();
            let Some(land) = model.role(Role::Land) else { return self.go_idle() };
            self.mark(Mark::Right, !self.is(Mark::Right));
            self.begin(Action::Recover);
            return self.play(Some(land));
        }
        let [rise, rise_attack] = self.stay_down();
        self.set_stay_down([0; 2]);
        self.set_stall(self.after(rise.saturating_add(TICKS_PER_SECOND).saturating_sub(model.rise_time).max(0)));
        self.set_rise_attack_at(self.after(rise_attack.saturating_sub(model.rise_attack_time).max(0)));
        self.begin(Action::Lie);
    }

    fn get_up(&self) {
        self.clear([Mark::Down, Mark::Falling, Mark::Blasted, Mark::Thrown]);
        self.set_juggle_points(self.model().juggle_points);
    }

    fn rise(&self) {
        // With no animation to rise by, it stays down for good.
        if let Some(rise) = self.reaction(Reaction::Rise, self.last_damage_type()) {
            self.get_up();
            self.halt();
            self.begin(Action::Rise);
            self.play(Some(rise));
        }
    }

    pub fn rise_attack(&self) {
        let model = self.model();
        let typed = model.typed_rise_attack.then(|| self.reaction(Reaction::RiseAttack, self.last_damage_type()));
        self.get_up();
        self.strike(typed.flatten().or(model.plain(Reaction::RiseAttack)));
    }

    fn lie_dead(&self) {
        let model = self.model();
        let dying = self.shows_role(Role::ChipDeath)
            || matches!(self.animation().id, Anim::Reaction { reaction: Reaction::Death, .. });
        if !dying && model.corpse != Corpse::Blinks && !self.is(Mark::Finished) {
            return;
        }
        if model.fall_die != FallDie::Falls {
            self.halt();
            if !dying {
                self.play(self.reaction(Reaction::Death, self.last_damage_type()));
            }
            if !self.is(Mark::Finished) {
                return;
            }
        }
        match model.corpse {
            Corpse::Blinks | Corpse::BlinksLate => self.set_stall(self.now() + 2 * TICKS_PER_SECOND),
            Corpse::Vanishes => self.set_stall(0),
            Corpse::Stays => return self.begin(Action::None),
        }
        self.begin(Action::Blink);
    }

    /// Takes off with a toss, a forward and a depth velocity.
    pub fn jump(&self, [vx, vy, vz]: [f32; 3], animation: Option<&'t AnimationTable>) {
        self.begin(Action::Jump);
        self.set([Mark::Jumping]);
        self.clear([Mark::Idle]);
        self.toss(vy);
        self.drive(vx * self.ahead(), vz);
        self.restart(animation);
    }

    fn end_jump(&self) {
        self.pay_debt();
        self.halt();
        self.move_to_height(self.base());
        self.clear([Mark::Jumping, Mark::Attacking]);
        if !self.model().motion.running.outlasts_jump {
            self.clear([Mark::Running]);
        }
        let lands_by_frame = self.animation().land_frame.is_some();
        if !lands_by_frame && self.model().has(Role::JumpLand) {
            self.begin(Action::Recover);
            self.play_role(Role::JumpLand);
        } else if !lands_by_frame || self.is(Mark::Finished) {
            self.go_idle();
        }
    }
}
