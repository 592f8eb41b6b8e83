//! Starting animations and entering frames.

use super::Entity;
use crate::buffers::{Detail, Event, Mark};
use crate::model::{Anim, DamageType, Frame, Role, When};
use crate::tables::{AnimationTable, END};

impl<'t> Entity<'_, 't> {
    pub fn shows(&self, animation: &AnimationTable) -> bool {
        std::ptr::eq(self.animation(), animation)
    }

    pub fn shows_role(&self, role: Role) -> bool {
        self.animation().id == Anim::Role(role)
    }

    pub fn current_frame(&self) -> &'t Frame {
        &self.animation().frames[usize::from(self.frame())]
    }

    /// Starts an animation unless it is the current one. A missing one changes nothing.
    #[inline]
    pub fn play(&self, animation: Option<&'t AnimationTable>) {
        self.restart(animation.filter(|animation| !self.shows(animation)));
    }

    #[inline]
    pub fn play_role(&self, role: Role) {
        self.play(self.model().role(role));
    }

    #[inline]
    pub fn restart(&self, animation: Option<&'t AnimationTable>) {
        if let Some(animation) = animation {
            self.start_animation(animation);
        }
    }

    /// As [`Self::play`], for going back to a move that has been counted already.
    pub fn resume(&self, animation: Option<&'t AnimationTable>) {
        let first_move = self.first_move();
        self.set_first_move(None);
        self.play(animation);
        self.set_first_move(first_move);
    }

    fn start_animation(&self, animation: &'t AnimationTable) {
        self.swap_animation(animation);
        self.clear([Mark::Finished, Mark::Backward]);
        self.set_since(self.now());
        self.set_hits(0);
        self.set_victim(self.link().filter(|_| self.is(Mark::Holding)));
        self.set_attack_overrides([None; 2]);
        if let Some(first) = self.first_move() {
            self.set_credit(first.plus(animation.index));
            if animation.is_move && self.block.detail >= Detail::Moves {
                self.report(Event::MoveUsed(self.credit()));
            }
        }
        if animation.cooldown > 0 {
            self.start_cooldown(animation);
        }
        self.enter_frame(0);
    }

    /// Changes to an animation without losing the frame or its timer.
    pub fn carry_on_in(&self, animation: &'t AnimationTable) {
        let frame = if usize::from(self.frame()) < animation.rows.len() { self.frame() } else { 0 };
        self.swap_animation(animation);
        self.show_frame(frame);
    }

    #[inline(always)]
    fn swap_animation(&self, animation: &'t AnimationTable) {
        use Mark::*;
        let weight_changes = animation.weightless != self.animation().weightless;
        self.set_animation(animation);
        self.clear([Standing, ShowsWalk, ShowsUp, ShowsDown, ShowsBackWalk, ShowsRun, ShowsTurn, Nocked]);
        self.mark(AwaitsApex, animation.drop_frame.is_some());
        if weight_changes {
            self.weigh();
        }
    }

    /// Its frame timer has run out.
    #[inline(always)]
    pub fn advance(&self) {
        let row = &self.animation().rows[usize::from(self.frame())];
        match std::hint::select_unpredictable(
            self.is(Mark::Backward),
            row.previous,
            row.strides[self.block.stride()].next,
        ) {
            END => self.finish_animation(),
            next => self.enter_frame(next),
        }
    }

    #[inline]
    fn finish_animation(&self) {
        self.set([Mark::Finished]);
        self.wake_soon();
        if self.is(Mark::Swift) && self.fleeting() {
            self.remove();
        }
    }

    /// Enters a frame that lies ahead, such as a `landframe`.
    pub fn skip_to(&self, frame: Option<u16>) {
        if let Some(frame) = frame.filter(|&it| it > self.frame() && usize::from(it) < self.animation().rows.len()) {
            self.enter_frame(frame);
        }
    }

    #[inline(always)]
    pub fn enter_frame(&self, frame: u16) {
        let row = &self.animation().rows[usize::from(frame)];
        self.set_frame_at(self.now() + row.strides[self.block.stride()].duration);
        self.set_paused_until(-1);
        self.show_frame(frame);
        if row.nudges {
            self.nudge(row.moves[0] * self.ahead(), row.moves[1]);
        }
        if row.eventful | self.is(Mark::Raised) {
            self.frame_events();
        }
    }

    #[inline(always)]
    fn show_frame(&self, frame: u16) {
        let row = &self.animation().rows[usize::from(frame)];
        self.set_frame(frame);
        self.slot.body.write(self.lane, row.body);
        self.slot.strike.write(self.lane, row.strike);
        self.mark(Mark::Exposed, row.exposed);
        self.mark(Mark::Striking, row.striking);
        self.mark(Mark::Blockable, row.blockable);
    }

    #[inline(never)]
    fn frame_events(&self) {
        let (animation, number, frame) = (self.animation(), self.frame(), self.current_frame());
        let here = Some(number);
        self.fire(|when| when == When::Frame(animation.id, number), None);
        if !self.shows(animation) || self.frame() != number {
            return;
        }
        if frame.move_y | frame.altitude != 0 || self.is(Mark::Raised) {
            self.set([Mark::Rebase]);
            self.move_floor(self.base() + frame.move_y as f32);
        }
        if animation.flip_frame == here {
            self.mark(Mark::Right, !self.is(Mark::Right));
        }
        if let Some(change) = animation.weapon_change.filter(|change| change.frame == number) {
            self.without_cycles(|| self.change_weapon(change));
        }
        if let Some(summoned) = self.follow(self.summoned()).filter(|_| animation.unsummon_frame == here) {
            self.set_summoned(None);
            summoned.perish(DamageType::Unsummon);
        }
        if let Some(spawn) = animation.spawn.filter(|spawn| spawn.frame == number) {
            self.bring_out(&spawn);
        }
        if let Some(summon) = animation.summon.filter(|summon| summon.frame == number)
            && self.follow(self.summoned()).is_none_or(|summoned| summoned.is(Mark::Dead))
        {
            self.set_summoned(self.bring_out(&summon).and_then(|summoned| summoned.reference()));
        }
        if let Some(jump) = animation.jump.filter(|jump| jump.frame == number) {
            self.toss(jump.velocity.y);
            self.drive(jump.velocity.x * self.ahead(), jump.velocity.z);
        }
        if let Some(shot) = &animation.shot {
            self.handle_shot(shot, number);
        }
        if let Some(launch) = &animation.launch {
            self.fire_projectiles(launch, number);
        }
    }
}
