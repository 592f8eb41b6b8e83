//! What is seen of a wound or a death. It only writes to the log.

use super::Entity;
use super::notes::Dice;
use super::wound::{Cause, Wound};
use crate::buffers::Mark;
use crate::model::{Cosmetics, Remains, Tissue};
use crate::rules::draw::Purpose;
use crate::rules::flight::GRAVITY;
use crate::{Incident, MAX_TICKS, What};

/// The tangent of a sixteenth of a turn.
const OCTANT: f32 = 0.414_213_57;

impl<'t> Entity<'_, 't> {
    fn cosmetics(&self) -> Option<&'t Cosmetics> {
        self.model().cosmetics.as_deref().filter(|_| self.is_watched())
    }

    /// Whether, dying in this tick, it takes its own life so that nobody gets the kill.
    pub(super) fn denies_kill(&self) -> bool {
        self.cosmetics().is_some_and(|it| ((self.roll(Purpose::Denial) >> 20) as i32) < it.deny_kill)
    }

    pub(super) fn show_number(&self, damage: i32, big: bool) {
        if let Some(it) = self.cosmetics().filter(|it| it.number_ticks > 0 && it.number_cap > 0) {
            let number = What::Number { damage, scale: if big { it.big_hit_scale } else { 1.0 }, dropped: false };
            self.bout().log.borrow_mut().add_to_ring(self.incident(number, it.number_ticks), it.number_cap);
        }
    }

    pub(super) fn show_wound(&self, wound: &Wound, damage: i32) {
        let Some(it) = self.cosmetics() else { return };
        let (mut dice, dead) = (self.dice(Purpose::Cosmetics, self.wounds()), self.is(Mark::Dead));
        if it.blink_ticks > 0 {
            self.note_lasting(What::Blink, it.blink_ticks);
        }
        self.show_number(damage, wound.critical || i64::from(damage) * 4 >= self.max_health().into());
        if it.particles > 0 && it.particle_ticks > 0 {
            self.note(What::Particles(it.particles), it.particle_ticks);
        }
        let gibs = match it.body {
            Tissue::Flesh if dead && wound.explosive => it.gibs,
            Tissue::Bone => it.gibs.min(1),
            _ => 0,
        };
        if self.affords_particles(gibs.into()) {
            (0..gibs).for_each(|_| self.throw_gib(it, &mut dice));
        }
        if it.body == Tissue::Flesh || wound.explosive {
            self.leave_decal(it, wound);
        }
        if dead && it.death_variants > 0 {
            let (denied, ticks) =
                (self.denies_kill(), if it.on_death == Remains::Dissolve { it.dissolve_ticks } else { MAX_TICKS });
            let variant = if denied { it.death_variants } else { dice.below(it.death_variants as i32) as u32 };
            self.note(What::Corpse { variant, denied, remains: it.on_death }, ticks);
        }
    }

    fn throw_gib(&self, it: &Cosmetics, dice: &mut Dice) {
        let part = dice.below(it.gib_parts.len() as i32) as usize;
        if let Some(ranges) = it.gib_parts.get(part).filter(|_| it.gib_ticks > 0) {
            let (scale, force) = (dice.between(ranges.scale), dice.between(ranges.force));
            let bouncing = 2.0 * force / (-GRAVITY * (1.0 - it.gib_bounce));
            let moving = (bouncing as i32).saturating_add(it.roll_ticks).clamp(0, it.gib_ticks);
            self.note(What::Gib { part: part as u16, scale, force, moving }, it.gib_ticks);
        }
    }

    fn leave_decal(&self, it: &Cosmetics, wound: &Wound) {
        if it.decal_ticks <= 0 || it.decal_cap == 0 {
            return;
        }
        let (dx, dz) = (self.x() - wound.from[0], self.z() - wound.from[1]);
        let (dx, size) = (if dx == 0.0 && dz == 0.0 { -self.ahead() } else { dx }, it.decal_size * it.scale);
        let way = |own: f32, other: f32| if own.abs() < OCTANT * other.abs() { 1 } else { 2 * usize::from(own > 0.0) };
        let direction = [[5, 4, 3], [6, 0, 2], [7, 0, 1]][way(dx, dz)][way(dz, dx)];
        let blow = match wound.cause {
            Cause::Hand => 0,
            Cause::Projectile => 1,
            Cause::Blast { .. } => 2,
        };
        let decal =
            What::Decal { scorch: wound.explosive, blow, direction, size, smear: it.smear_ticks, dropped: false };
        let along = size / 2.0 / (dx * dx + dz * dz).sqrt();
        let at = [self.x() + dx * along, 0.0, self.z() + dz * along];
        self.bout().log.borrow_mut().add_to_ring(Incident { at, ..self.incident(decal, it.decal_ticks) }, it.decal_cap);
    }
}
