//! Damage sparks, a weapon's spray, and smoke. Times are logic frames.

use super::Entity;
use super::notes::Dice;
use crate::buffers::{Event, Mark};
use crate::model::{Emission, Fate, Particle, ParticleSystem, TICKS_PER_FRAME};
use crate::rules::draw::Purpose;
use crate::rules::sparks;
use crate::{MAX_TICKS, What};

fn ticks(frames: i32) -> i32 {
    frames.saturating_mul(TICKS_PER_FRAME)
}

/// The first frame from `frame` on in which smoke that began in `began` makes a puff, or else the one it stops in. It
/// lasts for `longest` at the most.
fn next_puff(emission: Emission, began: i32, longest: i32, mut frame: i32) -> Result<i32, i32> {
    let Emission::Puffs { interval, slowdown, cutoff } = emission else { return Err(frame) };
    loop {
        let now = interval + slowdown * (frame - began) as f32;
        if now > cutoff || now < 1.0 || frame - began > longest {
            return Err(frame);
        }
        let whole = now as i32;
        if frame % whole == 0 {
            return Ok(frame);
        }
        let until_it_changes = ((now.trunc() + 1.0).min(cutoff) - now) / slowdown.abs();
        frame = frame.saturating_add(
            (whole - frame % whole).min(if slowdown < 0.0 { 1 } else { until_it_changes as i32 }.max(1)),
        );
    }
}

impl<'t> Entity<'_, 't> {
    /// Its roll for sparks has succeeded.
    pub fn start_sparks(&self) {
        let mut dice = self.dice(Purpose::SparkSystem, 0);
        if let Some(system) = self.model().damage_particles.as_ref().and_then(|it| dice.choose(&it.sparks)) {
            let frames = self.run_in_spark_slot(system, &mut dice);
            self.set_sprayed(false);
            self.note(What::Sparking, ticks(frames));
        }
    }

    pub(super) fn spray(&self, system: &ParticleSystem) {
        let frames = self.run_in_spark_slot(system, &mut self.dice(Purpose::SparkSystem, 1));
        self.set_sprayed(true);
        self.set_last_spray(frames);
    }

    /// Nothing can cut such a system short, so all its particles are drawn now. Gives the frames until the last dies.
    fn run_in_spark_slot(&self, system: &ParticleSystem, dice: &mut Dice) -> i32 {
        let (mut held, mut made, longest) = (1, 0, self.longest_system());
        let mut emit = |delay: i32, particles: &[Particle], dice: &mut Dice| {
            made += 1;
            held = held.max(self.emit(What::Spark, particles, delay, made, dice));
        };
        let running = match system.emission {
            Emission::Bursts { frames, chance, cap } => {
                let (half, first) = (cap / 2, &system.particles[..system.particles.len().min(1)]);
                for frame in 0..frames.min(longest) {
                    let count = if frame + 1 == frames || dice.passes(chance) { half + dice.below(half) } else { 0 };
                    if count > 0 && !self.affords_particles(count as u64) {
                        break;
                    }
                    (0..count).for_each(|_| emit(frame, first, dice));
                }
                frames
            }
            Emission::Puffs { .. } => {
                let (began, mut frame) = (self.logic_frame(), self.logic_frame());
                loop {
                    match next_puff(system.emission, began, longest, frame) {
                        Ok(puff) if self.affords_puff(system) => {
                            emit(puff - began, &system.particles, dice);
                            frame = puff + 1;
                        }
                        Ok(end) | Err(end) => break end - began,
                    }
                }
            }
            Emission::Holds(frames) => frames,
        };
        let held = held.max(running);
        self.set_sparks_until(self.after_frames(held));
        held
    }

    fn longest_system(&self) -> i32 {
        self.matchup().horizon() / TICKS_PER_FRAME
    }

    /// Counts particles against what the fight may make. If they are too many, it has no result.
    pub(super) fn affords_particles(&self, count: u64) -> bool {
        let left = self.bout().particles_left.get().checked_sub(count);
        self.bout().particles_left.set(left.unwrap_or(0));
        if left.is_none() {
            self.report(Event::Overcrowded);
        }
        left.is_some()
    }

    /// A puff doubles at each generation.
    fn affords_puff(&self, system: &ParticleSystem) -> bool {
        self.affords_particles(2u64.saturating_pow(system.particles.len() as u32) - 1)
    }

    /// Makes the first of `particles` after `delay`, and two of the next when that dies. Gives when the last does.
    fn emit(&self, what: What, particles: &[Particle], delay: i32, number: i32, dice: &mut Dice) -> i32 {
        let Some((particle, heirs)) = particles.split_first() else { return delay };
        let longest = particle.life.saturating_add(dice.below(particle.life_spread)).max(1);
        let life = match particle.fate {
            Fate::Lasts => longest,
            Fate::Falls { speed, spread } => {
                let model = self.model();
                let height =
                    model.damage_particles.as_ref().map_or(0, |it| it.height).saturating_add(model.hull.altitude);
                sparks::frames_aloft(
                    height,
                    speed.saturating_add(dice.below(spread)),
                    self.globals().warfare.gravity,
                    longest,
                )
            }
            Fate::Fades { states, advance } => {
                let step = advance.saturating_add(number % 2).max(1);
                states.saturating_mul(step).saturating_sub(dice.below(step)).clamp(1, longest)
            }
        };
        self.note_later(what, ticks(delay), ticks(life));
        let dies = delay.saturating_add(life);
        (0..2).map(|twin| self.emit(what, heirs, dies, twin, dice)).fold(dies, i32::max)
    }

    /// Starts to smoke if a hit that it survived took it across half its health or across the red line.
    pub(super) fn smoke_if_crossed(&self, before: i32, reprieved: bool) {
        let (warfare, full, after) = (&self.globals().warfare, self.max_health(), self.health());
        let red = f64::from(full) * warfare.red;
        let crossed = before >= full / 2 && after < full / 2 || f64::from(before) > red && f64::from(after) < red;
        let free = !self.is(Mark::Smoking) && self.smoke_until() <= self.now() && !self.is(Mark::Buried);
        // Smoke changes nothing, so it is made only for someone to see.
        if (crossed || reprieved) && self.ratio() <= warfare.yellow && free && self.is_watched() {
            let systems = self.model().damage_particles.as_ref().map_or(&[][..], |it| &it.smoke);
            if let Some(system) = self.dice(Purpose::Smoke, 0).choose(systems) {
                self.set_smoke(Some((system, self.logic_frame(), 0)));
                self.set_puff_at(self.now());
                self.set([Mark::Smoking]);
                self.note_lasting(What::Smoking, MAX_TICKS);
            }
        }
    }

    /// Its smoke is due to make a puff or to stop.
    pub fn puff(&self) {
        let (Some((system, began, made)), frame) = (self.smoke(), self.logic_frame()) else { return };
        let mut next = next_puff(system.emission, began, self.longest_system(), frame);
        if next == Ok(frame) && self.affords_puff(system) {
            let frames = self.emit(What::Puff, &system.particles, 0, made, &mut self.dice(Purpose::Smoke, 1));
            self.set_smoke_until(self.smoke_until().max(self.after_frames(frames)));
            self.set_smoke(Some((system, began, made + 1)));
            next = next_puff(system.emission, began, self.longest_system(), frame + 1);
        }
        match next {
            Err(end) if end == frame => self.stop_smoking(),
            Ok(due) | Err(due) => self.set_puff_at(self.after_frames(due - frame)),
        }
    }

    /// The puffs already made live on.
    pub(super) fn stop_smoking(&self) {
        self.clear([Mark::Smoking]);
        self.cut(|what| *what == What::Smoking);
    }
}
