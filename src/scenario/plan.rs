//! A scenario checked against its game. Each point of it is made only when it is asked for.

use super::knob::{Draft, Knob};
use super::lineup::too_many;
use super::{FIGHTS, Lineup, MAX_FIGHTERS, MAX_POINTS, Scenario, Sides, TIME_LIMITS, Target, Values, at};
use crate::kernels::model::{self, Guard, ModelId, TICKS_PER_SECOND, Ticks};
use crate::kernels::{Arena, Setup};
use crate::roster::{Grade, Level, Note, Roster};
use crate::{Error, Place, Result};

const USUAL_FIGHTS: u64 = 10_000;

/// Every pair of a scenario's teams, at every combination of its sweeps. Each of these is a *point*.
#[derive(Clone, Debug)]
pub struct Plan {
    scenario: Scenario,
    lineups: Vec<Lineup>,
    pairs: Vec<[usize; 2]>,
    /// The game and all teams, after the scenario's changes.
    base: Draft,
    swept: Vec<SweptPath>,
    /// Points for each pair.
    grid: u64,
    triggers: Vec<(ModelId, model::Trigger)>,
    arena: Arena,
    notes: Vec<Note>,
}

/// One path that a sweep drives.
#[derive(Clone, Debug)]
pub struct SweptPath {
    /// The path as it was written.
    pub target: Target,
    knob: Knob,
    values: Values,
    count: u64,
    /// How many consecutive points share a value.
    stride: u64,
    place: Option<Place>,
}

impl SweptPath {
    /// Its value, or its factor, at a point.
    pub fn value(&self, point: u64) -> f64 {
        self.values.get(point / self.stride % self.count)
    }

    /// Whether all its values are whole numbers.
    pub fn is_whole(&self) -> bool {
        self.knob.is_whole() && !self.target.scales
    }

    /// If it sets `blockodds`, which is a bit mask: the chance to block at a point.
    pub fn block_chance(&self, point: u64) -> Option<f64> {
        let sets_odds = matches!(&self.knob, Knob::Game(parameter) if parameter.is_block_odds()) && !self.target.scales;
        sets_odds.then(|| Guard { odds: self.value(point) as i32, ..Guard::default() }.chance())
    }
}

impl Plan {
    /// Reads the game and checks a scenario of two teams.
    pub fn new(scenario: &Scenario) -> Result<Self> {
        if scenario.teams.len() != 2 {
            let place = scenario.teams.last().and_then(|team| team.members.first()?.place.clone());
            let error = Error::new(format!("a run needs two teams, and this one has {}", scenario.teams.len()));
            return Err(at(&place)(error.help("give --team twice, or two [[team]] tables; `matrix` plays many")));
        }
        Self::on(scenario.load()?, scenario)
    }

    /// Checks a scenario of two or more teams against a game that has been read already.
    pub fn on(roster: Roster, scenario: &Scenario) -> Result<Self> {
        let mut scenario = scenario.clone();
        let lineups = scenario.teams.iter_mut().map(|team| Lineup::new(team, &roster));
        let mut lineups = lineups.collect::<Result<Vec<_>>>()?;
        check_sizes(&mut scenario, &lineups)?;
        Lineup::name_apart(&mut lineups, &scenario.teams);

        let fighters: Vec<_> = lineups.iter().flat_map(|lineup| lineup.models.iter().copied()).collect();
        let cast = roster.cast(&fighters);
        let triggers = scenario.triggers.iter().map(|it| it.compile(&roster, &cast).map_err(at(&it.place)));
        let triggers = triggers.collect::<Result<Vec<_>>>()?;
        let teams = lineups.iter().map(|lineup| lineup.members.clone()).enumerate().collect();
        let mut plan = Self {
            pairs: (0..lineups.len()).flat_map(|a| (a + 1..lineups.len()).map(move |b| [a, b])).collect(),
            arena: scenario.arena.settle(&roster)?,
            base: Draft { roster, teams, triggers_on: vec![true; triggers.len()] },
            swept: Vec::new(),
            grid: 1,
            notes: Vec::new(),
            scenario,
            lineups,
            triggers,
        };
        plan.make_changes(&cast)?;
        plan.add_sweeps(&cast)?;
        for ((id, _), trigger) in plan.triggers.iter().zip(&plan.scenario.triggers) {
            if !cast.contains(id) {
                plan.notes.push(bystander(&format!("the trigger of {}", trigger.model), &trigger.place));
            }
        }
        plan.notes.extend(plan.base.roster.notes_for(&fighters));
        Ok(plan)
    }

    fn knob(&mut self, target: &Target, place: &Option<Place>, cast: &[ModelId]) -> Result<Knob> {
        let knob = Knob::find(&target.path, &self.scenario, self.roster(), &self.lineups, cast).map_err(at(place))?;
        if matches!(&knob, Knob::Game(parameter) if self.roster().get(parameter).is_empty()) {
            self.notes.push(bystander(&format!("`{}`", target.path), place));
        }
        Ok(knob)
    }

    fn make_changes(&mut self, cast: &[ModelId]) -> Result<()> {
        self.scenario.changes.clone().iter().try_for_each(|change| {
            let knob = self.knob(&change.target, &change.place, cast)?;
            knob.turn(&mut self.base, change.value, change.target.scales).map_err(at(&change.place))
        })
    }

    fn add_sweeps(&mut self, cast: &[ModelId]) -> Result<()> {
        for sweep in self.scenario.sweeps.clone() {
            let (count, place) = (sweep.values.count().map_err(at(&sweep.place))?, sweep.place);
            self.grid *= count;
            if self.points() > MAX_POINTS {
                return Err(at(&place)(too_many_points(self.points())));
            }
            self.swept.iter_mut().for_each(|slower| slower.stride *= count);
            for target in sweep.targets {
                if self.swept.iter().any(|other| other.target.same_path(&target)) {
                    return Err(at(&place)(Error::new(format!("`{}` is swept twice", target.path))));
                }
                let knob = self.knob(&target, &place, cast)?;
                let values = sweep.values.clone();
                self.swept.push(SweptPath { target, knob, values, count, stride: 1, place: place.clone() });
            }
        }
        // A value that cannot be taken is nearly always at an end or one step in: refuse it before the run starts.
        let probes =
            self.swept.iter().flat_map(|path| [1 % path.count, path.count - 1].map(|index| index * path.stride));
        probes.chain([0]).try_for_each(|point| self.point(point).map(drop))
    }

    /// The game and the set-up of a point below [`points`](Self::points).
    pub fn point(&self, point: u64) -> Result<(Roster, Setup)> {
        let teams = self.pair_at(point).map(|team| self.base.teams[team].clone()).into();
        let mut draft = Draft { roster: self.roster().clone(), teams, triggers_on: self.base.triggers_on.clone() };
        for path in &self.swept {
            path.knob.turn(&mut draft, path.value(point), path.target.scales).map_err(at(&path.place))?;
        }
        let Draft { mut roster, mut teams, triggers_on } = draft;
        for ((id, trigger), _) in self.triggers.iter().zip(triggers_on).filter(|(_, on)| *on) {
            roster.attach(*id, trigger.clone());
        }
        let teams = [0, 1].map(|team| std::mem::take(&mut teams[team].1));
        if let Some(member) = teams.iter().flatten().find(|it| it.health.unwrap_or(roster.model(it.model).health) <= 0)
        {
            let name = roster.name(member.model);
            return Err(Error::new(format!("{name} has no health")).help(format!("give it some, as in {name}:100")));
        }
        let time_limit = (self.scenario.time_limit * f64::from(TICKS_PER_SECOND)).round() as Ticks;
        Ok((roster, Setup { arena: self.arena, time_limit, ..Setup::new(teams) }))
    }

    /// Whether, in the fight of this number, the second team starts on the left and is spawned first.
    pub fn swapped(&self, fight: u64) -> bool {
        self.scenario.arena.sides == Sides::Alternate && fight % 2 == 1
    }

    /// How many points there are.
    pub fn points(&self) -> u64 {
        self.pairs.len() as u64 * self.grid
    }

    /// How many fights each point has.
    pub fn fights(&self) -> u64 {
        self.scenario.fights.unwrap_or(USUAL_FIGHTS)
    }

    /// The scenario, with its defaults filled in.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The game after the scenario's changes, without its sweeps and triggers.
    pub fn roster(&self) -> &Roster {
        &self.base.roster
    }

    /// Every team.
    pub fn lineups(&self) -> &[Lineup] {
        &self.lineups
    }

    /// The places in [`lineups`](Self::lineups) of a point's two teams.
    pub fn pair_at(&self, point: u64) -> [usize; 2] {
        self.pairs[if self.pairs.len() == 1 { 0 } else { (point / self.grid) as usize }]
    }

    /// A point's two teams.
    pub fn teams_at(&self, point: u64) -> [&Lineup; 2] {
        self.pair_at(point).map(|team| &self.lineups[team])
    }

    /// How many fighters a point has.
    pub fn fighters_at(&self, point: u64) -> usize {
        self.teams_at(point).iter().map(|team| team.members.len()).sum()
    }

    /// The most fighters that any point has.
    pub fn most_fighters(&self) -> usize {
        most_fighters(&self.lineups)
    }

    /// The worse coverage of a point's teams. Each figure of the point rests on both.
    pub fn coverage_at(&self, point: u64) -> Grade {
        let [a, b] = self.teams_at(point);
        a.coverage.max(b.coverage)
    }

    /// The paths that sweeps drive.
    pub fn swept(&self) -> &[SweptPath] {
        &self.swept
    }

    /// What every result of this plan must be read with.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}

fn check_sizes(scenario: &mut Scenario, lineups: &[Lineup]) -> Result<()> {
    let pairs = (lineups.len() * lineups.len().saturating_sub(1) / 2) as u64;
    let fighters = most_fighters(lineups);
    if pairs == 0 {
        Err(Error::new("at least two fighters are needed").help("`guardbreak check` lists a game's fighters"))
    } else if pairs > MAX_POINTS {
        Err(too_many_points(pairs))
    } else if fighters > MAX_FIGHTERS {
        Err(too_many(fighters as u64))
    } else if !FIGHTS.contains(scenario.fights.get_or_insert(USUAL_FIGHTS)) {
        Err(Error::new(format!("the number of fights must be from {} to {}", FIGHTS.start(), FIGHTS.end())))
    } else if !TIME_LIMITS.contains(&scenario.time_limit) {
        Err(Error::new(format!("the time limit must be from {} to {} seconds", TIME_LIMITS.start(), TIME_LIMITS.end())))
    } else {
        Ok(())
    }
}

fn most_fighters(lineups: &[Lineup]) -> usize {
    let mut sizes: Vec<_> = lineups.iter().map(|lineup| lineup.members.len()).collect();
    sizes.sort_unstable();
    sizes.iter().rev().take(2).sum()
}

fn too_many_points(points: u64) -> Error {
    Error::new(format!("{points} points are too many")).help(format!("a run holds {MAX_POINTS}; take wider steps"))
}

fn bystander(what: &str, place: &Option<Place>) -> Note {
    let message = format!("{what} changes nothing here, because its model is in none of these fights");
    Note { place: place.clone(), ..Note::new(Level::Warning, message) }
}
