//! What the game does between fighters' turns: it scrolls, fires the level's entries, and brings the hero back.

use super::{BEAT, Carry, Cue, Entrant, Item, Scroll, Wave, WaveOutcome};
use crate::buffers::{Action, Block, Driver, Event, Mark};
use crate::entity::Entity;
use crate::model::{DamageType, Kind, NoDrop, Reaction, Role, TICKS_PER_SECOND, Ticks, Velocity};
use crate::rules::draw::Purpose;
use crate::tables::Class;
use crate::{Fight, MAX_TICKS, Place};

/// A body that is still there after this long holds nothing up. Some wait for a script to take them away.
const LONGEST_DEATH: Ticks = 10 * TICKS_PER_SECOND;
/// The pixels that a lift moves in a tick.
const LIFT_SPEED: f32 = 0.5;

/// Runs one try at a wave in one lane.
pub(crate) struct Director<'t> {
    wave: &'t Wave,
    fight: Fight<'t>,
    lane: usize,
    start: i32,
    next_cue: usize,
    scrolled: f32,
    group: [u32; 2],
    bosses: Option<u32>,
    /// What lies on the floor.
    items: Vec<Item>,
    full_health: i32,
    /// The hero has died, and has not come back yet.
    dead: bool,
    /// Something has happened since the last beat that brings the end nearer.
    progressed: bool,
    /// The last ticks at which that was so, the hero was alive, an enemy was, and the level's clock started.
    progressed_at: Ticks,
    alive_at: Ticks,
    opposed_at: Ticks,
    clock_from: Ticks,
    over: bool,
    outcome: WaveOutcome,
}

/// Who is on the stage.
#[derive(Default)]
struct Census<'b, 't> {
    hero: Option<Entity<'b, 't>>,
    /// As group limits count them: with the dying.
    enemies: u32,
    /// One of them is alive.
    opposed: bool,
    /// One of them can be fought.
    contested: bool,
    members: u64,
}

/// What is thrown has its thrower's type, and is none.
fn is_enemy(entity: &Entity) -> bool {
    entity.kind() == Kind::Enemy && entity.root().is_none() && !(entity.is(Mark::Member) && entity.seat() == 0)
}

impl<'t> Director<'t> {
    /// Starts the try in an empty lane.
    pub fn new(block: &Block<'t>, lane: usize, entrant: Entrant<'t>) -> Self {
        let (Entrant { wave, carry, .. }, fight) = (entrant, entrant.fight());
        block.open(lane, &fight);
        let hero = block.enter(lane, &fight, 0, block.now(), true).expect("an empty lane has room");
        hero.store_health(carry.health.min(hero.max_health()));
        hero.set_mp(carry.mp.min(hero.max_mp()));
        if let Some(Place { x, z, right }) = carry.place {
            hero.set_x(x);
            hero.set_z(z);
            hero.mark(Mark::Right, right);
        }
        hero.make_entrance();
        Self {
            wave,
            fight,
            lane,
            start: block.now(),
            next_cue: 0,
            scrolled: wave.stretch[0] as f32,
            group: wave.group,
            bosses: wave.last_bosses,
            items: Vec::new(),
            full_health: hero.max_health(),
            dead: false,
            progressed: false,
            progressed_at: 0,
            alive_at: 0,
            opposed_at: 0,
            clock_from: 0,
            over: false,
            outcome: WaveOutcome {
                finished: false,
                overcrowded: false,
                ticks: 0,
                entity_ticks: 0,
                health_before: hero.health(),
                health_lost: 0,
                healed: 0,
                deaths: 0,
                lives_found: 0,
                credits_found: 0,
                lives_down: None,
                harm: vec![0; wave.matchup.seats.len()],
                carry,
            },
        }
    }

    pub fn outcome(&self) -> Option<&WaveOutcome> {
        self.over.then_some(&self.outcome)
    }

    pub fn hear(&mut self, event: &Event) {
        match *event {
            _ if self.over => {}
            Event::Blow { blow, seat: Some(0), .. } => {
                self.outcome.harm[blow.by.seat as usize] += i64::from(blow.damage)
            }
            Event::Blow { blow, seat: Some(_), .. } => self.progressed |= blow.damage > 0,
            Event::Died(Some(member)) => match self.wave.matchup.seats.iter().position(|seat| seat.id == member) {
                Some(0) | None => {
                    let WaveOutcome { deaths, lives_found, lives_down, .. } = &mut self.outcome;
                    *deaths += 1;
                    *lives_down = Some(*deaths - *lives_found).max(*lives_down);
                    self.dead = true;
                }
                Some(seat) => {
                    let guest = self.wave.guests[seat - 1];
                    self.items.extend(guest.item);
                    self.bosses = self.bosses.map(|left| left.saturating_sub(guest.boss.into()));
                }
            },
            Event::Overcrowded => self.outcome.overcrowded = true,
            _ => {}
        }
    }

    /// Acts if this is a beat. It must have heard every event so far.
    pub fn direct(&mut self, block: &Block<'t>) {
        let tick = block.now() - self.start;
        if self.over || tick % BEAT != 0 {
            return;
        }
        let mut census = self.census(block);
        self.outcome.entity_ticks += census.members * BEAT as u64;
        if census.opposed {
            self.opposed_at = tick;
        } else if census.enemies > 0 && tick - self.opposed_at > LONGEST_DEATH {
            block.entities(self.lane).filter(is_enemy).for_each(|body| body.remove());
            (census.enemies, self.opposed_at) = (0, tick);
        }
        let hero = census.hero.filter(|_| !self.dead);
        if let Some(hero) = &hero {
            self.alive_at = tick;
            self.pick_up(hero, census.contested, tick);
            self.scroll(block, hero, census.contested);
        }
        if self.bosses != Some(0) && census.enemies < self.group[0] {
            self.fire_cues(block, &mut census.enemies);
        }
        if std::mem::take(&mut self.progressed) {
            self.progressed_at = tick;
        }

        let rules = &self.wave.rules;
        let finished = self.bosses == Some(0) || self.next_cue == self.wave.cues.len() && census.enemies == 0;
        let too_long =
            tick - self.progressed_at >= rules.patience || tick >= rules.patience.saturating_mul(10).min(MAX_TICKS);
        if finished || too_long || self.outcome.overcrowded {
            (self.outcome.finished, self.outcome.ticks) = (finished && !self.outcome.overcrowded, tick);
            self.finish(hero, tick);
        } else if let Some(hero) = hero {
            if rules.clock.is_some_and(|clock| tick - self.clock_from >= clock) {
                self.clock_from = tick;
                hero.perish(DamageType::TimeOver);
            }
        } else if census.hero.is_none_or(|body| body.action() == Action::None || tick - self.alive_at > LONGEST_DEATH) {
            self.clock_from = tick;
            self.respawn(block, census.hero);
        }
    }

    fn census<'b>(&self, block: &'b Block<'t>) -> Census<'b, 't> {
        let mut census = Census::default();
        for entity in block.entities(self.lane) {
            let (member, dead) = (entity.is(Mark::Member), entity.is(Mark::Dead));
            census.members += u64::from(member);
            if member && entity.seat() == 0 {
                census.hero = Some(entity);
            } else if is_enemy(&entity) {
                let corpse = dead && entity.action() == Action::None && entity.driver() != Driver::Biker;
                census.enemies += u32::from(!corpse);
                census.opposed |= !dead;
                census.contested |= !dead && entity.class() == Class::Fighter;
            }
        }
        census
    }

    /// In a fight he leaves food and MP until he has lost half of what they restore to.
    fn pick_up(&mut self, hero: &Entity, contested: bool, tick: Ticks) {
        let wanted = |item: &Item| match item {
            Item::Health(_) => hero.health() <= hero.max_health() / 2,
            Item::Mp(_) => hero.mp() <= hero.max_mp() / 2,
            _ => true,
        };
        if let Some(index) = self.items.iter().position(|item| hero.is(Mark::Idle) && (!contested || wanted(item))) {
            let item = self.items.remove(index);
            self.take(item, Some(hero), tick);
        }
    }

    fn take(&mut self, item: Item, hero: Option<&Entity>, tick: Ticks) {
        match (item, hero) {
            (Item::Life, _) => self.outcome.lives_found += 1,
            (Item::Credit, _) => self.outcome.credits_found += 1,
            (Item::Time, _) => self.clock_from = tick,
            (Item::Health(amount), Some(hero)) => {
                let before = hero.health();
                hero.be_healed(amount, false);
                self.outcome.healed += i64::from(hero.health() - before);
            }
            (Item::Mp(amount), Some(hero)) => hero.set_mp(hero.mp().saturating_add(amount).min(hero.max_mp()).max(0)),
            (Item::Shield(ticks), Some(hero)) => hero.shield(ticks),
            (_, None) => {}
        }
    }

    /// With nobody left to fight he walks on. The screen follows him past its middle, whyever he goes there.
    fn scroll(&mut self, block: &Block<'t>, hero: &Entity, contested: bool) {
        let Wave { stretch, rules, matchup, .. } = self.wave;
        let room = (stretch[1] as f32 - self.scrolled).min(rules.scroll_speed * BEAT as f32);
        if room <= 0.0 {
            return;
        }
        let walks = !contested && hero.is(Mark::Idle) && self.next_cue < self.wave.cues.len();
        let stride = if walks { hero.speed().max(1.0) * BEAT as f32 / 2.0 } else { 0.0 };
        self.progressed |= walks;
        let ahead = match rules.scroll {
            Scroll::Right => 1.0,
            Scroll::Left => -1.0,
            Scroll::Lift => return self.scrolled += (LIFT_SPEED * BEAT as f32).min(room),
            Scroll::Depth => return self.scrolled += stride.min(room),
        };
        let past_middle = || (hero.x() - matchup.arena.width as f32 / 2.0) * ahead;
        if walks {
            hero.set_x(hero.x() + ahead * stride.min(room - past_middle()).max(0.0));
            hero.mark(Mark::Right, ahead > 0.0);
        }
        let shift = past_middle().min(room);
        if shift > 0.0 {
            self.scrolled += shift;
            for entity in block.entities(self.lane) {
                entity.set_x(entity.x() - shift * ahead);
                entity.set_goal_x(entity.goal_x() - shift * ahead);
            }
        }
    }

    fn fire_cues(&mut self, block: &Block<'t>, enemies: &mut u32) {
        while let Some(&(at, cue)) = self.wave.cues.get(self.next_cue)
            && at as f32 <= self.scrolled
            && *enemies < self.group[1]
        {
            (self.next_cue, self.progressed) = (self.next_cue + 1, true);
            match cue {
                Cue::Enter(guest) => *enemies += u32::from(self.bring_on(block, guest) == Some(Kind::Enemy)),
                Cue::Item(item) => self.items.push(item),
                Cue::Group(limits) => self.group = limits,
                Cue::Mark => {}
            }
        }
    }

    fn bring_on(&self, block: &Block<'t>, guest: u32) -> Option<Kind> {
        let entity = block.enter(self.lane, &self.fight, guest + 1, self.start, false)?;
        let (rules, kind) = (&self.wave.rules, entity.origin().form(0).table.kind);
        let lifted = rules.scroll == Scroll::Lift && rules.enemies_drop && entity.driver() == Driver::Computer;
        let above = if lifted && !entity.model().has(Role::Spawn) { entity.arena().height as f32 } else { 0.0 };
        entity.set_kind(kind);
        entity.set_y(self.wave.guests[guest as usize].height + above);
        entity.appear(rules.enemies_drop);
        Some(kind)
    }

    fn respawn(&mut self, block: &Block<'t>, body: Option<Entity>) {
        body.inspect(Entity::remove);
        let Some(hero) = block.enter(self.lane, &self.fight, 0, self.start, true) else { return };
        self.dead = false;
        hero.make_entrance();
        hero.shield(hero.model().spawn_invincibility);
        let entrance = hero.model().first_of([Role::Respawn, Role::Spawn]);
        hero.clear([Mark::Idle]);
        hero.begin(if entrance.is_some() { Action::Recover } else { Action::Drop });
        hero.play(entrance.or(hero.model().role(Role::Jump)));
        if entrance.is_none() {
            hero.move_to_height(self.wave.rules.respawn_height);
        }
        let stands = |it: &Entity| {
            let fixed = it.is(Mark::Dead) || it.is(Mark::Frozen) || it.is(Mark::Stays);
            it.kind() == Kind::Enemy && it.driver() == Driver::Computer && !fixed && it.model().no_drop == NoDrop::Drops
        };
        for enemy in block.entities(self.lane).filter(stands).filter(|_| self.wave.rules.respawn_topples) {
            if let Some(fall) = enemy.model().plain(Reaction::Fall) {
                enemy.unlink();
                enemy.set_landing_damage(0);
                enemy.knock_down(Some(fall), Velocity { y: 2.5 + enemy.uniform(Purpose::Entrance), ..Velocity::DROP });
            }
        }
    }

    /// He picks up what is left. One who lies dead goes on with his next life.
    fn finish(&mut self, hero: Option<Entity>, tick: Ticks) {
        for item in std::mem::take(&mut self.items) {
            self.take(item, hero.as_ref(), tick);
        }
        let carry = |hero: Entity| Carry {
            health: hero.health(),
            mp: hero.mp(),
            place: Some(Place { x: hero.x(), z: hero.z(), right: hero.is(Mark::Right) }),
        };
        let outcome = &mut self.outcome;
        outcome.carry = hero.map_or(Carry { health: self.full_health, ..Carry::FRESH }, carry);
        let given = i64::from(outcome.health_before) + i64::from(outcome.deaths) * i64::from(self.full_health);
        outcome.health_lost = (given + outcome.healed - i64::from(outcome.carry.health)).max(0);
        self.over = true;
    }
}
