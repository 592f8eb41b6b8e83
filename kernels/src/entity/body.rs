//! Velocity, the floor, the stage's limits and pauses.

use super::Entity;
use crate::NEVER;
use crate::buffers::{Driver, Mark};
use crate::lanes::{Lanes, One};
use crate::model::{MoveStyles, Subtype, Ticks};
use crate::rules::flight;

/// How near a player may come to the screen's edge.
const SCREEN_MARGIN: f32 = 10.0;
/// How far past the edge a biker rides before it turns.
const BIKER_LAP: f32 = 200.0;
/// A bounce can multiply a velocity again and again, and every position must stay finite.
const FASTEST_BOUNCE: f32 = 1e12;

impl Entity<'_, '_> {
    /// Sets X and Z velocity. If its turn in this tick is over, it still moves by the old one.
    #[inline]
    pub fn drive(&self, vx: f32, vz: f32) {
        self.settle();
        self.store_vx(vx);
        self.store_vz(vz);
    }

    #[inline]
    pub fn stop(&self) {
        self.drive(0.0, 0.0);
    }

    /// Stops in all three directions.
    pub fn halt(&self) {
        self.stop();
        self.set_vy(0.0);
    }

    /// Adds its velocity to the pending move now, which the motion pass would otherwise do.
    #[inline]
    pub fn settle(&self) {
        if self.is(Mark::Owing) {
            self.clear([Mark::Owing]);
            self.nudge(self.vx() * self.share(), self.vz() * self.share());
        }
    }

    pub fn nudge(&self, dx: f32, dz: f32) {
        let [x, z] = self.pending();
        self.set_pending_x(x + dx);
        self.set_pending_z(z + dz);
        self.set([Mark::Nudged]);
    }

    pub fn is_about_to_move(&self) -> bool {
        self.settle();
        self.move_at() <= self.now() && self.pending() != [0.0; 2]
    }

    fn pending(&self) -> [f32; 2] {
        if self.is(Mark::Nudged) { [self.pending_x(), self.pending_z()] } else { [0.0; 2] }
    }

    pub fn toss(&self, vy: f32) {
        if vy != 0.0 {
            self.set_vy(vy);
            self.set_gravity_at(self.now() + 1);
            self.move_to_height(self.y() + 0.5);
        }
    }

    pub fn move_to_height(&self, y: f32) {
        self.set_y(y);
        self.mark(Mark::Airborne, flight::airborne(One.float(y), One.float(self.base())).get());
        self.mark(Mark::Aloft, self.is(Mark::Falling) || self.vy() != 0.0 || y != self.base());
    }

    pub fn move_floor(&self, base: f32) {
        self.mark(Mark::Raised, base != 0.0 || self.model().minds_floor);
        if base != self.base() {
            self.set_base(base);
            self.move_to_height(self.y());
            self.wake_soon();
        }
    }

    /// Puts the floor where the frame wants it.
    pub fn rebase(&self) {
        let frame = self.current_frame();
        if self.model().motion.keeps_base && self.root().is_none() {
            if let Some(first) = self.animation().frames.first().filter(|it| it.altitude > 0 && self.base() <= 0.0) {
                self.move_floor(first.altitude as f32);
            }
        } else if frame.altitude > 0 {
            self.move_floor(frame.altitude as f32);
        } else if frame.move_y == 0 {
            self.move_floor(0.0);
        }
    }

    /// Works out what gravity does to it.
    pub fn weigh(&self) {
        let motion = &self.model().motion;
        let floats = match self.driver() {
            Driver::Knife if self.root().is_some() => !self.is(Mark::Dead),
            Driver::Bomb | Driver::Star => false,
            _ => motion.weightless,
        };
        let weightless = floats || self.animation().weightless;
        self.set_gravity(if weightless { 0.0 } else { flight::GRAVITY * (1.0 - motion.antigravity) });
        self.move_to_height(self.y());
    }

    /// It has come down on the floor.
    pub fn land(&self) {
        let (animation, frame) = (self.animation(), self.current_frame());
        let bounce = animation.bounce_factor;
        self.clear([Mark::Falling]);
        self.set_y(self.base());
        if self.vy().abs() > 1.5 && bounce != 0.0 && self.model().motion.bounces && !self.is(Mark::Braced) {
            let rebound = |velocity: f32| (velocity / bounce).clamp(-FASTEST_BOUNCE, FASTEST_BOUNCE);
            self.drive(rebound(self.vx()), rebound(self.vz()));
            self.toss(rebound(-self.vy()));
        } else {
            // A floor that a frame raises carries the entity along.
            if frame.altitude <= 0 && frame.move_y <= 0 {
                self.stop();
            }
            self.set_vy(0.0);
            self.move_to_height(self.base());
        }
        self.skip_to(animation.land_frame);
        self.take_landing_damage();
        self.wake_soon();
    }

    pub fn on_screen(&self) -> bool {
        self.root().is_none() && self.model().motion.on_screen.unwrap_or(self.is(Mark::Player))
    }

    fn offscreen_kill(&self) -> f32 {
        let usual = match self.driver() {
            Driver::Star => return 80.0,
            Driver::Knife => 200,
            Driver::Biker => 300,
            Driver::Passive if self.vx() != 0.0 && !self.is(Mark::Member) => 80,
            _ => 3000,
        };
        self.model().offscreen_kill.unwrap_or(usual) as f32
    }

    /// Sets the limits whose crossing calls [`Self::confine`].
    pub fn set_limits(&self) {
        let (arena, motion) = (self.arena(), &self.model().motion);
        let margin = match self.driver() {
            _ if self.on_screen() => -SCREEN_MARGIN,
            Driver::Biker if !self.is(Mark::Dead) => self.offscreen_kill().min(BIKER_LAP),
            _ => self.offscreen_kill(),
        };
        self.set_x_min(-margin);
        self.set_x_max(arena.width as f32 + margin);
        let free = self.is(Mark::Swift) && self.driver() != Driver::Passive;
        self.set_z_min(if motion.back_limit && !free { arena.depth[0] as f32 } else { f32::MIN });
        self.set_z_max(if motion.front_limit && !free { arena.depth[1] as f32 } else { f32::MAX });
        if self.y() - self.z() > self.offscreen_kill() || self.is_past_screen() {
            self.set([Mark::Lost]);
        }
    }

    fn is_past_screen(&self) -> bool {
        !(-self.offscreen_kill()..=self.arena().width as f32 + self.offscreen_kill()).contains(&self.x())
    }

    /// A move has taken it past a limit, or clear of one that it was stuck at.
    pub fn confine(&self) {
        let (x, z) = (self.x(), self.z());
        self.set_z(z.max(self.z_min()).min(self.z_max()));
        if self.on_screen() {
            self.set_x(x.max(self.x_min()).min(self.x_max()));
        } else if self.is_past_screen() {
            self.set([Mark::Lost]);
        } else if self.driver() == Driver::Biker {
            self.wake_soon();
        }
        let shortened = self.x() != x || self.z() != z;
        self.set_stuck(if shortened && self.is(Mark::Idle) { self.stuck() + self.now() % 2 } else { 0 });
    }

    pub fn set_stuck(&self, stuck: i32) {
        let model = self.model();
        let chases = model.brain.styles.intersects(MoveStyles::CHASE_X | MoveStyles::CHASE_Z);
        self.store_stuck(stuck);
        self.mark(Mark::Stuck, stuck != 0);
        self.mark(Mark::Jammed, stuck > if chases || model.subtype == Subtype::Chase { 20 } else { 40 });
    }

    /// Holds up its gravity, motion, animation and thinking.
    pub fn pause(&self, ticks: Ticks) {
        // Capped so that no run of hits can push a timer round the clock.
        let later = |timer: i32| timer.saturating_add(ticks).clamp(self.now() - NEVER, self.now() + NEVER);
        self.catch_up_timers();
        self.set_gravity_at(later(self.gravity_at()));
        self.set_move_at(later(self.move_at()));
        self.set_frame_at(later(self.frame_at()));
        self.set_think_at(later(self.think_at()));
    }

    /// Each motion pass sets a due move or gravity timer to the next tick. That changes nothing until the timer is
    /// added to, so the pass leaves it and this makes up for it.
    pub fn catch_up_timers(&self) {
        let (last_missed, in_a_row) = self.missed();
        let floor = self.now() - if last_missed == self.now() - 1 { in_a_row } else { 0 };
        self.set([Mark::Paused]);
        self.set_gravity_at(self.gravity_at().max(floor));
        self.set_move_at(self.move_at().max(floor));
    }

    pub fn miss_motion(&self) {
        let (last_missed, in_a_row) = self.missed();
        self.set_missed((self.now(), if last_missed == self.now() - 1 { in_a_row + 1 } else { 1 }));
    }
}
