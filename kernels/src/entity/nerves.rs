//! Being hurt, being critically hurt, morale, and healers.

use super::Entity;
use super::wound::Wound;
use crate::buffers::{Action, Mark};
use crate::model::Morale;
use crate::rules::draw::Purpose;
use crate::rules::nerves;
use crate::tables::Class;
use crate::{MAX_TICKS, Response, What};

const FULL_MORALE: i32 = 1000;
const PANICS_BELOW: i32 = 300;
const REGROUPS_AT: i32 = 600;
/// How often it counts the two sides.
const STOCK_TICKS: i32 = 100;
/// How often it looks round while it flees, or a healer for a patient.
const GLANCE_TICKS: i32 = 20;

impl<'b, 't> Entity<'b, 't> {
    fn is_creature(&self) -> bool {
        matches!(self.class(), Class::Fighter | Class::Npc)
    }

    fn living(&self) -> impl Iterator<Item = Self> + use<'b, 't> {
        self.company().filter(|other| other.is_creature() && !other.is(Mark::Dead))
    }

    fn allies(&self) -> impl Iterator<Item = Self> + use<'b, 't> {
        let me = *self;
        self.living().filter(move |other| me.is_allied_with(other))
    }

    fn in_response(&self) -> Option<Response> {
        self.response().filter(|&(_, until)| until > self.now()).map(|(response, _)| response)
    }

    /// Whether a roll for being hurt, or a response that outranks it, takes the place of its flinch.
    #[inline]
    pub(super) fn rolls_for_pain(&self) -> bool {
        self.model().nerves.hurt.is_some() || self.is(Mark::Shaken) && self.in_response().is_some()
    }

    pub(super) fn react_to_wound(&self, wound: &Wound, damage: i32) {
        if i64::from(damage) * 4 >= self.max_health().into() {
            self.shift_morale(-200);
            self.dismay_allies(200);
        }
        let nerves = &self.model().nerves;
        if self.is(Mark::Dead) || nerves.hurt.is_none() && nerves.critical.is_none() {
            return;
        }
        self.note(What::Wounded, 0);
        let mut dice = self.dice(Purpose::Nerves, self.wounds());
        let [critical_draw, hurt_draw, choice] = [4096, 4096, 16].map(|count| dice.below(count) as u32);
        let (health, full) = (self.health(), self.max_health());
        if let Some(critical) =
            nerves.critical.filter(|it| nerves::hurts_critically(critical_draw, it.max, health, full))
        {
            self.note(What::CriticallyHurt, 0);
            if self.in_response().is_none() {
                self.respond(super::weighted(choice, nerves::responses(critical.intelligence).into_iter()));
            }
        }
        let able = !(self.is(Mark::Down) || self.is(Mark::Frozen) || wound.guard_broke) && self.in_response().is_none();
        if let Some(hurt) = nerves.hurt.filter(|it| able && nerves::hurts(hurt_draw, it.gain, damage, wound.before)) {
            self.note_lasting(What::Hurt { interrupted: self.is(Mark::Attacking) }, hurt.ticks);
            if wound.from[0] != self.x() && !self.is(Mark::NeverTurns) {
                self.mark(Mark::Right, wound.from[0] > self.x());
            }
            if self.is(Mark::Holding) {
                self.unlink();
            }
            self.flinch(None, self.last_damage_type());
            self.stun_for(hurt.ticks);
        }
    }

    fn respond(&self, response: Option<Response>) {
        let Some(response) = response else { return };
        let ticks = match response {
            Response::Crawl | Response::Beg => 600,
            Response::HoldLimb => 300,
            Response::Confusion => 400,
        };
        self.set_response(Some((response, self.now() + ticks)));
        self.cut(|what| matches!(what, What::Hurt { .. }));
        self.note_lasting(What::Response(response), ticks);
        if self.action() == Action::Pain {
            self.set([Mark::Finished]);
        }
        self.be_shaken();
    }

    fn be_shaken(&self) {
        self.set([Mark::Shaken]);
        self.set_block_state(crate::model::BlockState::empty());
        self.clear([Mark::Idle]);
        self.wake_soon();
    }

    pub(super) fn dismay_allies(&self, loss: i32) {
        if self.matchup().uses.morale && self.is_creature() {
            self.allies().for_each(|ally| ally.shift_morale(-loss));
        }
    }

    pub(super) fn hearten_allies(&self) {
        if self.matchup().uses.morale {
            self.allies().for_each(|ally| ally.shift_morale(200));
        }
    }

    /// Losses are scaled by its cowardice.
    pub(super) fn shift_morale(&self, change: i32) {
        if let Some(Morale { cowardice, .. }) = self.model().nerves.morale {
            let change = if change < 0 { i64::from(change) * i64::from(cowardice.max(0)) / 128 } else { change.into() };
            self.set_morale((i64::from(self.morale()) + change).clamp(0, FULL_MORALE.into()) as i32);
        }
    }

    pub(super) fn set_morale(&self, morale: i32) {
        self.store_morale(morale.clamp(0, FULL_MORALE));
        let Some(Morale { rout_ticks, .. }) = self.model().nerves.morale.filter(|_| !self.is(Mark::Dead)) else {
            return;
        };
        match self.routs_at() {
            None if morale < PANICS_BELOW => {
                self.set_routs_at(Some(self.after(rout_ticks)));
                self.ring_by(self.after(rout_ticks));
                self.note_lasting(What::Panic, MAX_TICKS);
                self.be_shaken();
            }
            Some(_) if morale >= REGROUPS_AT => {
                self.set_routs_at(None);
                self.cut(|what| *what == What::Panic);
                self.note(What::Regrouped, 0);
                self.wake_soon();
            }
            _ => {}
        }
    }

    /// Counts the two sides every so often, and routs if its panic has lasted.
    pub(super) fn take_stock(&self) {
        let Some(Morale { recover, .. }) = self.model().nerves.morale else { return };
        let tick = self.tick();
        if tick > 0 && tick % STOCK_TICKS == 0 {
            let odds: i32 = self.living().map(|other| if self.is_allied_with(&other) { -1 } else { 1 }).sum();
            self.shift_morale(-20 * (odds - 1).clamp(0, 5));
            self.shift_morale(recover.max(0));
        }
        self.ring_by(self.now() + STOCK_TICKS - tick % STOCK_TICKS);
        match self.routs_at() {
            Some(moment) if moment > self.now() => self.ring_by(moment),
            Some(_) => {
                self.note(What::Routed, 0);
                self.leave_the_living();
                // It is lost to its team, but nobody mourns it.
                self.set([Mark::Dead]);
                self.report_death();
                self.remove();
            }
            None => {}
        }
    }

    /// Its think while it is in a response or in panic. Says whether that is all that it does.
    pub fn act_shaken(&self) -> bool {
        use Mark::*;
        let response = self.in_response();
        if response.is_none() && self.routs_at().is_none() {
            self.clear([Shaken]);
            if matches!(self.action(), Action::Flee | Action::None) {
                self.go_idle();
            }
            return false;
        }
        let reeling = matches!(self.action(), Action::Pain | Action::Fall | Action::Lie | Action::Rise | Action::Held);
        if reeling || self.is(Airborne) && !self.is(Flies) {
            self.clear([Idle]);
            self.wake_soon();
            return true;
        }
        if self.action() != Action::Flee {
            self.let_go();
            self.clear([Idle, Running]);
            self.begin(Action::Flee);
        }
        let [along, across] = match response {
            Some(Response::HoldLimb | Response::Beg) => [0.0; 2],
            Some(Response::Confusion) => self.dice(Purpose::Wander, 0).direction(),
            Some(Response::Crawl) => self.way_out().map(|part| part / 4.0),
            None => self.way_out(),
        };
        // It cowers at the edge of the world, where running on would remove it.
        let room = (self.x_min().max(-400.0) + 40.0..self.x_max().min(self.arena().width as f32 + 400.0) - 40.0)
            .contains(&self.x());
        let along = if room || (along > 0.0) == (self.x() < 0.0) { along } else { 0.0 };
        self.drive(along * self.speed(), across * self.speed() / 2.0);
        if along != 0.0 && !self.is(NeverTurns) {
            self.mark(Right, along > 0.0);
        }
        if [along, across] != [0.0; 2] {
            self.show_gait(ShowsWalk);
        }
        self.set_wake_at(
            self.response().map_or(i32::MAX, |it| it.1).max(self.now() + 1).min(self.now() + GLANCE_TICKS),
        );
        true
    }

    /// A unit vector away from the nearest enemy.
    fn way_out(&self) -> [f32; 2] {
        let enemies = self.living().filter(|other| !self.is_allied_with(other));
        let nearest = enemies.min_by(|a, b| self.distance_to(a).total_cmp(&self.distance_to(b)));
        let [dx, dz] = nearest.map_or([0.0; 2], |enemy| [self.x() - enemy.x(), self.z() - enemy.z()]);
        let length = (dx * dx + dz * dz).sqrt();
        if length > 0.0 { [dx / length, dz / length] } else { [-self.ahead(), 0.0] }
    }

    /// A healer that is ready and free heals the worst wounded ally within reach.
    pub(super) fn tend_allies(&self) {
        let Some(healer) = self.model().healer else { return };
        if self.tends_at() <= self.now() {
            let apart = |ally: &Self| ((ally.x() - self.x()).powi(2) + (ally.z() - self.z()).powi(2)).sqrt();
            let near = self.others_within(healer.reach).filter(|other| apart(other) <= healer.reach);
            let allies = near.filter(|it| it.is_creature() && !it.is(Mark::Dead) && self.is_allied_with(it));
            let wounded = allies.filter(|ally| ally.health() < ally.max_health());
            let patient = wounded.min_by(|a, b| a.ratio().total_cmp(&b.ratio())).filter(|_| self.is(Mark::Idle));
            patient.inspect(|patient| patient.be_healed(healer.amount, true));
            self.set_tends_at(self.after(if patient.is_some() { healer.interval.max(1) } else { GLANCE_TICKS }));
        }
        self.ring_by(self.tends_at());
    }
}
