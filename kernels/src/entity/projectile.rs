//! Knives, stars, bombs and bikers.

use super::Entity;
use super::spawn::Birth;
use crate::buffers::{Action, Driver, Mark};
use crate::model::{Anim, Attack, Launch, ModelId, Reaction, Role, Subtype};
use crate::rules::draw::Purpose;
use crate::tables::Class;
use crate::{BlowResult, MoveId};

impl Entity<'_, '_> {
    pub fn fire_projectiles(&self, launch: &Launch, frame: u16) {
        let (throws, shoots) = (launch.throw_frame == Some(frame), launch.shoot_frame == Some(frame));
        let prefers_stars = launch.knife.is_none() || launch.stars_in_air && self.is(Mark::Jumping);
        let star = launch.star.filter(|_| throws && prefers_stars);
        if let Some(star) = star {
            self.clear([Mark::Attacking]);
            for velocity in launch.star_velocity {
                self.throw_projectile(star, Driver::Star, launch, |star| star.drive(velocity * star.ahead(), 0.0));
            }
        }
        let knives = usize::from(throws && star.is_none()) + usize::from(shoots);
        for knife in std::iter::repeat_n(launch.knife, knives).flatten() {
            self.throw_projectile(knife, Driver::Knife, launch, |knife| {
                knife.set_fleeting(launch.fleeting || knife.is(Mark::Stays));
                if launch.parent_offense {
                    knife.set_offense(self.offense());
                }
            });
        }
        if let Some(bomb) = launch.bomb.filter(|_| launch.toss_frame == Some(frame)) {
            self.throw_projectile(bomb, Driver::Bomb, launch, |bomb| {
                bomb.set_fleeting(bomb.is(Mark::Stays));
                bomb.toss(launch.toss.unwrap_or(bomb.model().motion.jump_height));
            });
        }
    }

    fn throw_projectile(&self, id: ModelId, driver: Driver, launch: &Launch, prime: impl FnOnce(&Self)) {
        let ahead = launch.x.unwrap_or(if driver == Driver::Star { 50.0 } else { 0.0 });
        let birth = Birth {
            model: self.matchup().extra(id),
            id,
            position: [self.x() + ahead * self.ahead(), self.y() + launch.y, self.z() + launch.z],
            right: self.is(Mark::Right),
            driver,
            class: Class::Shot,
            allegiance: self.allegiance(),
        };
        if let Some(projectile) = self.beget(&birth, true) {
            projectile.make_entrance();
            prime(&projectile);
        }
    }

    /// Its attack has reached someone in this tick.
    pub fn after_touching(&self) {
        match self.driver() {
            Driver::Knife | Driver::Star if self.root().is_some() && !self.model().pierces => self.remove(),
            Driver::Bomb => self.wake_soon(),
            _ => {}
        }
    }

    /// A knife's think.
    pub fn fly(&self) {
        let model = self.model();
        if model.subtype != Subtype::Chase {
            // A frame's `jumpframe` may change the velocity, which the next think sets again.
            if model.animations.iter().any(|animation| animation.jump.is_some() || animation.flip_frame.is_some()) {
                self.wake_soon();
            }
            return self.drive(self.speed() * self.ahead(), 0.0);
        }
        let [least, most] = model.role(Role::Walk).map_or([0, 999], |walk| walk.range.x).map(|end| end as f32);
        let in_sight = |other: &Self| (least..=most).contains(&self.distance_to(other));
        let prey = self.rivals().filter(|it| self.seeks(it) && it.is(Mark::Exposed) && in_sight(it));
        match prey.min_by(|a, b| self.distance_to(a).total_cmp(&self.distance_to(b))) {
            Some(prey) => {
                let pace = 1.5 * self.speed() / self.distance_to(&prey).max(f32::MIN_POSITIVE.sqrt());
                if !self.is(Mark::NeverTurns) {
                    self.mark(Mark::Right, prey.x() > self.x());
                }
                self.drive((prey.x() - self.x()).abs() * pace * self.ahead(), (prey.z() - self.z()) * pace);
            }
            None if self.vx() == 0.0 && self.vz() == 0.0 => self.drive(self.speed() * self.ahead(), 0.0),
            None => {}
        }
        if !self.is(Mark::Stays) {
            self.play_role(Role::Walk);
        }
        self.wake_soon();
    }

    /// A bomb's think.
    pub fn lob(&self) {
        let touched = self.is(Mark::Touched);
        if self.action() == Action::Burst {
        } else if self.is(Mark::Airborne) && !touched {
            self.drive(self.speed() * self.ahead(), 0.0);
        } else {
            let burst = self.model().find(Anim::Attack(if touched { 2 } else { 1 }));
            if burst.is_none() && touched && !self.model().pierces {
                return self.remove();
            }
            self.halt();
            self.begin(Action::Burst);
            self.play(burst);
        }
    }

    /// A star's think. On the floor it is dead, but hurts whoever steps on it until it has blinked out.
    pub fn drop_as_star(&self) {
        if self.y() <= self.base() {
            self.store_health(0);
            self.die();
            self.begin(Action::Lie);
        }
    }

    /// A biker's think: it rides on, and turns into another lane beyond the screen.
    pub fn ride(&self) {
        let lapped = if self.is(Mark::Right) { self.x() > self.x_max() } else { self.x() < self.x_min() };
        if lapped {
            let [back, front] = self.arena().depth.map(|z| z as f32);
            self.mark(Mark::Right, !self.is(Mark::Right));
            self.clear([Mark::Swinging]);
            self.set_z(back + (front - back) * self.uniform(Purpose::Entrance));
        }
        if lapped || self.vx() == 0.0 {
            let speed = self.model().motion.speed.unwrap_or_else(|| 1.7 + 0.6 * self.uniform(Purpose::Timing));
            self.drive(speed * self.ahead(), 0.0);
        }
    }

    /// A hit wrecks a bike and throws off its rider, who has its full health, takes the blow and fights on.
    pub fn crash(&self, attacker: &Self, attack: &Attack, credit: MoveId) -> BlowResult {
        let birth =
            self.model().rider.map(|id| self.birth_of(id, [self.x(), self.y(), self.z()], self.is(Mark::Right)));
        let rider = birth.and_then(|birth| self.beget(&Birth { allegiance: self.allegiance(), ..birth }, false));
        if let Some(rider) = rider {
            rider.mark(Mark::Member, self.is(Mark::Member));
            self.clear([Mark::Member]);
            if self.max_health() > 0 {
                rider.take_shape(self.max_health());
            }
            rider.make_entrance();
            rider.set([Mark::Down]);
            let before = rider.health();
            let result = rider.suffer(Some(attacker), attack, credit);
            rider.report_blow(credit, Some(attacker), result, before);
        }
        self.store_health(0);
        self.die();
        self.restart(self.reaction(Reaction::Pain, attack.damage_type));
        self.drive(2.0 * self.ahead(), 0.0);
        self.set_limits();
        BlowResult::Knockdown
    }
}
