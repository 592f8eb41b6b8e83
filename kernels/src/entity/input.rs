//! What a player's keys do.

use super::Entity;
use super::grab::{GrabMove, HOLD_TICKS};
use super::pad::TakeOff;
use crate::buffers::{Action, Mark};
use crate::model::{
    AirCancel, AirControl, Anim, AutoLand, BlockConfig, Command, Keys, Reaction, Role, SpecialKey, TICKS_PER_SECOND,
};

const SIDEWAYS: Keys = Keys::LEFT.union(Keys::RIGHT);
const DIRECTIONS: Keys = SIDEWAYS.union(Keys::UP).union(Keys::DOWN);

/// -1, 0 or 1 by which of two opposite keys is held; the first wins.
fn axis(held: Keys, minus: Keys, plus: Keys) -> f32 {
    if held.contains(minus) { -1.0 } else { f32::from(u8::from(held.contains(plus))) }
}

impl<'t> Entity<'_, 't> {
    pub fn take_input(&self) {
        use Mark::*;
        if self.try_command() {
            self.set_fresh(Keys::empty());
        } else if self.is(Charging) {
            self.keep_charging();
        } else if self.is(Stunned) || self.is(BlockStunned) || self.is(Linked) && !self.is(Holding) {
            self.press_special();
        } else if self.is(Thrown) && self.is(Falling) {
            self.brace();
        } else if self.action() == Action::Hold && self.is(Holding) {
            self.work_the_hold();
            self.wake_soon();
        } else if self.is(Jumping) {
            self.attack_in_air();
            self.steer_in_air();
        } else if self.is(Lying) {
            self.attack_from_floor();
        } else if self.is(Idle) || self.current_frame().idle {
            let grounded = (self.y() - self.base()).abs() < 2.0;
            if !(grounded && (self.double_tap() || self.press_buttons())) {
                self.walk_by_keys();
            }
        }
        // Keys that are waiting their turn are looked at again at each think at which they might get it.
        let buttons_wait = !(self.fresh() - DIRECTIONS).is_empty() && self.action() != Action::Attack;
        // Letting go of Attack ends a charge even when nothing can come of it.
        if self.attack_released() {
            self.set_attack_released(false);
            self.set_charging_since(self.charging_since().filter(|&since| since == self.now()));
        }
        if buttons_wait || !self.held().is_empty() && self.animation().interruptible || self.turn_at().is_some() {
            self.wake_soon();
        }
    }

    /// The commands that are open to it: an animation's cancels, or else its own if it is idle.
    pub(super) fn open_commands(&self) -> impl Iterator<Item = &'t Command> + Clone + use<'t> {
        let (cancels, frame, hits) = (&self.animation().cancels, self.frame(), self.hits());
        let free = cancels.is_empty() && self.is(Mark::Idle) && (self.y() - self.base()).abs() <= 1.0;
        let in_window =
            cancels.iter().filter(move |it| (it.frames[0]..=it.frames[1]).contains(&frame) && hits >= it.hits);
        in_window.map(|cancel| &cancel.command).chain(self.model().commands.iter().filter(move |_| free))
    }

    fn try_command(&self) -> bool {
        if self.fresh().is_empty() {
            return false;
        }
        let mut best = None;
        for command in self.open_commands().filter(|command| self.has_typed(&command.steps)) {
            let (steps, keys) =
                (command.steps.len(), command.steps.iter().map(|it| it.bits().count_ones()).sum::<u32>());
            let special = self
                .model()
                .find(Anim::FreeSpecial(command.special))
                .filter(|it| self.can_pay(it.cost) && self.has_cooled(it));
            if special.is_some()
                && best.is_none_or(|(_, most_steps, most_keys)| steps >= most_steps && keys > most_keys)
            {
                best = special.map(|special| (special, steps, keys));
            }
        }
        let Some((special, ..)) = best else { return false };
        if !self.is(Mark::Jumping) {
            return self.try_costly(special);
        }
        self.try_paying_for(special);
        self.stop();
        self.set([Mark::Attacking]);
        self.restart(Some(special));
        true
    }

    /// The keys that play `special`.
    pub(super) fn special_keys(&self) -> Keys {
        match self.globals().special_key {
            SpecialKey::Special => Keys::SPECIAL,
            SpecialKey::AttackAndJump => Keys::ATTACK | Keys::JUMP,
            SpecialKey::Attack2 => Keys::ATTACK2,
            SpecialKey::Attack3 => Keys::ATTACK3,
            SpecialKey::Attack4 => Keys::ATTACK4,
        }
    }

    fn press_special(&self) -> bool {
        let spare_key = self.globals().special_key == SpecialKey::AttackAndJump && !self.model().has(Role::Block);
        let keys = if spare_key && self.is_fresh(Keys::SPECIAL) { Keys::SPECIAL } else { self.special_keys() };
        let special = self.model().role(Role::Special).filter(|_| self.is_fresh(keys));
        special.is_some_and(|special| self.try_special(special)) && self.take_key(keys)
    }

    /// Plays a move that ends the chain, if the model has it.
    fn try_move(&self, role: Role) -> bool {
        let Some(animation) = self.model().role(role) else { return false };
        self.set_chain_step(0);
        self.clear([Mark::Running]);
        self.strike(Some(animation));
        true
    }

    fn double_tap(&self) -> bool {
        let (model, [forward, _]) = (self.model(), self.forward_and_back());
        let twice = |key: &Keys| self.is_fresh(*key) && self.has_typed(&[*key; 2]);
        let Some(key) = [Keys::UP, Keys::DOWN, forward].into_iter().find(twice) else { return false };
        let runs = key == forward && model.has(Role::Run) && self.run_speed() != 0.0;
        let acts = match key {
            _ if runs => false,
            Keys::UP => self.try_move(Role::AttackUp) || self.dodge(-1.0),
            Keys::DOWN => self.try_move(Role::AttackDown) || self.dodge(1.0),
            _ => self.try_move(Role::AttackForward),
        };
        if runs {
            self.set([Mark::Running]);
        }
        if runs || acts {
            self.take_key(key);
            // So that a third tap does not count as a second again.
            self.set_history(self.history().without_newest());
        }
        acts
    }

    fn dodge(&self, way: f32) -> bool {
        let Some(dodge) = self.model().role(Role::Dodge) else { return false };
        self.set_chain_step(0);
        self.clear([Mark::Idle]);
        self.begin(Action::Recover);
        self.drive(0.0, way * 1.75 * self.speed());
        self.play(Some(dodge));
        true
    }

    /// Acts on the first fresh button that applies.
    fn press_buttons(&self) -> bool {
        let (model, [forward, _]) = (self.model(), self.forward_and_back());
        let both_free = self.globals().special_key != SpecialKey::AttackAndJump;
        if both_free && self.is_fresh(Keys::JUMP) && self.holds(Keys::ATTACK) && self.try_move(Role::AttackBoth) {
            return self.take_key(Keys::JUMP);
        }
        if self.is_fresh(Keys::JUMP) && self.holds(Keys::SPECIAL) && self.try_move(Role::Charge) {
            self.clear([Mark::Attacking]);
            self.begin(Action::Charge);
            self.set_stall(0);
            return self.take_key(Keys::JUMP);
        }
        if self.is_fresh(Keys::SPECIAL) {
            if model.role(Role::Special2).is_some_and(|special| self.holds(forward) && self.try_costly(special)) {
                return self.take_key(Keys::SPECIAL);
            }
            if self.can_block() {
                self.raise_guard();
                return self.take_key(Keys::SPECIAL);
            }
        }
        self.press_special()
            || self.release_charge()
            || self.take_key(Keys::ATTACK) && self.press_attack()
            || self.take_key(Keys::JUMP) && self.press_jump()
    }

    pub(super) fn can_block(&self) -> bool {
        self.model().has(Role::Block) && !self.block_config().contains(BlockConfig::DISABLED)
    }

    fn keep_charging(&self) {
        if !self.holds(Keys::JUMP | Keys::SPECIAL) || self.is(Mark::Finished) {
            return self.go_idle();
        }
        if self.stall() <= self.now() {
            self.set_mp(self.mp().saturating_add(self.model().magic.charge_rate).min(self.max_mp()).max(0));
            self.set_stall(self.now() + TICKS_PER_SECOND / 4);
        }
        self.wake_by(self.stall());
    }

    /// Letting go of an Attack that was held long enough plays `chargeattack`, or the end of the chain.
    fn release_charge(&self) -> bool {
        let model = self.model();
        let Some(since) = self.charging_since().filter(|_| self.attack_released()) else { return false };
        self.set_charging_since(None);
        let last = || model.find(Anim::Attack(model.chain_entry(model.chain.len().max(1))?));
        let charged = model.role(Role::ChargeAttack).or_else(last).filter(|it| self.now() - since > it.charge_time);
        if charged.is_some() {
            self.set_chain_step(0);
            self.strike(charged);
        }
        charged.is_some()
    }

    fn press_attack(&self) -> bool {
        if self.is(Mark::Running) && self.try_move(Role::RunAttack) {
            return true;
        }
        let (backhand, gap) = (self.has_typed(&[Keys::BACK, Keys::ATTACK]), self.history().last_gap());
        if backhand && gap < TICKS_PER_SECOND / 10 && self.model().has(Role::AttackBackward) {
            // Pressing Back has turned it round already.
            if self.holds(self.forward_and_back()[0]) {
                self.mark(Mark::Right, !self.is(Mark::Right));
            }
            return self.try_move(Role::AttackBackward);
        }
        self.set_charging_since(Some(self.now()));
        self.stop();
        self.continue_chain()
    }

    fn press_jump(&self) -> bool {
        let (model, held, running) = (self.model(), self.held(), self.is(Mark::Running));
        let motion = &model.motion;
        if held.contains(Keys::DOWN) && self.try_move(if running { Role::RunSlide } else { Role::Slide }) {
            return true;
        }
        let sideways = running || held.intersects(SIDEWAYS);
        let choices = [(running, Role::RunJump), (sideways, Role::ForwardJump), (true, Role::Jump)];
        let role = choices.into_iter().find(|&(fits, role)| fits && model.has(role));
        let Some((_, role)) = role.filter(|_| !motion.air_control.contains(AirControl::DISABLED)) else { return true };
        let speed = motion.jump_speed.unwrap_or(self.speed().max(1.0));
        let steers = motion.air_control.contains(AirControl::Z_INITIAL);
        let vz = if steers { axis(held, Keys::UP, Keys::DOWN) * speed / 2.0 } else { 0.0 };
        let velocity = match running {
            true => [speed * motion.running.jump_distance, motion.running.jump_height, vz],
            false => [if sideways { speed } else { 0.0 }, motion.jump_height, vz],
        };
        if !running {
            self.face_held_key();
        }
        self.set_take_off(Some(TakeOff { velocity, role }));
        if model.has(Role::JumpDelay) {
            self.stop();
            self.clear([Mark::Idle]);
            self.begin(Action::JumpDelay);
            self.play_role(Role::JumpDelay);
        } else {
            self.leave_ground();
        }
        true
    }

    pub fn leave_ground(&self) {
        if let Some(TakeOff { velocity, role }) = self.take_off() {
            self.jump(velocity, self.model().role(role));
        }
    }

    fn face_held_key(&self) {
        let way = axis(self.held(), Keys::LEFT, Keys::RIGHT);
        if way != 0.0 {
            self.mark(Mark::Right, way > 0.0);
        }
    }

    fn walk_by_keys(&self) {
        let (model, held, [forward, _]) = (self.model(), self.held(), self.forward_and_back());
        let (along, across) = (axis(held, Keys::LEFT, Keys::RIGHT), axis(held, Keys::UP, Keys::DOWN));
        if !held.contains(forward) || across != 0.0 && self.is(Mark::RunsStraight) {
            self.clear([Mark::Running]);
        }
        let turning = along == -self.ahead();
        let turn_at = self.turn_at().unwrap_or(self.after(model.motion.turn_delay));
        let backing = turning && self.now() < turn_at;
        self.set_turn_at(backing.then_some(turn_at));
        if turning && !backing {
            if model.has(Role::Turn) {
                self.clear([Mark::Idle]);
                return self.start_turn();
            }
            self.face_held_key();
        }
        if along == 0.0 && across == 0.0 {
            if self.is(Mark::Idle) && !self.is(Mark::Standing) {
                self.go_idle();
            }
            return self.stop();
        }
        let speed = if self.is(Mark::Running) { self.run_speed() } else { self.speed() };
        let gait = match across {
            _ if self.is(Mark::Running) => Mark::ShowsRun,
            -1.0 if self.is(Mark::HasUp) => Mark::ShowsUp,
            1.0 if self.is(Mark::HasDown) => Mark::ShowsDown,
            _ if backing && self.is(Mark::HasBackWalk) => Mark::ShowsBackWalk,
            _ => Mark::ShowsWalk,
        };
        if !self.is(Mark::Idle) {
            self.begin(Action::None);
            self.set([Mark::Idle]);
            self.clear([Mark::Attacking]);
        }
        self.drive(along * speed, across * speed / 2.0);
        if !self.is(gait) {
            self.show_gait(gait);
        }
    }

    fn attack_in_air(&self) {
        let model = self.model();
        let unarmed = self.take_off().is_some_and(|take_off| self.shows_role(take_off.role));
        let open = match self.globals().air_cancel {
            AirCancel::Always => true,
            AirCancel::WhenFinished => unarmed || self.is(Mark::Finished),
            AirCancel::Never => unarmed,
        };
        let special = model.role(Role::JumpSpecial).filter(|it| self.is_fresh(Keys::SPECIAL) && !self.shows(it));
        if !open {
        } else if special.is_some_and(|special| self.try_paying_for(special)) {
            self.take_key(Keys::SPECIAL);
            self.halt();
            self.set([Mark::Attacking]);
            self.play(special);
        } else if self.take_key(Keys::ATTACK) {
            let choices = [
                (self.holds(Keys::DOWN), Role::JumpAttack2),
                (self.holds(Keys::UP), Role::JumpAttack3),
                (self.is(Mark::Running), Role::RunJumpAttack),
                (self.vx() != 0.0, Role::JumpForward),
                (true, Role::JumpAttack),
            ];
            self.set([Mark::Attacking]);
            self.play(choices.into_iter().filter(|choice| choice.0).find_map(|(_, role)| model.role(role)));
        }
    }

    fn steer_in_air(&self) {
        let (control, held) = (self.model().motion.air_control, self.held());
        if control.intersects(AirControl::TURN | AirControl::Z_MOVE) {
            self.face_held_key();
        }
        let steer = |velocity: f32, way: f32, speed: f32, adjust: AirControl, start: AirControl| match way {
            0.0 => velocity,
            _ if velocity == 0.0 && control.contains(start) => way * speed,
            _ if control.intersects(adjust | start) => way * velocity.abs(),
            _ => velocity,
        };
        let (along, across) = (axis(held, Keys::LEFT, Keys::RIGHT), axis(held, Keys::UP, Keys::DOWN));
        self.drive(
            steer(self.vx(), along, self.speed(), AirControl::X_ADJUST, AirControl::X_MOVE),
            steer(self.vz(), across, self.speed() / 2.0, AirControl::Z_ADJUST, AirControl::Z_MOVE),
        );
    }

    fn brace(&self) {
        if self.globals().auto_land != AutoLand::Never && self.holds(Keys::UP | Keys::JUMP) {
            self.set([Mark::Braced]);
            self.set_landing_damage(0);
        }
    }

    fn attack_from_floor(&self) {
        let able = self.model().plain(Reaction::RiseAttack).is_some() && self.now() > self.rise_attack_at();
        if able && self.holds(Keys::UP) && self.take_key(Keys::ATTACK) {
            self.face_held_key();
            self.rise_attack();
        }
    }

    fn work_the_hold(&self) {
        let (model, [forward, back]) = (self.model(), self.forward_and_back());
        if self.is_finishing_grab() || self.press_special() {
            return;
        }
        if !self.holds(back) {
            self.set_release_at(self.now() + HOLD_TICKS);
        } else if self.now() > self.release_at() {
            return self.let_go();
        }
        let aimed = [
            (back, GrabMove::Backward),
            (forward, GrabMove::Forward),
            (Keys::UP, GrabMove::Up),
            (Keys::DOWN, GrabMove::Down),
        ]
        .into_iter()
        .find(|&(key, kind)| self.holds(key) && model.has(kind.roles()[0]));
        if self.take_key(Keys::ATTACK) {
            match aimed {
                Some((_, kind)) => self.grab_attack(kind),
                None if self.holds(back) && model.has(Role::Throw) => self.start_throw(),
                None => self.grab_attack(GrabMove::Plain),
            }
            self.set_release_at(self.now() + HOLD_TICKS);
        } else if self.take_key(Keys::JUMP) {
            self.finish_hold(model.role(Role::Vault).or_else(|| self.finisher(GrabMove::Plain)));
        }
    }
}
