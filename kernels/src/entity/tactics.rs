//! The computer fighter's attacks: its nerve, its wind-up, its choice of move and what it does afterwards.

use super::Entity;
use crate::buffers::{Action, Aim, Mark};
use crate::lanes::One;
use crate::model::{Anim, Range, Reaction, Role};
use crate::rules::draw::Purpose;
use crate::step::Pass;
use crate::tables::AnimationTable;

impl<'b, 't> Entity<'b, 't> {
    /// The decisions that come before walking and attacking. Says whether one of them ended the think.
    #[inline]
    pub fn decide_urgently(&self) -> bool {
        let model = self.model();
        if self.is(Mark::Holding) {
            if self.action() == Action::Hold {
                self.decide_in_hold();
                self.wake_soon();
            }
            return true;
        }
        let grounded = !self.is(Mark::Airborne);
        if let Some(special) = model.role(Role::Special).filter(|_| self.is(Mark::Linked) && !self.is(Mark::Stunned)) {
            self.wake_by(self.stall());
            if grounded && self.now() >= self.stall() && !self.is_being_thrown() {
                self.try_special(special);
                return true;
            }
        }
        if self.is(Mark::Provoked) && self.escape_hits() > model.brain.escape_hits {
            let Some(escape) = model.role(Role::Special2) else { return false };
            self.wake_soon();
            if grounded {
                self.try_costly(escape);
                return true;
            }
        }
        false
    }

    /// The target that is found for a range, or a copy of it.
    fn target_within(&self, range: &Range) -> Option<Self> {
        if let Some(field) = &self.block.field {
            return self.nearest_in_range(field, range);
        }
        self.slot.range(Aim::Passing).write(self.lane, range);
        let target = Pass::new(One, self.block, self.slot).find_target(self.bit(), Some(Aim::Passing));
        (target.found != 0).then_some(Self { slot: target.slot, ..*self })
    }

    pub fn has_target_within(&self, range: &Range) -> bool {
        match &self.block.field {
            Some(field) => self.has_in_range(field, range),
            None => self.target_within(range).is_some(),
        }
    }

    pub fn try_rise_attack(&self) {
        let Some(attack) = self.model().plain(Reaction::RiseAttack) else { return };
        let faced_right = self.is(Mark::Right);
        let target = [faced_right, !faced_right].into_iter().find_map(|right| {
            self.mark(Mark::Right, right);
            self.target_within(&attack.range)
        });
        self.mark(Mark::Right, target.map_or(faced_right, |target| target.x() > self.x()));
        if target.is_some() {
            self.rise_attack();
        }
    }

    /// Whether it dares to attack. If not, it hesitates for a while.
    #[inline(always)]
    fn has_nerve(&self, purpose: Purpose, chance: f32) -> bool {
        let brain = &self.model().brain;
        let shy = brain.offscreen_shyness != 0.0 && !(-10.0..=(self.arena().width + 10) as f32).contains(&self.x());
        let chance = chance * self.nerve() * if shy { 1.0 - brain.offscreen_shyness } else { 1.0 };
        let dares = chance >= 1.0 || brain.always_attacks || self.uniform(purpose) < chance;
        if !dares && brain.throttle_time > 0 {
            self.set_next(self.after((brain.throttle_time as f32 * self.uniform(Purpose::Hesitation)) as i32));
            self.set([Mark::Wary]);
        } else if !dares {
            self.clear([Mark::Wary]);
        }
        dares
    }

    #[inline(always)]
    fn wind_up(&self, action: Action, ticks: Option<i32>) {
        let longest = 150i32.saturating_sub(self.model().brain.aggression).max(1);
        self.set_stall(self.after(ticks.unwrap_or_else(|| (self.uniform(Purpose::WindUp) * longest as f32) as i32)));
        self.stop();
        self.begin(action);
        self.set([Mark::Attacking]);
        self.clear([Mark::Idle]);
        self.play(self.pose(Role::Idle));
    }

    pub fn try_anti_air(&self) -> bool {
        let ready = self.model().role(Role::Upper).is_some_and(|upper| self.may_choose(upper));
        let dares = ready && self.has_nerve(Purpose::AntiAirNerve, 1.0);
        if dares {
            self.wind_up(Action::AntiAir, None);
        }
        dares
    }

    fn specials_against(&self, target: &Self) -> impl Iterator<Item = &'t AnimationTable> + Clone + use<'b, 't> {
        let (me, reaches) = (*self, self.ranging(target));
        self.model().specials().iter().filter(move |it| reaches(&it.range) && me.can_pay(it.cost) && me.may_choose(it))
    }

    /// Winds up for an ordinary attack, if one is in range and it dares.
    #[inline(always)]
    pub fn try_attack(&self, target: &Self) -> bool {
        let reaches = self.ranging(target);
        let in_range = self.model().attacks().iter().any(|it| reaches(&it.range) && self.may_choose(it));
        if !in_range && self.specials_against(target).next().is_none() {
            return false;
        }
        let mid_combo = self.chain_step() != 0 && self.combo_until() > self.now();
        let dares = mid_combo || self.has_nerve(Purpose::AttackNerve, 1.0);
        if dares {
            self.wind_up(Action::WindUp, mid_combo.then_some(1));
        }
        dares
    }

    pub fn try_jump_attack(&self, role: Role) -> bool {
        let (forwards, boldest) = if role == Role::JumpAttack { (1.3, 0.4) } else { (0.0, 0.5) };
        let way_to_go = (self.goal_x() - self.x()).abs() + (self.goal_z() - self.z()).abs();
        let screen = (self.matchup().screen[0] + self.matchup().screen[1]) as f32;
        let crowd = match &self.block.field {
            Some(field) => field.crowd_around([self.x(), self.z()]).saturating_sub(1),
            None => self.company().filter(|other| other.kind() == self.kind()).count(),
        } as f32;
        let chance = (1.0 - (3.0 * way_to_go / screen).min(1.0)) * (1.0 - (0.01 * crowd).min(1.0));
        let ready = self.model().role(role).is_some_and(|attack| self.may_choose(attack));
        let dares = ready && self.has_nerve(Purpose::JumpNerve, chance.clamp(0.05, boldest));
        if dares {
            self.set([Mark::Attacking]);
            self.jump([forwards, self.model().motion.jump_height, 0.0], self.model().role(role));
        }
        dares
    }

    /// Ends a wind-up with nothing to hit. It stays `Attacking`.
    pub fn give_up(&self) {
        self.begin(Action::None);
        self.set([Mark::Idle]);
    }

    pub fn start_turn(&self) {
        self.stop();
        self.begin(Action::Turn);
        self.play_role(Role::Turn);
        self.set([Mark::ShowsTurn]);
    }

    /// The wind-up is over.
    pub fn unleash(&self, target: &Self) {
        let model = self.model();
        let special = match model.specials() {
            [] => None,
            _ => self.pick(
                Purpose::Special,
                self.specials_against(target).map(|special| (special, special.weight.map_or(1, u32::from))),
            ),
        };
        // The pick reads the draw's high bits, so its low bits are still fresh.
        if special.is_none() || self.roll(Purpose::Special) & 3 != 0 {
            if model.chain.len() > 1 {
                if self.continue_chain() {
                    return;
                }
            } else {
                let reaches = self.ranging(target);
                let in_range = model.attacks().iter().filter(|it| reaches(&it.range) && self.may_choose(it));
                let usual = |attack| 7u32.saturating_sub(number(attack)).max(1);
                let weighted = in_range.map(|attack| (attack, attack.weight.map_or(usual(attack), u32::from)));
                if let Some(attack) = self.pick(Purpose::Choice, weighted) {
                    return self.strike(Some(attack));
                }
            }
        }
        if !special.is_some_and(|special| self.try_costly(special)) {
            self.give_up();
        }
    }

    pub fn set_steps(&self, steps: [u8; 5]) {
        self.store_steps(steps);
        self.mark(Mark::Chaining, steps[0] != 0);
    }

    pub fn chain_step(&self) -> u8 {
        self.steps()[0]
    }

    pub fn set_chain_step(&self, step: u8) {
        let [_, grabs @ ..] = self.steps();
        self.set_steps([step, grabs[0], grabs[1], grabs[2], grabs[3]]);
    }

    /// Plays the next step of the chain, if it can.
    pub fn continue_chain(&self) -> bool {
        let model = self.model();
        let length = model.chain.len().max(1);
        let attack = |step: usize| model.find(Anim::Attack(model.chain_entry(step)?)).filter(|it| self.has_cooled(it));
        let finds_target = |step: usize| attack(step).is_some_and(|it| self.has_target_within(&it.range));
        let wanted = if self.combo_until() > self.now() { usize::from(self.chain_step()) + 1 } else { 1 };
        let wanted = if model.chain_entry(wanted).is_some() { wanted } else { 1 };
        let step = attack(wanted).and_then(|_| match model.chain_by_range {
            false => (self.is(Mark::Player) || finds_target(1)).then_some(wanted),
            true if finds_target(wanted) || wanted == 1 && self.is(Mark::Player) => Some(wanted),
            true if wanted == 1 => None,
            true => (wanted + 1..=length).find(|&step| finds_target(step) || step == length && attack(step).is_some()),
        });
        self.set_chain_step(step.filter(|&step| step <= length).map_or(0, |step| step as u8));
        if model.chain_on_miss {
            self.set_combo_until(self.after(self.globals().combo_delay));
        }
        step.inspect(|&step| self.strike(attack(step))).is_some()
    }

    /// After an attack, it usually steps away from whoever it last traded blows with.
    pub fn back_off(&self) {
        let x = self.x();
        let near = self.follow(self.opponent()).map(|it| it.x()).filter(|&theirs| (x - theirs).abs() < 80.0);
        match near.filter(|_| !self.is(Mark::Stays) && self.roll(Purpose::BackOff) & 3 != 0) {
            Some(theirs) => {
                self.set_goal_x(if x > theirs { (x + 40.0).min(theirs + 80.0) } else { (x - 40.0).max(theirs - 80.0) });
                self.set_goal_z(self.z());
                self.stop();
                self.begin(Action::None);
                self.set([Mark::Idle]);
                self.clear([Mark::Attacking]);
                self.show_gait(Mark::ShowsWalk);
            }
            None => self.go_idle(),
        }
        self.set_stall(self.after(200i32.saturating_sub(self.model().brain.aggression).max(100)));
    }

    /// Plays the animation that a `Shows` mark stands for.
    pub fn show_gait(&self, gait: Mark) {
        let role = match gait {
            Mark::ShowsRun => Role::Run,
            Mark::ShowsUp => Role::Up,
            Mark::ShowsDown => Role::Down,
            Mark::ShowsBackWalk => Role::BackWalk,
            _ => Role::Walk,
        };
        match self.pose(role) {
            Some(next) if next.id.is_walk() && self.animation().id.is_walk() => self.carry_on_in(next),
            next => self.play(next),
        }
        self.clear([Mark::Standing]);
        self.set([gait]);
    }
}

/// N of `attackN`.
pub(super) fn number(attack: &AnimationTable) -> u32 {
    if let Anim::Attack(number) = attack.id { number.into() } else { 0 }
}
