//! The first tick at which an old fight and its new twin differ.

use std::collections::{BTreeMap, BTreeSet};

use crate::Result;
use crate::kernels::model::Ticks;
use crate::kernels::{Ending, Matchup, Snapshot, World};
use crate::output::result_name;
use crate::roster::Roster;
use crate::scenario::Plan;
use crate::sim::usable;
use crate::study::Options;

/// What a trace shows of an entity. The gauges come last.
const FIELDS: [&str; 10] = ["model", "animation", "frame", "facing", "x", "y", "z", "hp", "mp", "guard"];
const GAUGES: usize = 3;
/// In a battle, thousands may differ at once.
const MOST_ROWS: usize = 100;

/// How one pair of fights comes apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parting {
    /// The match-up, as a place in [`Comparison::shifts`](super::Comparison::shifts).
    pub shift: usize,
    /// The fights' number.
    pub fight: u64,
    /// The first tick at which anything differs. If only gauges do, then also the first at which a position, a move
    /// or the ending does. It is empty if the fights are the same throughout.
    pub moments: Vec<Moment>,
}

/// What differs at the end of one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    /// As `trace` counts it.
    pub tick: Ticks,
    /// Nothing but health, MP or guard differs.
    pub only_gauges: bool,
    /// The blows of the tick that differ, and then the ending and the entities' fields.
    pub splits: Vec<Split>,
}

/// One thing that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// Whose it is. An ending is nobody's.
    pub entity: String,
    /// A column of a trace, or `blow`, `model` or `ending`.
    pub field: &'static str,
    /// In the old fight and in the new.
    pub values: [Option<String>; 2],
}

/// Plays the fight of each plan's point, a tick at a time.
pub(super) fn moments(points: [(&Plan, u64); 2], number: u64, options: &Options) -> Result<Vec<Moment>> {
    let [old, new] = points.map(|(plan, point)| plan.compiled(point));
    let (stages, simd) = ([old?, new?], usable(options.machine.simd)?);
    let mut replays = [0, 1].map(|side| {
        let ((plan, point), (roster, _, matchup)) = (points[side], &stages[side]);
        let teams = plan.teams_at(point).map(|team| team.name.as_str());
        Replay { world: World::new(simd, &[plan.fight(matchup, point, number)], false), matchup, roster, teams }
    });
    let mut moments = Vec::new();
    while replays.iter().all(|replay| replay.ending().is_none()) {
        options.unless_stopped()?;
        let tick = replays[0].world.tick();
        replays.iter_mut().for_each(|replay| replay.world.step());
        let mut splits = splits(&replays);
        let only_gauges = splits.iter().all(|split| FIELDS[FIELDS.len() - GAUGES..].contains(&split.field));
        if !splits.is_empty() && (moments.is_empty() || !only_gauges) {
            splits.splice(..0, blows(&replays).take(MOST_ROWS));
            moments.push(Moment { tick, only_gauges, splits });
            if !only_gauges {
                break;
            }
        }
    }
    Ok(moments)
}

struct Replay<'r> {
    world: World<'r>,
    matchup: &'r Matchup,
    roster: &'r Roster,
    teams: [&'r str; 2],
}

impl Replay<'_> {
    fn entities(&self) -> BTreeMap<u32, Snapshot> {
        self.world
            .entities(0)
            .map(|puppet| puppet.snapshot())
            .filter(|it| !it.waiting)
            .map(|it| (it.serial, it))
            .collect()
    }

    /// Its [`FIELDS`].
    fn fields(&self, entity: &Snapshot) -> [String; FIELDS.len()] {
        let [x, y, z] = entity.position.map(|pixels| (pixels + 0.0).to_string());
        let [frame, hp, mp, guard] =
            [entity.frame.into(), entity.health, entity.mp, entity.guard].map(|it| it.to_string());
        let (model, facing) = (self.roster.name(entity.model), if entity.right { "right" } else { "left" });
        [model.into(), self.roster.anim_name(entity.model, entity.anim), frame, facing.into(), x, y, z, hp, mp, guard]
    }

    /// An entity's model, with its number in the order of spawning if others have that model too.
    fn name(&self, entity: &Snapshot) -> String {
        let (name, mut all) = (self.roster.name(entity.model), self.world.entities(0).map(|puppet| puppet.snapshot()));
        let has_twin = all.any(|other| other.model == entity.model && other.serial != entity.serial);
        if has_twin { format!("{name} #{}", entity.serial + 1) } else { name.to_owned() }
    }

    fn ending(&self) -> Option<String> {
        self.world.outcome(0).map(|outcome| match outcome.ending {
            Ending::Won(team) => format!("{} wins", self.teams[usize::from(team)]),
            Ending::Draw => "a draw".to_owned(),
            _ => "a time-out".to_owned(),
        })
    }

    /// The blows that one entity met in the last tick.
    fn blows_on(&self, serial: u32) -> Option<String> {
        let blows = self.world.blows().iter().filter(|blow| blow.target == serial).map(|blow| {
            let (by, result) = (self.matchup.made(blow.event.by), result_name(blow.event.result));
            let (name, anim) = (self.roster.name(by.model), self.roster.anim_name(by.model, by.anim));
            format!("{name}.{anim} {result} for {}", blow.event.damage)
        });
        blows.reduce(|all, blow| format!("{all}; {blow}"))
    }
}

fn splits(replays: &[Replay; 2]) -> Vec<Split> {
    let entities = replays.each_ref().map(Replay::entities);
    let mut splits = Vec::new();
    for serial in BTreeSet::from_iter(entities.iter().flat_map(BTreeMap::keys)) {
        let twins = [0, 1].map(|side| Some((&replays[side], entities[side].get(serial)?)));
        if let [Some(old), Some(new)] = twins
            && looks_alike(old, new)
        {
            continue;
        }
        let fields = twins.map(|twin| twin.map(|(replay, entity)| replay.fields(entity)));
        // Of one that is in only one fight, its model says enough.
        let compared = if twins.iter().all(Option::is_some) { FIELDS.len() } else { 1 };
        for (place, field) in FIELDS.into_iter().enumerate().take(compared) {
            let values = fields.each_ref().map(|fields| fields.as_ref().map(|fields| &fields[place]));
            let is_gauge = place >= FIELDS.len() - GAUGES;
            if values[0] != values[1] && (splits.len() < MOST_ROWS || !is_gauge) && splits.len() < 2 * MOST_ROWS {
                let entity = twins.iter().flatten().next().map(|(replay, entity)| replay.name(entity));
                splits.push(Split {
                    entity: entity.unwrap_or_default(),
                    field,
                    values: values.map(Option::<&_>::cloned),
                });
            }
        }
    }
    let endings = replays.each_ref().map(Replay::ending);
    if endings[0].is_some() != endings[1].is_some() {
        splits.insert(0, Split { entity: String::new(), field: "ending", values: endings });
    }
    splits
}

/// Whether their [`FIELDS`] are the same. Nearly all are, and this does not write them out.
fn looks_alike((old, was): (&Replay, &Snapshot), (new, is): (&Replay, &Snapshot)) -> bool {
    let numbers = |it: &Snapshot| (it.position, it.right, it.frame, [it.health, it.mp, it.guard]);
    numbers(was) == numbers(is)
        && old.roster.name(was.model) == new.roster.name(is.model)
        && old.roster.anim_name(was.model, was.anim) == new.roster.anim_name(is.model, is.anim)
}

fn blows(replays: &[Replay; 2]) -> impl Iterator<Item = Split> {
    let targets = BTreeSet::from_iter(replays.iter().flat_map(|it| it.world.blows()).map(|blow| blow.target));
    targets.into_iter().filter_map(|serial| {
        let values = replays.each_ref().map(|replay| replay.blows_on(serial));
        let named = |replay: &Replay| Some(replay.name(&replay.world.entity(0, serial)?.snapshot()));
        (values[0] != values[1]).then(|| Split {
            entity: replays.iter().find_map(named).unwrap_or_default(),
            field: "blow",
            values,
        })
    })
}
