//! The hero and all whom he meets, with the scenario's changes made, as the kernels take them.

use std::collections::{BTreeMap, BTreeSet};

use super::LevelsQuery;
use super::route::{Leg, Part, Route};
use crate::import::campaigns::{Campaigns, Spawn, What};
use crate::kernels::model::{Kind, ModelId};
use crate::kernels::wave::{Cue, Guest, Item, LevelRules, Scroll, Wave};
use crate::kernels::{self, Actor, Compiler, Place};
use crate::roster::{Grade, Note, Roster};
use crate::scenario::{Control, Member, Plan, Scenario, Team};
use crate::{Error, Result};

/// A model with the health that a level or its own file gives it.
type Portion = (ModelId, i32);
/// The same, with the MP and the aggression that a spawn gives it.
type Variant = (Portion, Option<i32>, Option<i32>);

pub(super) struct Cast {
    pub roster: Roster,
    /// The hero, as a scenario stores him.
    pub team: Team,
    pub hero: ModelId,
    pub health: i32,
    pub players: Vec<Control>,
    pub notes: Vec<Note>,
    /// One for each player.
    heroes: Vec<kernels::Member>,
    /// What the scenario's changes make of each health.
    healths: BTreeMap<Portion, i32>,
    /// Each model's health before those changes.
    own_healths: Vec<i32>,
    variants: BTreeMap<Variant, ModelId>,
    screen: [i32; 2],
    rules: LevelRules,
}

impl Cast {
    /// The changes are made by a plan of three teams, so that every path means what it does in a run.
    pub fn new(
        roster: Roster,
        scenario: &Scenario,
        query: &LevelsQuery,
        campaigns: &Campaigns,
        routes: &[Route],
    ) -> Result<Self> {
        if scenario.is_swept() {
            return Err(Error::new("levels cannot be swept").help("try one value at a time with --set"));
        }
        let hero = hero(&roster, scenario, query)?;
        let mut players = query.players.clone();
        if players.is_empty() {
            players = hero.control.map_or(vec![Control::Masher, Control::Casual, Control::Expert], |own| vec![own]);
        }
        let firsts = players.iter().enumerate().filter(|(place, player)| !players[..*place].contains(player));
        let players = Vec::from_iter(firsts.map(|(_, player)| *player));

        let own_healths: Vec<_> = roster.rules().models.iter().map(|model| model.health).collect();
        let spawns = || routes.iter().flat_map(Route::parts).flat_map(|(_, part)| part.spawns()).map(|it| it.1);
        let fighters = BTreeSet::from_iter(spawns().filter_map(|spawn| portion(spawn, &own_healths)));
        let food = spawns().filter_map(|spawn| match spawn.loot? {
            (id, Item::Health(amount)) => roster.require(id).is_ok().then_some((id, amount)),
            _ => None,
        });
        let others = [("enemies", fighters), ("food", food.collect())];
        let member = |&(id, health): &Portion| Member {
            health: Some(health),
            control: Some(Control::Ai),
            ..Member::new(roster.name(id))
        };
        let named = |name: &str, members| Team { name: Some(name.to_owned()), members };
        let heroes = players.iter().map(|player| Member { control: Some(*player), ..hero.clone() });
        let mut teams = vec![named("hero", heroes.collect())];
        for (name, portions) in &others {
            // A team cannot be empty.
            let stand_in = portions.is_empty().then(|| Member { health: Some(1), ..hero.clone() });
            teams.push(named(name, portions.iter().map(member).chain(stand_in).collect()));
        }
        let plan = Plan::on(roster, &Scenario { teams, arena: Default::default(), ..scenario.clone() })?;
        let (mut roster, setup) = plan.point(0)?;
        let [heroes, enemies] = setup.teams;
        let changed = others.iter().zip([enemies, plan.point(1)?.1.teams[1].clone()]);
        let healths = changed.flat_map(|((_, portions), members)| portions.iter().zip(members));
        let healths: BTreeMap<_, _> =
            healths.filter_map(|(portion, member)| Some((*portion, member.health?))).collect();

        let mut variants = BTreeMap::new();
        for key in spawns().filter_map(|spawn| Some((portion(spawn, &own_healths)?, spawn.mp, spawn.aggression))) {
            variants.entry(key).or_insert_with(|| variant(&mut roster, key));
        }
        let rules = LevelRules {
            scroll: Scroll::Right,
            scroll_speed: 1.0,
            clock: None,
            respawn_height: 0.0,
            respawn_topples: campaigns.respawn_topples,
            enemies_drop: campaigns.enemies_drop,
            patience: setup.time_limit,
        };
        Ok(Self {
            team: Team { name: None, members: vec![hero] },
            hero: heroes[0].model,
            health: heroes[0].health.unwrap_or(roster.model(heroes[0].model).health),
            notes: plan.notes().to_vec(),
            screen: campaigns.screen,
            roster,
            players,
            heroes,
            healths,
            own_healths,
            variants,
            rules,
        })
    }

    /// The health that a spawn fights with.
    pub fn health_of(&self, spawn: &Spawn) -> Option<i32> {
        Some(self.healths[&portion(spawn, &self.own_healths)?])
    }

    /// What the hero gets of a spawn.
    pub fn item_of(&self, spawn: &Spawn) -> Option<Item> {
        Some(match spawn.loot? {
            (id, Item::Health(amount)) => Item::Health(*self.healths.get(&(id, amount)).unwrap_or(&amount)),
            (_, item) => item,
        })
    }

    /// The worse grade of a model and of the form that it starts in.
    pub fn coverage(&self, id: ModelId, weapon: u16) -> Grade {
        let form = self.roster.model(id).weapons.form(weapon).unwrap_or(id);
        self.roster.entry(id).coverage.max(self.roster.entry(form).coverage)
    }

    /// A part of a level, for one of the players.
    pub fn stage(&self, compiler: &mut Compiler, leg: &Leg, part: &Part, player: usize) -> Wave {
        let (level, [width, height], depth) = (leg.level, self.screen, leg.listed.depth);
        let ([x, z, respawn_height], right) = (level.start, level.scroll != Scroll::Left);
        let on_floor = |z: f32| z.clamp(depth[0] as f32, depth[1] as f32);
        let x = if right { x } else { width as f32 - x }.rem_euclid(width as f32);
        let armed =
            self.roster.model(self.hero).weapons.form(level.weapon).is_some_and(|it| self.roster.require(it).is_ok());
        let hero = self.heroes[player];
        let member = kernels::Member { weapon: if armed { level.weapon } else { hero.weapon }, ..hero };
        let mut actors = vec![Actor { member, team: 0, place: Place { x, z: on_floor(depth[0] as f32 + z), right } }];

        let (mut guests, mut cues) = (Vec::new(), Vec::new());
        for entry in part.entries {
            let cue = match &entry.what {
                What::Group(limits) => Cue::Group(*limits),
                What::Wait | What::Other => Cue::Mark,
                What::Spawn(spawn) => match portion(spawn, &self.own_healths) {
                    None => self.item_of(spawn).map_or(Cue::Mark, Cue::Item),
                    Some(portion) => {
                        let ([x, height, z], model) =
                            (spawn.position, self.variants[&(portion, spawn.mp, spawn.aggression)]);
                        let member = kernels::Member {
                            health: self.health_of(spawn),
                            weapon: spawn.weapon,
                            ..kernels::Member::new(model)
                        };
                        let z = if level.scroll == Scroll::Depth { on_floor(z) } else { z };
                        actors.push(Actor {
                            member,
                            team: u8::from(!spawn.ally),
                            place: Place { x, z, right: spawn.right },
                        });
                        guests.push(Guest { height, boss: spawn.boss, item: self.item_of(spawn) });
                        Cue::Enter(guests.len() as u32 - 1)
                    }
                },
            };
            cues.push((entry.at, cue));
        }
        let arena = kernels::Arena { width, height, depth, ..kernels::Arena::default() };
        Wave {
            matchup: compiler.compile_scene(self.roster.rules(), arena, &actors),
            guests,
            cues,
            stretch: part.stretch,
            group: part.group,
            last_bosses: part.last_bosses,
            rules: LevelRules {
                scroll: level.scroll,
                scroll_speed: level.scroll_speed,
                clock: level.clock,
                respawn_height,
                ..self.rules
            },
        }
    }
}

fn hero(roster: &Roster, scenario: &Scenario, query: &LevelsQuery) -> Result<Member> {
    let is_player = |id: &ModelId| roster.model(*id).kind == Kind::Player;
    if let Some(spec) = &query.hero {
        return match &spec.parse::<Team>()?.members[..] {
            [hero] if hero.count == 1 && hero.arrives == 0.0 => Ok(hero.clone()),
            _ => Err(Error::new(format!("`{spec}` is not one hero")).help("write NAME[:HEALTH][@CONTROL]")),
        };
    }
    let first = scenario.teams.first().and_then(|team| team.members.first());
    let own =
        first.filter(|member| scenario.teams.len() == 1 || roster.find(&member.model).is_ok_and(|id| is_player(&id)));
    // The control of a fight's member is no reason to leave the other players out.
    let own = own.map(|it| Member {
        count: 1,
        arrives: 0.0,
        control: it.control.filter(|_| scenario.teams.len() == 1),
        ..it.clone()
    });
    let usual = || Some(Member::new(roster.name(roster.fighters().into_iter().find(is_player)?)));
    own.or_else(usual).ok_or_else(|| Error::new("this game has no `type player` fighter").help("name one with --hero"))
}

/// The game lets one without health stand until the first blow.
fn portion(spawn: &Spawn, own_healths: &[i32]) -> Option<Portion> {
    let id = spawn.actor?;
    Some((id, spawn.health.as_ref().map_or(own_healths[id.0 as usize], |it| it.0).max(1)))
}

/// The model as a spawn changes it.
fn variant(roster: &mut Roster, ((id, _), mp, aggression): Variant) -> ModelId {
    let mut model = roster.model(id).clone();
    model.magic.max = mp.unwrap_or(model.magic.max);
    model.brain.aggression = aggression.unwrap_or(model.brain.aggression);
    if model == *roster.model(id) { id } else { roster.add_variant(id, model) }
}
