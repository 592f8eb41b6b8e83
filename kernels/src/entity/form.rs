//! Taking on a model, as an entity enters or changes its weapon.

use super::Entity;
use crate::buffers::{Aim, Driver, Mark};
use crate::model::{Anim, BlockConfig, MoveStyles, Reaction, Role, Subtype, WeaponChange, WeaponLoss};
use crate::rules::damage::MAX_POINTS;
use crate::{MoveId, NEVER};

impl Entity<'_, '_> {
    /// Fills its gauges and takes on its model's settings.
    pub(super) fn take_shape(&self, health: i32) {
        let model = self.model();
        self.set_max_health(health.clamp(-MAX_POINTS, MAX_POINTS));
        self.store_health(self.max_health());
        self.set_max_mp(model.magic.max.clamp(-MAX_POINTS, MAX_POINTS));
        self.set_mp(self.max_mp());
        self.mark(Mark::Magical, model.magic.max != 0 && !self.globals().mp_from_hits);
        self.set_guard(model.guard.points.clamp(-MAX_POINTS, MAX_POINTS));
        self.set_juggle_points(model.juggle_points);
        self.set_knockdown_count(model.knockdown_count);
        self.set_expires_at(model.lifespan.map_or(self.now() + NEVER, |ticks| self.after(ticks) + 2));
        self.mark(Mark::Mortal, model.lifespan.is_some());
        self.set_frame_at(self.now() + NEVER);
        self.adopt_model();
    }

    /// Copies into marks and columns what the vector passes need of its model.
    fn adopt_model(&self) {
        use Mark::*;
        let (model, driver) = (self.model(), self.driver());
        let (motion, brain, guard, magic) = (&model.motion, &model.brain, &model.guard, &model.magic);
        let flies = matches!(driver, Driver::Knife | Driver::Bomb | Driver::Star);
        let prop = driver == Driver::Passive && !self.is(Member) && !model.has(Role::Walk) && model.march.is_none();
        self.mark(Computer, driver == Driver::Computer);
        self.mark(Player, matches!(driver, Driver::Keys | Driver::Person));
        self.mark(Swift, flies || prop || driver == Driver::Biker);
        self.set_share(if self.is(Swift) { 1.0 } else { 0.5 });
        self.mark(HasWalk, model.has(Role::Walk));
        self.mark(Grabs, model.has(Role::Grab) || model.has(Role::Throw));
        self.mark(HasRiseAttack, model.plain(Reaction::RiseAttack).is_some());
        self.mark(HasTurn, model.has(Role::Turn));
        self.mark(HasUp, model.has(Role::Up));
        self.mark(HasDown, model.has(Role::Down));
        self.mark(HasBackWalk, model.has(Role::BackWalk));
        let varies = model.animations.last().is_some_and(|last| matches!(last.id, Anim::Alternative(..)));
        self.mark(Restless, varies || model.subtype == Subtype::Follow);
        self.mark(NeverTurns, motion.never_turns);
        self.mark(NeverAttacks, brain.never_attacks);
        self.set_nerve(1.0 - brain.throttle);
        let plain_roll =
            brain.throttle_time <= 0 && !brain.always_attacks && (0.0..=1.0).contains(&brain.offscreen_shyness);
        self.mark(Timid, brain.throttle > 0.0 && plain_roll);
        self.mark(Stays, motion.stays);
        self.mark(NeverMoves, brain.styles.contains(MoveStyles::NO_MOVE));
        self.mark(RunsStraight, !motion.running.moves_in_depth);
        self.mark(FacesRight, motion.fixed_facing == Some(true));
        self.mark(FacesLeft, motion.fixed_facing == Some(false));
        let range = |role| model.role(role).map(|animation| &animation.range);
        for (mark, aim, range) in [
            (HasMelee, Aim::Melee, model.melee_range.as_ref()),
            (HasUpper, Aim::Upper, range(Role::Upper)),
            (Anticipates, Aim::Block, range(Role::Block)),
            (HasRunAttack, Aim::RunAttack, range(Role::RunAttack)),
            (HasJumpAttack, Aim::JumpAttack, range(Role::JumpAttack)),
            (HasJumpAttack2, Aim::JumpAttack2, range(Role::JumpAttack2)),
        ] {
            self.mark(mark, range.inspect(|range| self.slot.range(aim).write(self.lane, range)).is_some());
        }

        self.set_speed(if motion.stays { 0.0 } else { motion.speed.unwrap_or(if flies { 2.0 } else { 1.0 }) });
        self.set_run_speed(motion.running.speed);
        self.set_rest((200i32.saturating_sub(brain.aggression) / 2).clamp(40, crate::MAX_TICKS));
        self.set_grab_x(model.grappling.distance * 0.83333);
        self.set_grab_z(model.grappling.distance / 3.0);
        self.set_offense(&model.offense);
        self.set_block_config(guard.config);
        self.set_block_odds(guard.odds);
        self.set_block_threshold(guard.threshold);
        self.set_block_pain(guard.pain);
        self.set_gauge(guard.points);
        self.set_guard_rate(guard.rate.clamp(-MAX_POINTS, MAX_POINTS));
        self.set_mp_rate(magic.rate);
        self.set_mp_gain_below(magic.gain_below);
        self.set_mp_drop_above(magic.drop_above);
        self.set_mp_drop_rate(magic.drop_rate);
        self.move_floor(self.base());
        self.weigh();
        self.equip();
    }

    pub fn set_block_config(&self, config: BlockConfig) {
        let watchful = config & (BlockConfig::ACTIVE | BlockConfig::DISABLED) == BlockConfig::ACTIVE;
        self.store_block_config(config);
        self.mark(Mark::Anticipates, watchful && self.model().has(Role::Block));
    }

    pub fn set_gauge(&self, points: i32) {
        self.set_max_guard(points.clamp(-MAX_POINTS, MAX_POINTS));
        self.mark(Mark::Guarded, points > 0);
    }

    pub fn change_weapon(&self, change: WeaponChange) {
        self.wield(change.weapon);
        if !change.carry_on {
            self.go_idle();
        }
    }

    /// Drops its weapon if `mishap` is enough to make it.
    pub fn lose_weapon(&self, mishap: WeaponLoss) {
        let loss = self.model().weapons.loss;
        if self.weapon() != 0 && (loss == WeaponLoss::OnHit || loss == mishap) {
            self.wield(0);
        }
    }

    /// Takes the form of a weapon, going on in the same animation if the form has it.
    fn wield(&self, weapon: u16) {
        if self.first_move().is_some() {
            let form = self.origin().form(weapon);
            self.set_weapon(form.weapon);
            self.set_model_id(form.model);
            self.set_model(&form.table);
            self.set_first_move(Some(MoveId { seat: self.seat(), kind: form.first_kind }));
        } else if let Some(id) = self.model().weapons.form(weapon) {
            self.set_model_id(id);
            self.set_model(self.matchup().extra(id));
        }
        self.adopt_model();
        self.wake_soon();
        match self.model().find(self.animation().id) {
            Some(same) => self.carry_on_in(same),
            None => self.restart(self.model().find(Anim::Role(Role::Idle))),
        }
    }
}
