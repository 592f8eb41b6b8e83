//! A scenario checked against its game. Each point of it is made only when it is asked for.

use super::axes::too_many_points;
use super::knob::{Draft, Knob};
use super::swept;
use super::{
    Change, FIGHTS, Lineup, MAX_ENTRANTS, MAX_FIGHTERS, MAX_POINTS, MAX_TEAM, Order, Scenario, Scenery, Sides,
    SweptPath, TIME_LIMITS, Target, Team, Variant, at, moment,
};
use crate::kernels::Setup;
use crate::kernels::model::{self, ModelId};

use crate::roster::{Grade, Level, Loan, Note, Roster};
use crate::{Error, Place, Result};

/// The fights that a point has by default, by the most fighters that they are played with. Each takes seconds.
const USUAL_FIGHTS: [(usize, u64); 6] = [(16, 10_000), (64, 1_000), (256, 400), (1_000, 100), (4_000, 20), (20_000, 6)];

/// Each point that is tried before a run costs a reading for each path, so a very wide design has only some tried.
const MOST_PROBES: usize = 100;

/// How many fights a point of this many fighters has by default. The fewest is one from each side.
pub(crate) fn usual_fights(fighters: usize) -> u64 {
    USUAL_FIGHTS.iter().find(|(most, _)| fighters <= *most).map_or(2, |(_, fights)| *fights)
}

/// Every pair of a scenario's teams, at every combination of its sweeps and design. Each of these is a *point*.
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
    notes: Vec<Note>,
    /// If there are any, they are the points.
    variants: Vec<Variant>,
}

impl Plan {
    /// Reads the game and checks a scenario of two teams.
    pub fn new(scenario: &Scenario) -> Result<Self> {
        require_two_teams(scenario)?;
        Self::on(scenario.load()?, scenario)
    }

    /// As [`new`](Self::new), on a game that has been read already.
    pub(crate) fn of_two(roster: Roster, scenario: &Scenario) -> Result<Self> {
        require_two_teams(scenario)?;
        Self::on(roster, scenario)
    }

    /// A plan whose points are these variants of this one's only point.
    pub(crate) fn of_variants(&self, variants: Vec<Variant>) -> Self {
        Self { grid: variants.len() as u64, variants, ..self.clone() }
    }

    /// Checks a scenario of two or more teams against a game that has been read already.
    pub fn on(roster: Roster, scenario: &Scenario) -> Result<Self> {
        check_teams(&scenario.teams)?;
        let mut scenario = scenario.clone();
        let lineups = scenario.teams.iter_mut().map(|team| Lineup::new(team, &roster));
        let mut lineups = lineups.collect::<Result<Vec<_>>>()?;
        check_sizes(&mut scenario, &lineups)?;
        Lineup::name_apart(&mut lineups, &scenario.teams);

        let find = |target: &Target, place| Knob::find(&target.path, &scenario, &roster, &lineups).map_err(at(place));
        let changes = scenario.changes.iter().map(|Change { target, value, place }| {
            SweptPath::listed(target, find(target, place)?, [Some(value.clone())], place, &roster)
        });
        let changes = changes.collect::<Result<Vec<_>>>()?;
        let (swept, grid) = swept::grid(&scenario, find, &roster)?;

        // What is lent at any point is part of the cast, so that its own parameters and notes count.
        let loans = changes.iter().chain(&swept).map(|path| path.loans(&roster)).collect::<Result<Vec<_>>>()?.concat();
        lineups.iter_mut().for_each(|lineup| lineup.borrow(&loans, &roster));
        let mut fighters: Vec<_> = lineups.iter().flat_map(|lineup| lineup.models.iter().copied()).collect();
        let present = roster.cast(&fighters);
        let taken = || loans.iter().filter(|loan| loan.borrowers.iter().any(|id| present.contains(id)));
        fighters.extend(taken().filter(|loan| loan.harms).map(|loan| loan.lender));
        let cast = roster.cast(&[fighters.clone(), taken().map(|loan| loan.lender).collect()].concat());
        let triggers = scenario.triggers.iter().map(|it| it.compile(&roster, &cast).map_err(at(&it.place)));
        let triggers = triggers.collect::<Result<Vec<_>>>()?;
        let teams = lineups.iter().map(|lineup| lineup.members.clone()).enumerate().collect();
        let mut plan = Self {
            pairs: (0..lineups.len()).flat_map(|a| (a + 1..lineups.len()).map(move |b| [a, b])).collect(),
            base: Draft { roster, teams, triggers_on: vec![true; triggers.len()] },
            swept: Vec::new(),
            grid,
            notes: Vec::new(),
            variants: Vec::new(),
            scenario,
            lineups,
            triggers,
        };
        if plan.points() > MAX_POINTS {
            return Err(at(&swept.last().and_then(|path| path.place.clone()))(too_many_points(plan.points())));
        }
        plan.settle_arena()?;
        for change in changes {
            plan.narrow(change, &cast, &loans)?.turn(&mut plan.base, 0)?;
        }
        plan.swept = swept.into_iter().map(|path| plan.narrow(path, &cast, &loans)).collect::<Result<_>>()?;
        let probes = [0].into_iter().chain(plan.swept.iter().flat_map(SweptPath::probes));
        probes.take(MOST_PROBES).try_for_each(|point| plan.point(point).map(drop))?;
        for ((id, _), trigger) in plan.triggers.iter().zip(&plan.scenario.triggers) {
            if !cast.contains(id) {
                plan.notes.push(bystander(&format!("the trigger of {}", trigger.model), &trigger.place));
            }
        }
        plan.notes.extend(plan.base.roster.notes_for(&fighters));
        Ok(plan)
    }

    /// Checks the arena, and writes into the scenario whatever is the same at every point.
    fn settle_arena(&mut self) -> Result<()> {
        let (mut arena, [_, largest]) = (self.scenario.arena, extreme_pairs(&self.lineups));
        arena.settle(self.roster(), largest)?;
        if self.pairs.len() > 1 && arena.grows_for(largest) {
            arena = super::Arena { spacing: arena.spacing, ..self.scenario.arena };
        }
        self.scenario.arena = super::Arena { order: self.order(), ..arena };
        Ok(())
    }

    /// Narrows a path to the `cast`, and says so if that leaves it nothing to change.
    fn narrow(&mut self, mut path: SweptPath, cast: &[ModelId], loans: &[Loan]) -> Result<SweptPath> {
        path.knob = path.knob.within(cast);
        let Knob::Game(parameter) = &path.knob else { return Ok(path) };
        let armed = |id: &ModelId| loans.iter().any(|loan| loan.harms && loan.borrowers.contains(id));
        if self.roster().get(parameter).is_empty() {
            self.notes.push(bystander(&format!("`{}`", path.target.path), &path.place));
        } else if self.roster().awaits_a_projectile(parameter) && !parameter.models().iter().any(armed) {
            let error = Error::new(format!("`{}` needs a move that fires a projectile", path.target.path));
            return Err(at(&path.place)(
                error.help("set the move's `projectile` too, or name the thing that it throws"),
            ));
        }
        Ok(path)
    }

    /// The game and the set-up of a point below [`points`](Self::points).
    pub fn point(&self, point: u64) -> Result<(Roster, Setup)> {
        match self.variants.get(point as usize) {
            Some(Variant(roster, setup)) => Ok((roster.clone(), setup.clone())),
            None => self.stage(self.draft(point)?, point),
        }
    }

    /// All that paths can change, as a point has it.
    pub(super) fn draft(&self, point: u64) -> Result<Draft> {
        let teams = self.pair_at(point).map(|team| self.base.teams[team].clone()).into();
        let mut draft = Draft { roster: self.roster().clone(), teams, triggers_on: self.base.triggers_on.clone() };
        self.swept.iter().try_for_each(|path| path.turn(&mut draft, point))?;
        Ok(draft)
    }

    pub(super) fn stage(&self, draft: Draft, point: u64) -> Result<(Roster, Setup)> {
        let Draft { mut roster, mut teams, triggers_on } = draft;
        for ((id, trigger), _) in self.triggers.iter().zip(triggers_on).filter(|(_, on)| *on) {
            roster.attach(*id, trigger.clone());
        }
        let teams = [0, 1].map(|team| std::mem::take(&mut teams[team].1));
        if let Some(member) = teams.iter().flatten().find(|it| it.health.unwrap_or(roster.model(it.model).health) <= 0)
        {
            let name = roster.name(member.model);
            let help = format!("give it some, as in {name}:100; `guardbreak check` says how its files were read");
            return Err(Error::new(format!("{name} has no health")).help(help));
        }
        let scenery = self.scenario.scenery.iter().map(Scenery::settle).collect();
        let arena = { self.scenario.arena }.settle(self.roster(), teams.each_ref().map(Vec::len))?;
        let (order, time_limit) = (self.order_at(point).into(), moment(self.scenario.time_limit)?);
        Ok((roster, Setup { teams, arena, order, scenery, time_limit }))
    }

    /// The order in which a point's fighters act.
    pub fn order_at(&self, point: u64) -> Order {
        self.scenario.arena.order_for(self.fighters_at(point))
    }

    /// The order of every point, unless they differ.
    pub fn order(&self) -> Option<Order> {
        let [least, most] = extreme_pairs(&self.lineups).map(|[a, b]| self.scenario.arena.order_for(a + b));
        (least == most).then_some(least)
    }

    /// Whether, in the fight of this number, the second team starts on the left and is spawned first.
    pub fn swapped(&self, fight: u64) -> bool {
        self.scenario.arena.sides == Sides::Alternate && fight % 2 == 1
    }

    /// The seed of a point's fights.
    pub fn seed_at(&self, point: u64) -> u64 {
        self.scenario.seed_at(point)
    }

    /// How many points there are.
    pub fn points(&self) -> u64 {
        self.pairs.len() as u64 * self.grid
    }

    /// How many fights each point has.
    pub fn fights(&self) -> u64 {
        self.scenario.fights.unwrap_or_else(|| usual_fights(self.most_fighters()))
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

    /// The paths that the sweeps and the design drive.
    pub fn swept(&self) -> &[SweptPath] {
        &self.swept
    }

    /// What every result of this plan must be read with.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}

fn require_two_teams(scenario: &Scenario) -> Result<()> {
    if scenario.teams.len() == 2 {
        return Ok(());
    }
    let place = scenario.teams.last().and_then(|team| team.members.first()?.place.clone());
    let error = Error::new(format!("a run needs two teams, and this one has {}", scenario.teams.len()));
    Err(at(&place)(error.help("name two teams, with --team or in [[team]] tables; `matrix` plays many")))
}

/// Comes before any team is drawn up, which takes memory for each fighter.
fn check_teams(teams: &[Team]) -> Result<()> {
    let pairs = (teams.len() * teams.len().saturating_sub(1) / 2) as u64;
    // A team that is too large by itself gets its own refusal.
    let fighters: u64 = teams.iter().map(|team| team.size().min(MAX_TEAM as u64)).sum();
    if pairs > MAX_POINTS {
        Err(too_many_points(pairs))
    } else if fighters > MAX_ENTRANTS {
        Err(Error::new(format!("{fighters} fighters are too many")).help(format!("all teams hold {MAX_ENTRANTS}")))
    } else {
        Ok(())
    }
}

fn check_sizes(scenario: &mut Scenario, lineups: &[Lineup]) -> Result<()> {
    let fighters = most_fighters(lineups);
    if lineups.len() < 2 {
        Err(Error::new("at least two fighters are needed").help("`guardbreak check` lists a game's fighters"))
    } else if fighters > MAX_FIGHTERS && scenario.arena.order == Some(Order::Spawn) {
        Err(Error::new(format!("{fighters} fighters are too many for spawn order"))
            .help(format!("it holds {MAX_FIGHTERS}, both teams together; give --order simultaneous")))
    } else if !FIGHTS.contains(scenario.fights.get_or_insert(usual_fights(fighters))) {
        Err(Error::new(format!("the number of fights must be from {} to {}", FIGHTS.start(), FIGHTS.end())))
    } else if !TIME_LIMITS.contains(&scenario.time_limit) {
        Err(Error::new(format!("the time limit must be from {} to {} seconds", TIME_LIMITS.start(), TIME_LIMITS.end())))
    } else {
        Ok(())
    }
}

fn most_fighters(lineups: &[Lineup]) -> usize {
    extreme_pairs(lineups)[1].iter().sum()
}

/// The sizes of the two smallest teams, and of the two largest.
fn extreme_pairs(lineups: &[Lineup]) -> [[usize; 2]; 2] {
    let mut sizes: Vec<_> = lineups.iter().map(|lineup| lineup.members.len()).collect();
    sizes.sort_unstable();
    [sizes.first_chunk(), sizes.last_chunk()].map(|pair| pair.copied().unwrap_or_default())
}

fn bystander(what: &str, place: &Option<Place>) -> Note {
    let message = format!("{what} changes nothing here, because its model is in none of these fights");
    Note { place: place.clone(), ..Note::new(Level::Warning, message) }
}
