//! A set-up compiled to tables.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Allegiance, ModelTable, Place, Uses};
use crate::model::{Globals, Model, ModelId, Rules, Scenery, TICKS_PER_SECOND, Ticks};
use crate::{Arena, MAX_TICKS, Member, MemberId, Move, MoveId, Order, Setup};

/// A fighter of a scene, which stands where it is told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actor {
    /// Who it is.
    pub member: Member,
    /// 0 or 1.
    pub team: u8,
    /// Where it starts.
    pub place: Place,
}

/// A member's model, bare or with one of its weapons.
pub(crate) struct Form {
    pub weapon: u16,
    pub model: ModelId,
    pub table: Arc<ModelTable>,
    /// Where its animations begin among the kinds of move.
    pub first_kind: u32,
}

/// One member of a match-up.
pub(crate) struct Seat {
    pub id: MemberId,
    pub member: Member,
    pub allegiance: Allegiance,
    /// Where it starts, and where if the sides are swapped.
    pub places: [Place; 2],
    /// Bare hands first.
    forms: Arc<[Form]>,
}

impl Seat {
    /// A weapon that the model lacks means bare hands.
    pub fn form(&self, weapon: u16) -> &Form {
        self.forms.iter().find(|form| form.weapon == weapon).unwrap_or(&self.forms[0])
    }
}

/// A set-up compiled to tables.
pub struct Matchup {
    pub(crate) globals: Globals,
    pub(crate) arena: Arena,
    pub(crate) order: Order,
    /// The width and height whose distances the computer fighter keeps.
    pub(crate) screen: [i32; 2],
    pub(crate) scenery: Vec<Scenery>,
    pub(crate) uses: Uses,
    pub(crate) time_limit: Ticks,
    /// In the order of spawning, unless the sides are swapped.
    pub(crate) seats: Vec<Seat>,
    /// Whatever the members can bring into the fight, sorted by id.
    extras: Vec<(ModelId, Arc<ModelTable>)>,
    moves: Vec<Move>,
}

impl Matchup {
    /// The moves of the first member of each team, model and weapon, which stand for those of the others too.
    pub fn kinds_of_move(&self) -> &[Move] {
        &self.moves
    }

    /// Who made a move, and what it was.
    pub fn made(&self, id: MoveId) -> Move {
        Move { member: self.seats[id.seat as usize].id, ..self.moves[id.kind()] }
    }

    /// Its stage, and what stops missiles there.
    pub fn stage(&self) -> (Arena, &[Scenery]) {
        (self.arena, &self.scenery)
    }

    /// The order in which its fighters act.
    pub fn order(&self) -> Order {
        self.order
    }

    /// How far ahead particles are worked out. A short time limit changes none of them.
    pub(crate) fn horizon(&self) -> Ticks {
        self.time_limit.max(180 * TICKS_PER_SECOND)
    }

    pub(crate) fn extra(&self, id: ModelId) -> &ModelTable {
        let index = self.extras.binary_search_by_key(&id, |extra| extra.0);
        &self.extras[index.expect("every model that can be brought was compiled")].1
    }
}

/// Compiles match-ups, working out each distinct model's tables once.
#[derive(Default)]
pub struct Compiler {
    /// By the model's address, which stays taken because the table holds on to the model.
    tables: HashMap<usize, Arc<ModelTable>>,
}

impl Compiler {
    /// Compiles a set-up. Panics if a [`ModelId`] is out of range.
    pub fn compile(&mut self, rules: &Rules, setup: &Setup) -> Matchup {
        let cast = setup.teams.iter().zip(0u8..).flat_map(|(members, team)| {
            members.iter().enumerate().map(move |(index, &member)| {
                let place = |on_left| Place::in_rank(setup, index, members.len(), on_left);
                (member, team, [place(team == 0), place(team != 0)])
            })
        });
        let matchup = self.seat(rules, setup.arena, setup.time_limit, cast);
        let screen = if setup.order == Order::Spawn { matchup.screen } else { crate::battle::SCREEN };
        Matchup { order: setup.order, screen, scenery: setup.scenery.clone(), ..matchup }
    }

    /// Compiles a scene, whose actors are spawned in the order given.
    pub fn compile_scene(&mut self, rules: &Rules, arena: Arena, actors: &[Actor]) -> Matchup {
        self.seat(rules, arena, MAX_TICKS, actors.iter().map(|actor| (actor.member, actor.team, [actor.place; 2])))
    }

    fn seat(
        &mut self,
        rules: &Rules,
        arena: Arena,
        time_limit: Ticks,
        cast: impl Iterator<Item = (Member, u8, [Place; 2])>,
    ) -> Matchup {
        let (mut seats, mut moves, mut counts) = (Vec::new(), Vec::new(), [0; 2]);
        let mut known: HashMap<_, Arc<[Form]>> = HashMap::new();
        for (member, team, places) in cast {
            let id = MemberId { team, index: counts[usize::from(team)] };
            counts[usize::from(team)] += 1;
            let add_moves = |(weapon, model, table): (u16, ModelId, Arc<ModelTable>)| {
                let first_kind = moves.len() as u32;
                moves.extend(table.animations.iter().map(|animation| Move { member: id, model, anim: animation.id }));
                Form { weapon, model, table, first_kind }
            };
            let compile = || self.forms(rules, &member).into_iter().map(add_moves).collect();
            let forms = known.entry((team, member.model, member.weapon)).or_insert_with(compile).clone();
            let allegiance = Allegiance::of_member(model(rules, member.model), team, &rules.globals);
            seats.push(Seat { id, member, allegiance, places, forms });
        }
        let extras = self.extras(rules, &seats);
        let tables = seats
            .iter()
            .flat_map(|seat| seat.forms.iter())
            .map(|form| &form.table)
            .chain(extras.iter().map(|it| &it.1));
        let uses = tables
            .map(|table| table.uses)
            .chain(seats.iter().map(|seat| Uses::of_member(&seat.member)))
            .fold(Uses::NOTHING, Uses::and);
        Matchup {
            globals: rules.globals,
            scenery: Vec::new(),
            uses,
            arena,
            order: Order::Spawn,
            screen: [arena.width, arena.height],
            time_limit: time_limit.clamp(1, MAX_TICKS),
            seats,
            extras,
            moves,
        }
    }

    fn table(&mut self, rules: &Rules, id: ModelId) -> Arc<ModelTable> {
        let model = model(rules, id);
        let changes_form = || model.animations.iter().any(|animation| animation.weapon_change.is_some());
        let compile = || Arc::new(ModelTable::new(model.clone(), changes_form()));
        self.tables.entry(Arc::as_ptr(model).addr()).or_insert_with(compile).clone()
    }

    /// Bare hands, the weapon that it starts with, and each that a form's animations change to.
    fn forms(&mut self, rules: &Rules, member: &Member) -> Vec<(u16, ModelId, Arc<ModelTable>)> {
        // One that starts armed may be disarmed on any frame, so its bare form must not stride over frames.
        let bare = match member.weapon {
            0 => self.table(rules, member.model),
            _ => Arc::new(ModelTable::new(model(rules, member.model).clone(), true)),
        };
        let changes = |table: &ModelTable| -> Vec<u16> {
            table.animations.iter().filter_map(|animation| Some(animation.weapon_change?.weapon)).collect()
        };
        let mut wanted = changes(&bare);
        wanted.push(member.weapon);
        let mut forms = vec![(0, member.model, bare.clone())];
        while let Some(weapon) = wanted.pop() {
            if let Some(id) = bare.weapons.form(weapon).filter(|_| forms.iter().all(|form| form.0 != weapon)) {
                let table = ModelTable::armed(model(rules, id), bare.source());
                wanted.extend(changes(&table));
                forms.push((weapon, id, Arc::new(table)));
            }
        }
        forms
    }

    fn extras(&mut self, rules: &Rules, seats: &[Seat]) -> Vec<(ModelId, Arc<ModelTable>)> {
        let mut wanted: Vec<_> =
            seats.iter().flat_map(|seat| seat.forms.iter()).flat_map(|it| it.table.brings()).collect();
        let mut extras: Vec<(ModelId, Arc<ModelTable>)> = Vec::new();
        while let Some(id) = wanted.pop() {
            if let Err(place) = extras.binary_search_by_key(&id, |extra| extra.0) {
                let table = self.table(rules, id);
                wanted.extend(table.brings());
                extras.insert(place, (id, table));
            }
        }
        extras
    }
}

fn model(rules: &Rules, id: ModelId) -> &Arc<Model> {
    &rules.models[id.0 as usize]
}
