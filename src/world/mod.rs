//! Fights that the caller steps, reads and changes.

mod batch;
mod field;
mod tables;

use std::ops::Range;

pub use batch::Seat;
pub use field::{Field, Kind};
use self_cell::self_cell;

use crate::kernels::model::{Keys, Ticks};
use crate::kernels::{self, BlowRecord, Matchup, MemberId, Outcome, Puppet, Simd, Snapshot, Tally};
use crate::roster::Roster;
pub use crate::scenario::KEYS;
use crate::scenario::{Plan, Scenario, Team, property};
use crate::sim::{overcrowded, usable};
use crate::{Error, Result, words};

/// The most fights in one [`World`].
pub const MAX_FIGHTS: u64 = 1 << 16;
/// The most members of all its fights together, which are all in memory at once.
pub const MAX_MEMBERS: u64 = 1 << 22;

type Seated<'t> = kernels::World<'t>;

self_cell!(
    struct Tables {
        owner: Matchup,
        #[not_covariant]
        dependent: Seated,
    }
);

/// A batch of fights that go a tick at a time. Left alone, each is the fight of that number in [`run`](crate::run).
///
/// A `fight` argument is a place in the batch, from 0.
///
/// ```
/// let mut world = guardbreak::World::new(&guardbreak::Scenario::example("tollgate")?, 0..4)?;
/// world.member(0, 1, 0)?.set("thold", 7)?;
/// world.finish();
/// assert!(world.outcome(0)?.is_some());
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub struct World {
    roster: Roster,
    fights: usize,
    seats: Vec<Seat>,
    animations: Vec<String>,
    tables: Tables,
}

/// A handle on one entity of a [`World`], good until the next step.
#[derive(Clone, Copy)]
pub struct Entity<'w> {
    world: &'w World,
    fight: usize,
    serial: u32,
}

impl World {
    /// The fights with these numbers, at the first point of a scenario of two teams.
    pub fn new(scenario: &Scenario, numbers: Range<u64>) -> Result<Self> {
        Self::of_plan(&Plan::new(scenario)?, 0, numbers, Simd::best())
    }

    /// The same for two teams in a game that has been read already, with a scenario's defaults.
    pub fn of_teams(roster: Roster, teams: [Team; 2], numbers: Range<u64>) -> Result<Self> {
        let scenario = Scenario { teams: teams.into(), ..Scenario::default() };
        Self::of_plan(&Plan::on(roster, &scenario)?, 0, numbers, Simd::best())
    }

    /// The same at any point of a plan, and at any vector width.
    pub fn of_plan(plan: &Plan, point: u64, numbers: Range<u64>, simd: Simd) -> Result<Self> {
        let (simd, (roster, setup, matchup)) = (usable(simd)?, plan.compiled(point)?);
        let fights = numbers.end.saturating_sub(numbers.start);
        let most = MAX_FIGHTS.min(MAX_MEMBERS / plan.fighters_at(point) as u64);
        if !(1..=most).contains(&fights) {
            return Err(Error::new(format!("a world of these teams holds from 1 to {most} fights")));
        }
        let tables = Tables::new(matchup, |matchup| {
            Seated::new(simd, &Vec::from_iter(numbers.map(|number| plan.fight(matchup, point, number))), false)
        });
        let seats = Seat::all(&setup, &roster);
        let animations = batch::animation_names(&roster, &plan.teams_at(point).map(|team| &team.models[..]).concat());
        Ok(Self { roster, fights: fights as usize, seats, animations, tables })
    }

    /// The game, which has the names of the models, animations and effects in snapshots and blows.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// How many fights there are.
    pub fn fights(&self) -> usize {
        self.fights
    }

    /// The tick that the next step plays.
    pub fn tick(&self) -> Ticks {
        self.tables.with_dependent(|_, world| world.tick())
    }

    /// Plays one tick of every fight, decided or not.
    pub fn step(&mut self) {
        self.tables.with_dependent_mut(|_, world| world.step());
    }

    /// Whether every fight has an outcome.
    pub fn is_over(&self) -> bool {
        self.tables.with_dependent(|_, world| (0..self.fights).all(|fight| world.outcome(fight).is_some()))
    }

    /// Steps until every fight has an outcome, which the time limit makes sure of.
    pub fn finish(&mut self) {
        while !self.is_over() {
            self.step();
        }
    }

    /// Fails once a fight has had more entities or particles than it can hold. So does every read of one fight.
    pub fn check(&self) -> Result<()> {
        let Some(fight) = self.tables.with_dependent(|_, world| world.overcrowded()) else { return Ok(()) };
        Err(overcrowded(&format!("fight {fight} of the world"), self.tables.borrow_owner().order()))
    }

    /// The blows of the last step, in all fights.
    pub fn blows(&self) -> &[BlowRecord] {
        self.tables.with_dependent(|_, world| world.blows())
    }

    /// How a fight ended, once it has.
    pub fn outcome(&self, fight: usize) -> Result<Option<Outcome>> {
        self.within(fight, |world| world.outcome(fight))
    }

    /// What each member has done up to now or to the outcome: team 0, then team 1.
    pub fn tallies(&self, fight: usize) -> Result<Vec<Tally>> {
        self.within(fight, |world| world.tallies(fight).to_vec())
    }

    /// Every entity of a fight, in the order in which they take their turns.
    pub fn entities(&self, fight: usize) -> Result<Vec<Snapshot>> {
        self.within(fight, |world| world.entities(fight).map(|entity| entity.snapshot()).collect())
    }

    /// The entity with a serial number, as snapshots and blows give it.
    pub fn entity(&self, fight: usize, serial: u32) -> Result<Entity<'_>> {
        self.find(fight, |it| it.serial == serial, || format!("entity {serial}"))
    }

    /// A member of team 0 or 1, by its place in that team from 0.
    pub fn member(&self, fight: usize, team: u8, index: u16) -> Result<Entity<'_>> {
        self.find(fight, |it| it.member == Some(MemberId { team, index }), || format!("member {index} of team {team}"))
    }

    fn find(&self, fight: usize, fits: impl Fn(&Snapshot) -> bool, what: impl Fn() -> String) -> Result<Entity<'_>> {
        let found = self.within(fight, |world| world.entities(fight).map(|entity| entity.snapshot()).find(fits))?;
        let missing = || Error::new(format!("fight {fight} has no {} now", what())).help("`entities` lists them");
        Ok(Entity { world: self, fight, serial: found.ok_or_else(missing)?.serial })
    }

    fn within<T>(&self, fight: usize, read: impl FnOnce(&Seated) -> T) -> Result<T> {
        if fight >= self.fights {
            let help = format!("give one from 0 to {}", self.fights - 1);
            return Err(Error::new(format!("the world has no fight {fight}")).help(help));
        }
        self.check().map(|()| self.tables.with_dependent(|_, world| read(world)))
    }
}

impl Entity<'_> {
    /// Its state now.
    pub fn snapshot(&self) -> Result<Snapshot> {
        self.with(|puppet| puppet.snapshot())
    }

    /// Reads one of the [`PROPERTIES`](property::PROPERTIES), by its name or its constant.
    pub fn get(&self, name: &str) -> Result<i32> {
        let property = property::named(name)?;
        self.with(|puppet| puppet.get(property))
    }

    /// Sets a property. A model's holds for this entity alone, and the game's for this fight alone.
    pub fn set(&self, name: &str, value: i32) -> Result<()> {
        let property = property::named(name)?;
        self.with(|puppet| puppet.set(property, value))
    }

    /// Sets `block_state` or `block_config` to flags such as `active | ignore_direction`.
    pub fn set_flags(&self, name: &str, flags: &str) -> Result<()> {
        self.set(name, property::flags(property::named(name)?, flags)?)
    }

    /// Starts an animation, whatever it was doing: a pain stuns, a fall knocks down, a block guards, the rest attack.
    pub fn play(&self, animation: &str) -> Result<()> {
        let (roster, model) = (&self.world.roster, self.snapshot()?.model);
        // An armed form borrows the animations that it lacks, so the entity is asked before the roster.
        let known = self.with(|puppet| puppet.animations())?;
        let named = known.into_iter().find(|it| roster.anim_name(model, *it).eq_ignore_ascii_case(animation));
        let anim = named.map_or_else(|| roster.find_anim(model, animation), Ok)?;
        self.with(|puppet| puppet.play(anim))
    }

    /// Puts it at an X, Y and Z, facing right or left.
    pub fn place(&self, position: [f32; 3], right: bool) -> Result<()> {
        if !position.iter().all(|it| f64::from(it.abs()) <= field::FARTHEST) {
            return Err(
                Error::new(format!("{position:?} is not a position")).help("give numbers within a million of 0")
            );
        }
        self.with(|puppet| puppet.place(position, right))
    }

    /// Presses keys, such as `right+attack`, and holds them. It notices at its next think.
    pub fn press(&self, keys: &str) -> Result<()> {
        self.change_keys(keys, Keys::union)
    }

    /// Lets go of keys.
    pub fn release(&self, keys: &str) -> Result<()> {
        self.change_keys(keys, Keys::difference)
    }

    fn change_keys(&self, names: &str, change: fn(Keys, Keys) -> Keys) -> Result<()> {
        let keys = names.split('+').map(|name| words::choose("key", name, KEYS)).collect::<Result<Keys>>()?;
        if !self.with(|puppet| puppet.takes_keys())? {
            let name = self.world.roster.name(self.snapshot()?.model);
            return Err(Error::new(format!("{name} takes no keys")).help(format!("put it in its team as {name}@keys")));
        }
        self.with(|puppet| puppet.hold(change(puppet.held(), keys)))
    }

    /// Even between steps an entity can go: one that is killed with no fall to play, say.
    fn with<T>(&self, act: impl FnOnce(&Puppet) -> T) -> Result<T> {
        let done = self.world.within(self.fight, |world| world.entity(self.fight, self.serial).map(|it| act(&it)))?;
        done.ok_or_else(|| Error::new(format!("entity {} has left fight {}", self.serial, self.fight)))
    }
}
