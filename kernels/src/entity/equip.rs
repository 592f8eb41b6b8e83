//! Sets an entity up for the mechanisms beyond OpenBOR's, and rings their timers.

use super::Entity;
use crate::buffers::{Action, Mark};
use crate::model::{LEPTONS_PER_PIXEL, Ticks, When};
use crate::rules::sparks;
use crate::tables::Class;
use crate::{Control, NEVER, What};

impl Entity<'_, '_> {
    /// Copies into marks and columns what those mechanisms' passes need of its model.
    pub fn equip(&self) {
        use Mark::*;
        let (model, warfare) = (self.model(), &self.globals().warfare);
        self.set_block_chance(model.guard.block_chance.unwrap_or(1.0));
        if model.guard.block_chance.is_some() {
            self.set_block_odds(0);
        }
        if !self.matchup().uses.extras {
            return;
        }
        let willing = !self.is(Member) || self.origin().member.control != Control::Passive;
        let weapons = model.guns.iter().flat_map(|guns| guns.weapons());
        let harmful = weapons.clone().filter(|weapon| weapon.damage >= 0);
        self.mark(Gunned, willing && model.guns.is_some());
        self.mark(AimsAtGround, harmful.clone().any(|weapon| weapon.hits_ground));
        self.mark(AimsAtAir, harmful.clone().any(|weapon| weapon.hits_air));
        self.mark(Mends, weapons.clone().any(|weapon| weapon.damage < 0));
        self.mark(Marches, willing && model.march.is_some() && !self.is(Player));
        self.mark(Drives, model.march.is_some_and(|march| march.drives));
        self.mark(Infantry, model.hull.infantry);
        self.mark(Flies, model.hull.altitude > 0);
        self.mark(SelfHeals, model.hull.self_healing);
        self.mark(Sparks, model.damage_particles.as_ref().is_some_and(|it| !it.sparks.is_empty()));
        self.set_far_reach(weapons.clone().map(|weapon| weapon.reach(warfare)).max().unwrap_or(0));
        self.set_near_reach(weapons.map(|weapon| weapon.minimum_range).min().unwrap_or(0));
        self.set_yellow_line(sparks::least_at(warfare.yellow, self.max_health()));
        let on_the_line = f64::from(self.yellow_line()) / f64::from(self.max_health()) <= warfare.yellow;
        self.set_yellow_top(self.yellow_line().saturating_sub(i32::from(!on_the_line)));
        self.set_arena_width(self.arena().width as f32);
        self.set_red_line(sparks::least_at(warfare.red, self.max_health()));
        self.set_yellow_chance(warfare.yellow_sparking);
        self.set_red_chance(warfare.red_sparking);
        if let Some(march) = model.march {
            self.set_march_speed(march.speed / LEPTONS_PER_PIXEL);
            self.set_speed(self.march_speed() / 5.0);
            self.move_to_height(self.y().max(model.hull.altitude as f32 / LEPTONS_PER_PIXEL));
        }
        if self.matchup().uses.frames_only {
            self.set([Dormant, Slow]);
        } else {
            self.ring_by(self.now());
        }
    }

    /// Keeps a reinforcement out of the fight until its time.
    pub fn await_arrival(&self) {
        self.set([Mark::Waiting, Mark::Dormant]);
        self.clear([Mark::IsFighter, Mark::Exposed, Mark::Striking]);
    }

    pub(super) fn ring_by(&self, moment: i32) {
        self.set_alarm_at(if self.is(Mark::Alarmed) { self.alarm_at().min(moment) } else { moment });
        self.set([Mark::Alarmed]);
    }

    /// Its alarm is due. Each timer that is still to run sets it again.
    pub fn ring(&self) {
        self.clear([Mark::Alarmed]);
        if self.is(Mark::Dead) {
            return;
        }
        if self.is(Mark::Waiting) {
            let arrives = self.origin().member.arrives.min(crate::MAX_TICKS);
            if arrives > self.tick() {
                return self.ring_by(self.start() + arrives);
            }
            self.arrive();
        }
        self.end_stun();
        let (rung, tick) = (self.rung(), self.tick());
        self.set_rung(tick);
        self.fire(|when| matches!(when, When::Tick(due) if rung < due && due <= tick), None);
        for trigger in &self.model().triggers {
            if let When::Tick(due @ ..NEVER) = trigger.when
                && due > tick
            {
                self.ring_by(self.start() + due);
            }
        }
        self.tend_allies();
        self.take_stock();
    }

    fn arrive(&self) {
        self.clear([Mark::Waiting, Mark::Dormant]);
        self.mark(Mark::IsFighter, self.class() == Class::Fighter);
        self.set_think_at(self.now() + 1);
        self.restart(Some(self.animation()));
        self.note(What::Arrived, 0);
        self.hearten_allies();
    }

    /// Holds its pain or block for exactly this long, whatever the animation's own length.
    pub(super) fn stun_for(&self, ticks: Ticks) {
        let ends_at = self.after(ticks.max(1));
        self.clear([Mark::Finished]);
        self.set_frame_at(self.now() + NEVER);
        self.set_think_at(self.now() + 2 - (ends_at - self.now()) % 2);
        self.set_stun(Some((self.since(), ends_at)));
        self.ring_by(ends_at);
    }

    fn end_stun(&self) {
        let stunned = matches!(self.action(), Action::Pain | Action::Block);
        match self.stun().filter(|&(since, _)| stunned && since == self.since()) {
            Some((_, ends_at)) if ends_at > self.now() => return self.ring_by(ends_at),
            Some(_) => {
                self.set([Mark::Finished]);
                self.wake_soon();
            }
            None => {}
        }
        self.set_stun(None);
    }
}
