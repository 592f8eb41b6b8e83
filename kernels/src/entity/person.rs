//! Models of people at the keys.
//!
//! A person looks at the screen every so often and moves their fingers; the input rules do the rest. They see where
//! everyone stands, their own gauges, and an animation once it has been showing for their reaction time. They never
//! see a wind-up, a timer or a draw.

use super::Entity;
use crate::buffers::{Action, Mark};
use crate::model::{Anim, Area, Command, Keys, Reaction, Role};
use crate::rules::draw::Purpose;
use crate::tables::{AnimationTable, Class, Threat};
use crate::{Control, Skill, Style};

/// The ticks between the steps of a command.
const STEP_TICKS: i32 = 8;
/// A masher swings at anything nearer than this.
const MASHING_DISTANCE: f32 = 90.0;
/// How long they expect a blow from a foe that has stopped within its reach.
const PATIENCE: i32 = 150;

/// What a person does until the next look: keys to keep down, and keys to press anew.
#[derive(Default)]
struct Fingers {
    hold: Keys,
    tap: Keys,
}

fn hold(keys: Keys) -> Fingers {
    Fingers { hold: keys, tap: Keys::empty() }
}

fn tap(keys: Keys) -> Fingers {
    Fingers { hold: Keys::empty(), tap: keys }
}

/// One look at the screen.
struct Look<'b, 't> {
    me: Entity<'b, 't>,
    foe: Entity<'b, 't>,
    skill: Skill,
    /// A draw for this look's choice among plans.
    whim: f32,
}

impl Entity<'_, '_> {
    pub fn move_fingers(&self) {
        let Control::Person(skill) = self.origin().member.control else { return };
        if self.look_at() <= self.now() {
            let fingers = self.next_fingers(skill);
            let slipped = if skill.style == Style::Masher { Keys::empty() } else { self.unwanted_taps() };
            self.hold_keys((fingers.hold - slipped) | fingers.tap, fingers.tap);
            let glance = (skill.reaction / 4).max(2);
            let wait = glance + (self.uniform(Purpose::Timing) * glance as f32) as i32;
            self.set_look_at(self.after(if self.typing().is_empty() { wait } else { STEP_TICKS }));
        }
        self.wake_by(self.look_at());
    }

    /// Up or Down, if pressing it again now would be a double tap that starts a move.
    fn unwanted_taps(&self) -> Keys {
        let starts_move = |role| self.model().first_of([role, Role::Dodge]).is_some();
        let taps = [(Keys::UP, Role::AttackUp), (Keys::DOWN, Role::AttackDown)].into_iter();
        taps.filter(|&(key, role)| starts_move(role) && !self.holds(key) && self.has_typed(&[key]))
            .map(|it| it.0)
            .collect()
    }

    fn next_fingers(&self, skill: Skill) -> Fingers {
        if self.uniform(Purpose::Mistake) < skill.error_rate {
            // A slip drops the command, and is a moment's pause or a step the wrong way.
            let slips = [Keys::empty(), Keys::empty(), Keys::UP, Keys::DOWN, Keys::LEFT, Keys::RIGHT];
            self.set_typing(&[]);
            return hold(slips[self.roll(Purpose::Plan) as usize % slips.len()]);
        }
        if let Some(step) = self.next_step() {
            return step;
        }
        let foes = self.rivals().filter(|other| self.seeks(other) && !other.is(Mark::Dead));
        // One who is down is worth walking past.
        let remoteness = |foe: &Self| self.distance_to(foe) + if foe.is(Mark::Down) { 200.0 } else { 0.0 };
        let Some(foe) = foes.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))) else { return Fingers::default() };
        Look { me: *self, foe, skill, whim: self.uniform(Purpose::Plan) }.decide()
    }

    fn next_step(&self) -> Option<Fingers> {
        let ((&(mut keys), rest), [forward, back]) = (self.typing().split_first()?, self.forward_and_back());
        self.set_typing(rest);
        for (relative, key) in [(Keys::FORWARD, forward), (Keys::BACK, back)] {
            if keys.contains(relative) {
                keys = (keys - relative) | key;
            }
        }
        Some(tap(keys))
    }
}

/// Whether its animation has a blow still to come, as anyone who has seen it before knows.
fn is_yet_to_strike(entity: &Entity) -> bool {
    let animation = entity.animation();
    let first = if animation.repeat.is_some() { 0 } else { usize::from(entity.frame()) };
    let strikes = animation.rows[first..].iter().any(|row| row.striking);
    strikes && (!entity.is(Mark::Finished) || entity.is(Mark::Striking))
}

impl<'b, 't> Look<'b, 't> {
    fn decide(&self) -> Fingers {
        let me = &self.me;
        if me.is(Mark::Holding) {
            self.maul()
        } else if self.skill.style == Style::Masher {
            self.guard().unwrap_or_else(|| self.mash())
        } else if me.is(Mark::Down) {
            self.recover()
        } else if me.is(Mark::Stunned) || me.is(Mark::Linked) {
            self.escape()
        } else if me.is(Mark::Jumping) {
            let kick = me.model().first_of([Role::JumpForward, Role::JumpAttack]);
            let near = kick.and_then(|it| it.threat).is_some_and(|it| self.gap() < it.reach[1] as f32 + 30.0);
            if near && !me.is(Mark::Attacking) { tap(Keys::ATTACK) } else { Fingers::default() }
        } else if me.action() == Action::Attack {
            self.press_advantage()
        } else {
            self.guard().or_else(|| self.anticipate()).or_else(|| self.attack()).unwrap_or_else(|| self.approach())
        }
    }

    fn expert(&self) -> bool {
        self.skill.style == Style::Expert
    }

    fn has_noticed(&self, entity: &Entity) -> bool {
        self.me.now() - entity.since() >= self.skill.reaction
    }

    /// From here to the near side of the foe's body.
    fn gap(&self) -> f32 {
        let girth = self.foe.current_frame().bodies.first().map_or(0, |body| body.area.width / 2);
        (self.foe.x() - self.me.x()).abs() - girth as f32
    }

    fn depth_gap(&self) -> f32 {
        (self.foe.z() - self.me.z()).abs()
    }

    fn towards(&self) -> Keys {
        if self.foe.x() > self.me.x() { Keys::RIGHT } else { Keys::LEFT }
    }

    fn faces_foe(&self) -> bool {
        self.towards() == self.me.forward_and_back()[0]
    }

    /// The key that brings its depth to `offset` from the foe's, on whichever side it is and the stage allows.
    fn lining_up(&self, offset: f32, slack: f32) -> Keys {
        let (z, theirs) = (self.me.z(), self.foe.z());
        let behind = if z == theirs { self.whim < 0.5 } else { z < theirs };
        let fits = |goal: &f32| (self.me.z_min()..=self.me.z_max()).contains(goal);
        let sides = if behind { [theirs - offset, theirs + offset] } else { [theirs + offset, theirs - offset] };
        match sides.into_iter().find(fits).unwrap_or(theirs) - z {
            way if way > slack => Keys::DOWN,
            way if way < -slack => Keys::UP,
            _ => Keys::empty(),
        }
    }

    fn mash(&self) -> Fingers {
        let button = match self.whim {
            _ if self.gap() > MASHING_DISTANCE => Keys::empty(),
            ..0.1 if self.opener().is_none() => Keys::JUMP,
            ..0.5 => Keys::ATTACK,
            0.5..0.54 => Keys::JUMP,
            0.54..0.56 => self.me.special_keys(),
            _ => Keys::empty(),
        };
        Fingers { hold: self.towards() | self.lining_up(0.0, 8.0), tap: button }
    }

    fn recover(&self) -> Fingers {
        let reaches = self.me.model().plain(Reaction::RiseAttack).is_some_and(|attack| self.would_reach(attack));
        match self.me.is(Mark::Lying) {
            true if reaches => Fingers { hold: Keys::UP | self.towards(), tap: Keys::ATTACK },
            false if self.has_noticed(&self.me) => hold(Keys::UP | Keys::JUMP),
            _ => Fingers::default(),
        }
    }

    /// Whether a move's price is worth paying: MP always, health only while there is plenty.
    fn would_pay(&self, animation: &AnimationTable) -> bool {
        let (me, cost) = (&self.me, animation.cost);
        me.can_pay(cost) && (me.pays_in_mp(cost) || me.health() / 4 > cost.amount)
    }

    fn escape(&self) -> Fingers {
        let keen = self.expert() || self.whim < 0.2;
        let special = self.me.model().role(Role::Special).filter(|it| self.would_pay(it) && self.would_reach(it));
        if keen && special.is_some() && self.has_noticed(&self.me) {
            tap(self.me.special_keys())
        } else {
            hold(Keys::empty())
        }
    }

    /// An expert gets both grab attacks in before the throw.
    fn maul(&self) -> Fingers {
        let throws = match self.skill.style {
            _ if !self.me.model().has(Role::GrabAttack) => true,
            Style::Masher => self.whim < 0.1,
            Style::Casual => self.whim < 0.3,
            Style::Expert => self.me.chain_step() >= 2,
        };
        Fingers { hold: if throws { self.me.forward_and_back()[1] } else { Keys::empty() }, tap: Keys::ATTACK }
    }

    /// In the middle of its own move: cancel it, or queue the next of the chain.
    fn press_advantage(&self) -> Fingers {
        let connected = self.me.hits() > 0 && !self.foe.is(Mark::Down);
        if self.expert()
            && connected
            && let Some(cancel) = self.type_command(|_| true)
        {
            return cancel;
        }
        if connected || !self.expert() && self.whim < 0.3 { tap(Keys::ATTACK) } else { Fingers::default() }
    }

    /// Answers a blow or a projectile that they have seen coming.
    fn guard(&self) -> Option<Fingers> {
        let me = &self.me;
        let threat = me.company().find(|other| {
            let Some(threat) = other.animation().threat.filter(|_| other.may_damage(me, false)) else { return false };
            let ahead = (me.x() - other.x()) * other.ahead();
            let reach = if other.class() == Class::Shot { 150.0 } else { threat.reach[1] as f32 + 20.0 };
            let aimed = (0.0..reach).contains(&ahead) && (me.z() - other.z()).abs() <= threat.depth as f32 + 2.0;
            // Once the guard is up there is nothing left to react to.
            let seen = me.is(Mark::Blocking) || self.has_noticed(other);
            aimed && seen && !other.is(Mark::Down) && is_yet_to_strike(other)
        })?;
        self.block(&threat).or_else(|| self.expert().then(|| hold(self.lining_up(30.0, 0.0))))
    }

    /// Guards against a foe that has stopped in line with them, near enough to strike, unless they can strike it first.
    fn anticipate(&self) -> Option<Fingers> {
        let me = &self.me;
        let looms = |other: &Entity<'b, 't>| {
            let (ahead, aside) = ((me.x() - other.x()) * other.ahead(), (me.z() - other.z()).abs());
            let covers = |it: Threat| (0.0..it.reach[1] as f32 + 10.0).contains(&ahead) && aside <= it.depth as f32;
            let waits = other.shows_role(Role::Idle) && me.now() - other.since() < PATIENCE;
            let open = || other.same_as(&self.foe) && self.opener().is_some_and(|opener| self.would_reach(opener));
            let mut threats = other.model().attacks().iter().filter_map(|attack| attack.threat);
            waits && self.has_noticed(other) && other.may_damage(me, false) && threats.any(covers) && !open()
        };
        self.block(&me.company().filter(|_| me.can_block()).find(looms)?)
    }

    /// Raises or holds the guard, if they care to. They make up their mind once for each threat.
    fn block(&self, threat: &Entity) -> Option<Fingers> {
        let me = &self.me;
        let earlier = me.answer().filter(|&(since, _)| since == threat.since() || me.is(Mark::Blocking));
        let blocks = earlier.map_or_else(|| me.uniform(Purpose::Guard) < self.skill.block_liking, |it| it.1);
        me.set_answer(Some((threat.since(), blocks)));
        (blocks && me.can_block()).then(|| {
            match (me.is(Mark::Blocking), me.is(Mark::Right) == threat.is(Mark::Right)) {
                (true, _) => hold(Keys::SPECIAL),
                (false, true) => hold(me.forward_and_back()[1]),
                (false, false) => tap(Keys::SPECIAL),
            }
        })
    }

    /// Whether a move would pass neither over the foe's head nor under its feet.
    fn is_level(&self, animation: &AnimationTable) -> bool {
        let Some(body) = self.foe.current_frame().bodies.first().map(|body| body.area) else { return true };
        let top = body.y as f32 - (self.foe.y() - self.me.y());
        let meets = |it: Area| it.y as f32 <= top + body.height as f32 && top <= it.y as f32 + it.height as f32;
        let mut strikes = animation.frames.iter().flat_map(|frame| &frame.strikes);
        animation.attacks.is_empty() || animation.jump.is_some() || strikes.any(|strike| meets(strike.area))
    }

    /// A casual player judges distance to within a fifth either way.
    fn would_reach(&self, animation: &AnimationTable) -> bool {
        let judged = if self.expert() { 1.0 } else { 0.8 + 0.4 * self.me.uniform(Purpose::Choice) };
        let apart = (self.foe.x() - self.me.x()).abs();
        animation.threat.is_some_and(|threat| {
            let [near, far] = threat.reach.map(|end| end as f32);
            let within = self.gap() * judged < far && 2.0 * apart - self.gap() > near;
            within && self.depth_gap() < threat.depth as f32 && self.is_level(animation)
        })
    }

    fn opener(&self) -> Option<&'t AnimationTable> {
        let model = self.me.model();
        model.find(Anim::Attack(model.chain_entry(1)?))
    }

    fn attack(&self) -> Option<Fingers> {
        let wasted = self.foe.is(Mark::Down) || self.expert() && !self.foe.is(Mark::Exposed);
        if wasted || !self.faces_foe() {
            return None;
        }
        let opener = self.opener().filter(|opener| self.would_reach(opener));
        let fancy = self.whim < if self.expert() && opener.is_none() { 0.5 } else { 0.08 };
        let special = fancy.then(|| self.type_command(|it| self.would_reach(it))).flatten();
        special.or(opener.map(|_| tap(Keys::ATTACK))).or_else(|| self.jump_in())
    }

    /// They jump at a foe now and then, an expert only if the chain cannot touch it.
    fn jump_in(&self) -> Option<Fingers> {
        let needed = || self.opener().is_none_or(|opener| !self.is_level(opener));
        let keen = || self.whim > 0.9 && (!self.expert() && self.gap() > 60.0 || needed());
        let hold = if self.gap() > 30.0 { self.towards() } else { Keys::empty() };
        (self.depth_gap() < 8.0 && self.gap() < 130.0 && keen()).then_some(Fingers { hold, tap: Keys::JUMP })
    }

    /// Starts typing one of the commands that are open to it.
    fn type_command(&self, fits: impl Fn(&AnimationTable) -> bool) -> Option<Fingers> {
        let me = &self.me;
        let usable = |command: &&Command| {
            // Each Back turns the fighter round, so an odd number would leave it facing away.
            let turns = command.steps.iter().filter(|step| step.contains(Keys::BACK)).count();
            let special = me.model().find(Anim::FreeSpecial(command.special));
            (turns % 2 == 0 || !me.is(Mark::Idle)) && special.is_some_and(|it| self.would_pay(it) && fits(it))
        };
        let command = me.pick(Purpose::Special, me.open_commands().filter(&usable).map(|command| (command, 1)))?;
        me.set_typing(&command.steps);
        me.next_step()
    }

    /// An expert comes in out of the foe's line, and steps into it only once within reach.
    fn approach(&self) -> Fingers {
        let threat = self.opener().and_then(|opener| opener.threat).unwrap_or_default();
        let far = self.gap() > threat.reach[1] as f32 - 6.0;
        let wary = self.expert() && (self.gap() > threat.reach[1] as f32 + 12.0 || !self.foe.is(Mark::Exposed));
        let across = if wary { self.lining_up(threat.depth as f32 + 4.0, 2.0) } else { self.lining_up(0.0, 5.0) };
        hold(
            across
                | if far || !self.faces_foe() || across.is_empty() && !self.foe.is(Mark::Down) {
                    self.towards()
                } else {
                    Keys::empty()
                },
        )
    }
}
