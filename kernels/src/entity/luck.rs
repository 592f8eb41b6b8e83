//! What a move leaves to chance, and its cooldown.

use super::Entity;
use super::blow::Contact;
use crate::What;
use crate::model::Luck;
use crate::rules::draw::Purpose;
use crate::tables::AnimationTable;

impl Contact<'_, '_> {
    /// Rolls the attack's miss, its force and its critical hit. A blow that misses is spent on that target.
    #[inline]
    pub fn with_luck(mut self) -> Option<Self> {
        self.try_luck().then_some(self)
    }

    /// The same in place. Says whether it lands.
    #[inline(always)]
    pub fn try_luck(&mut self) -> bool {
        let Luck { spread, critical_chance, miss_chance, .. } = self.attack.luck;
        spread == 0 && critical_chance == 0.0 && miss_chance == 0.0 || self.roll_luck()
    }

    #[inline(never)]
    fn roll_luck(&mut self) -> bool {
        let Luck { spread, critical_chance, critical_factor, miss_chance } = self.attack.luck;
        let mut dice = self.attacker.dice(Purpose::Luck, self.target.serial());
        if dice.passes(miss_chance) {
            self.attacker.note(What::Miss, 0);
            self.target.remember(self.attacker.attack_id());
            return false;
        }
        self.attack.force = self.attack.force.saturating_add(dice.below(spread.saturating_add(1)));
        self.critical = dice.passes(critical_chance);
        if self.critical {
            self.attacker.note(What::CriticalHit, 0);
            self.attack.force = (self.attack.force as f32 * critical_factor) as i32;
        }
        true
    }
}

impl Entity<'_, '_> {
    pub(super) fn start_cooldown(&self, animation: &AnimationTable) {
        let cooling = &mut self.state().cooling.borrow_mut();
        cooling.retain(|&(_, until)| until > self.now());
        cooling.push((animation.id, self.after(animation.cooldown)));
    }

    #[inline(always)]
    pub fn has_cooled(&self, animation: &AnimationTable) -> bool {
        let hot = |&(id, until): &(_, i32)| id == animation.id && until > self.now();
        animation.cooldown <= 0 || !self.state().cooling.borrow().iter().any(hot)
    }

    /// Whether the computer may pick a move just now.
    #[inline(always)]
    pub(super) fn may_choose(&self, animation: &AnimationTable) -> bool {
        animation.weight != Some(0) && self.has_cooled(animation)
    }
}
