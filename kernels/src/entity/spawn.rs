//! Entering a fight and leaving it.

use super::Entity;
use crate::buffers::{Action, Block, Driver, Event, Mark};
use crate::model::{
    DamageType, Factions, Kind, ModelId, Placement, Role, Spawn, Subtype, SummonKill, TICKS_PER_SECOND,
};
use crate::rules::draw::{Purpose, Stream};
use crate::tables::{Allegiance, Class, ModelTable, Reach};
use crate::{Control, Fight, MAX_ENTITIES, MAX_PARTICLE_RATE, MoveId};

/// What a new entity is.
pub(super) struct Birth<'t> {
    pub model: &'t ModelTable,
    pub id: ModelId,
    pub position: [f32; 3],
    pub right: bool,
    pub driver: Driver,
    pub class: Class,
    pub allegiance: Allegiance,
}

impl<'t> Block<'t> {
    /// Starts a fight in an empty lane.
    pub fn seat(&self, lane: usize, fight: &Fight<'t>) {
        self.open(lane, fight);
        let seats = fight.matchup.seats.iter().zip(0..);
        let goes_first = |team: u8| !fight.swapped || team == 1;
        let first = seats.clone().filter(|(seat, _)| goes_first(seat.id.team));
        for (seat, number) in first.chain(seats.filter(|(seat, _)| !goes_first(seat.id.team))) {
            let Some(member) = self.enter(lane, fight, number, self.now(), true) else { return };
            member.make_entrance();
            if seat.member.arrives > 0 {
                member.await_arrival();
            }
        }
    }

    /// Readies an empty lane for a fight, with nobody in it yet.
    pub fn open(&self, lane: usize, fight: &Fight<'t>) {
        let (matchup, bout) = (fight.matchup, &self.bouts[lane]);
        bout.matchup.set(Some(matchup));
        bout.block_ratio.set(matchup.globals.block_ratio);
        bout.mp_block.set(matchup.globals.mp_block);
        bout.spawned.set(0);
        bout.swings.set(0);
        bout.log.borrow_mut().clear();
        bout.particles_left
            .set(MAX_PARTICLE_RATE * matchup.seats.len() as u64 * matchup.horizon() as u64 / TICKS_PER_SECOND as u64);
        self.extras.update(|extras| extras || matchup.uses.extras);
    }

    /// Brings a seat's member into a fight that began at `start`. A `fighter` is one whatever its model's type.
    pub fn enter(
        &self,
        lane: usize,
        fight: &Fight<'t>,
        number: u32,
        start: i32,
        fighter: bool,
    ) -> Option<Entity<'_, 't>> {
        let seat = &fight.matchup.seats[number as usize];
        let (place, form) = (seat.places[usize::from(fight.swapped)], seat.form(seat.member.weapon));
        let birth = Birth {
            model: &form.table,
            id: form.model,
            position: [place.x, 0.0, place.z],
            right: place.right,
            driver: match seat.member.control {
                Control::Ai => natural_driver(&form.table),
                Control::Person(_) => Driver::Person,
                Control::Keys => Driver::Keys,
                Control::Passive => Driver::Passive,
            },
            class: if fighter { Class::Fighter } else { natural_class(&seat.form(0).table) },
            allegiance: seat.allegiance,
        };
        let stream = Stream::of_member(fight.seed, fight.number, seat.id.team, seat.id.index);
        let member = self.admit(lane, &birth, stream, start)?;
        member.set([Mark::Member]);
        member.set_seat(number);
        member.set_weapon(form.weapon);
        member.set_blame(MoveId { seat: number, kind: form.first_kind });
        member.set_first_move(Some(member.blame()));
        member.take_shape(seat.member.health.unwrap_or(seat.form(0).table.health));
        Some(member)
    }

    fn admit(&self, lane: usize, birth: &Birth<'t>, stream: Stream, start: i32) -> Option<Entity<'_, 't>> {
        let Some(entity) = self.vacancy(lane) else {
            self.events.borrow_mut().push((lane, Event::Overcrowded));
            return None;
        };
        let ([x, y, z], [key_low, key_high]) = (birth.position, stream.keys(start));
        entity.slot.zero(entity.lane);
        entity.state().reset();
        entity.clear([Mark::Vacated]);
        entity.set([Mark::Present, Mark::Fresh, Mark::Paused]);
        entity.mark(Mark::Right, birth.right);
        entity.set_x(x);
        entity.set_y(y);
        entity.set_z(z);
        entity.set_start(start);
        entity.set_stream(stream);
        entity.set_key_low(key_low);
        entity.set_key_high(key_high);
        entity.set_identity(entity.bout().spawned.replace(entity.bout().spawned.get() + 1) as i32);
        entity.set_think_at(self.now() + 1);
        entity.set_move_at(self.now() + 1);
        entity.set_immune_until(start - 1);
        entity.set_last_attack_id(-1);
        entity.set_model(birth.model);
        entity.set_model_id(birth.id);
        entity.set_driver(birth.driver);
        entity.set_class(birth.class);
        entity.set_kind(birth.model.kind);
        entity.take_sides(birth.allegiance);
        if self.field.is_some() {
            entity.open_eyes(None);
        }
        Some(entity)
    }
}

fn natural_driver(model: &ModelTable) -> Driver {
    match (model.kind, model.subtype) {
        _ if model.march.is_some() => Driver::Passive,
        (Kind::Enemy | Kind::Npc, Subtype::Biker) => Driver::Biker,
        (Kind::Enemy | Kind::Npc, Subtype::Arrow) | (Kind::Shot, _) => Driver::Knife,
        (Kind::Player | Kind::Enemy | Kind::Npc, _) => Driver::Computer,
        (Kind::Obstacle | Kind::Trap | Kind::Other, _) => Driver::Passive,
    }
}

fn natural_class(model: &ModelTable) -> Class {
    match model.kind {
        _ if natural_driver(model) == Driver::Knife => Class::Shot,
        Kind::Player | Kind::Enemy => Class::Fighter,
        Kind::Npc => Class::Npc,
        Kind::Obstacle => Class::Obstacle,
        Kind::Shot | Kind::Trap | Kind::Other => Class::Untouchable,
    }
}

impl<'t> Entity<'_, 't> {
    fn take_sides(&self, allegiance: Allegiance) {
        let Factions { groups, hostile_groups, .. } = allegiance.factions;
        self.set_allegiance(allegiance);
        self.mark(Mark::SecondTeam, allegiance.team == 1);
        self.mark(Mark::IsFighter, self.class() == Class::Fighter);
        self.mark(Mark::IsNpc, self.class() == Class::Npc);
        self.mark(Mark::SeeksFoes, allegiance.seeks.contains(Reach::FOES));
        self.mark(Mark::SeeksFoeNpcs, allegiance.seeks.contains(Reach::FOE_NPCS));
        self.mark(Mark::SeeksFriends, allegiance.seeks.contains(Reach::FRIENDS));
        self.mark(Mark::SeeksFriendNpcs, allegiance.seeks.contains(Reach::FRIEND_NPCS));
        self.mark(Mark::Reckless, allegiance.damages.intersects(Reach::OWN_TEAM));
        self.mark(Mark::Factional, (groups, hostile_groups) != (1, 1));
    }

    /// Sets its limits and stands, or sets off if that is its nature.
    pub fn make_entrance(&self) {
        self.set_limits();
        if matches!(self.driver(), Driver::Knife | Driver::Bomb | Driver::Star | Driver::Biker) {
            self.set([Mark::Attacking]);
            self.play_role(Role::Idle);
        } else {
            self.go_idle();
        }
    }

    /// Spawns an entity whose deeds count as this one's current move. Scenery is left out.
    pub(super) fn beget(&self, birth: &Birth<'t>, thrown: bool) -> Option<Self> {
        if !birth.model.matters {
            return None;
        }
        // Each birth within a birth takes room on the stack.
        let generation = if self.is(Mark::Fresh) { self.generation() + 1 } else { 0 };
        if usize::from(generation) >= MAX_ENTITIES {
            self.report(Event::Overcrowded);
            return None;
        }
        self.set_children(self.children() + 1);
        let child = self.block.admit(self.fight(), birth, self.stream().child(self.children().into()), self.start())?;
        if self.block.field.is_some() {
            child.open_eyes(Some(self));
        }
        child.set_generation(generation);
        child.set_seat(self.seat());
        child.set_credit(self.credit());
        child.set_blame(self.credit());
        if thrown {
            child.set_root(self.source().reference());
            child.set_kind(self.kind());
        }
        child.take_shape(birth.model.health);
        Some(child)
    }

    /// What a model is when it appears in its own right.
    pub(super) fn birth_of(&self, id: ModelId, position: [f32; 3], right: bool) -> Birth<'t> {
        let model = self.matchup().extra(id);
        Birth {
            model,
            id,
            position,
            right,
            driver: natural_driver(model),
            class: natural_class(model),
            allegiance: self.allegiance().of_spawned(model, self.globals()),
        }
    }

    /// `spawnframe` and `summonframe`.
    pub fn bring_out(&self, spawn: &Spawn) -> Option<Self> {
        let [x, y, z] = spawn.position;
        let (position, right) = match spawn.placement {
            Placement::Parent => ([self.x() + x * self.ahead(), self.y() + y, self.z() + z], self.is(Mark::Right)),
            Placement::Screen => ([x, y, z + 4.0], false),
            Placement::Absolute => ([x, y, z], false),
        };
        let birth = self.birth_of(spawn.model, position, right);
        let child = self.beget(&birth, birth.model.subtype == Subtype::Arrow)?;
        child.set_parent(self.reference());
        child.appear(true);
        Some(child)
    }

    /// Comes on in the middle of a fight: by its `spawn`, or if it `may_drop` and is in sight, from above.
    pub fn appear(&self, may_drop: bool) {
        let (model, driver, width) = (self.model(), self.driver(), self.arena().width as f32);
        if driver == Driver::Knife {
            self.store_health(1);
            self.move_floor(self.y());
            self.set([Mark::Rebase]);
        }
        self.make_entrance();
        if model.kind == Kind::Player {
            self.shield(model.spawn_invincibility);
        }
        match driver {
            Driver::Computer | Driver::Passive if model.has(Role::Spawn) => {
                self.clear([Mark::Idle]);
                self.begin(if driver == Driver::Computer { Action::Recover } else { Action::None });
                self.play_role(Role::Spawn);
            }
            Driver::Computer => {
                if may_drop && self.y() == 0.0 && (-30.0..width + 30.0).contains(&self.x()) {
                    self.move_to_height(self.matchup().screen[1] as f32 + 40.0 * self.uniform(Purpose::Entrance));
                }
                self.clear([Mark::Idle]);
                self.begin(Action::Drop);
                self.play_role(Role::Jump);
            }
            Driver::Passive if model.kind == Kind::Other && model.has(Role::Walk) => {
                self.drive(self.speed() * self.ahead(), 0.0);
                self.play_role(Role::Walk);
                self.set_limits();
            }
            _ => {}
        }
    }

    /// Puts a follower that has strayed back beside its parent. Says whether it had.
    pub(super) fn rejoin_parent(&self) -> bool {
        let model = self.model();
        let leash = model.role(Role::Idle).map_or(f32::MAX, |idle| idle.range.x[1] as f32);
        let far = |parent: &Self| (parent.x() - self.x()).abs().max((parent.z() - self.z()).abs()) > leash;
        let Some(parent) = self.follow(self.parent()).filter(far) else { return false };
        self.clear([Mark::Down, Mark::Blasted, Mark::Thrown, Mark::Braced]);
        self.go_idle();
        self.halt();
        self.set_x(parent.x());
        self.set_z(parent.z());
        self.move_floor(parent.base());
        self.move_to_height(parent.y());
        if let Some(entrance) = model.first_of([Role::Respawn, Role::Spawn]) {
            self.clear([Mark::Idle]);
            self.begin(Action::Recover);
            self.play(Some(entrance));
        }
        true
    }

    /// Takes it out of the fight. Its place stays empty until the order closes up, or a new entity takes it.
    pub fn remove(&self) {
        let (me, root) = (self.reference(), self.root());
        self.unlink();
        if self.is(Mark::Member) {
            self.die();
            self.report(Event::Removed);
        }
        self.slot.clear_all_marks(self.bit());
        self.set([Mark::Vacated]);
        let others = || self.block.entities(self.fight());
        let orphans: Vec<_> = match self.model().summon_kill {
            SummonKill::AllSpawned if self.children() > 0 => others().filter(|other| other.parent() == me).collect(),
            SummonKill::Summoned => self.follow(self.summoned()).into_iter().collect(),
            _ => Vec::new(),
        };
        // A battle drops such references for many at once.
        for other in others().take_while(|_| self.block.field.is_none()) {
            if other.root() == me {
                other.set_root(root);
            }
            other.state().renumber(|place| Some(place).filter(|_| Some(place) != me));
        }
        for orphan in orphans.iter().filter(|orphan| orphan.is(Mark::Present)) {
            orphan.perish(DamageType::ParentKill);
        }
    }
}
