//! Who fights, how often, and with what changes.

use clap::Args;

use super::count;
use crate::scenario::{Change, Formation, Order, Scenario, Sides, Sweep, Team};

#[derive(Args, Clone)]
pub(in crate::cli) struct Contest {
    /// Give it twice. Members joined by +, each [COUNT*]NAME[:HEALTH][@ai|masher|casual|expert]
    #[arg(long = "team", value_name = "SPEC")]
    pub teams: Vec<Team>,
    /// Tries 1,3,7 or LOW..HIGH:STEP. Several sweeps make a grid; PATH*= scales; A,B= drives both
    #[arg(long = "sweep", value_name = "PATH=VALUES")]
    sweeps: Vec<Sweep>,
}

impl Contest {
    pub fn overlay(self, scenario: &mut Scenario, fights: Fights) {
        Self::field(self.teams, scenario);
        fights.overlay(scenario, self.sweeps);
    }

    /// Teams that are given take the place of the scenario's, and so of its question.
    pub fn field(teams: Vec<Team>, scenario: &mut Scenario) {
        if !teams.is_empty() {
            (scenario.teams, scenario.question) = (teams, None);
        }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Fights")]
pub(in crate::cli) struct Fights {
    /// Fights for each point or pair [default: 10000, or in a matrix 1000; fewer for large teams or many]
    #[arg(long, value_name = "N", value_parser = count)]
    fights: Option<u64>,
    #[command(flatten)]
    draws: Draws,
    /// Whether the teams swap places and spawn order in odd fights [default: alternate]
    #[arg(long, value_name = "alternate|fixed")]
    sides: Option<Sides>,
    /// How fighters act within a tick [default: spawn up to 64 fighters in a fight, and simultaneous above]
    #[arg(long, value_name = "spawn|simultaneous")]
    order: Option<Order>,
    /// How the teams are drawn up: line, block, column or a number of ranks [default: line, above 64 fighters]
    #[arg(long, value_name = "SHAPE")]
    formation: Option<Formation>,
    /// The distance between neighbours and between ranks [default: the game's, or 16]
    #[arg(long, value_name = "PIXELS")]
    spacing: Option<i32>,
}

impl Fights {
    pub fn overlay(self, scenario: &mut Scenario, sweeps: Vec<Sweep>) {
        self.draws.overlay(scenario, sweeps);
        scenario.precision = scenario.precision.filter(|_| self.fights.is_none());
        scenario.fights = self.fights.or(scenario.fights);
        scenario.arena.sides = self.sides.unwrap_or(scenario.arena.sides);
        scenario.arena.order = self.order.or(scenario.arena.order);
        scenario.arena.formation = self.formation.or(scenario.arena.formation);
        scenario.arena.spacing = self.spacing.or(scenario.arena.spacing);
    }
}

#[derive(Args, Clone)]
pub(in crate::cli) struct Changes {
    /// Changes a number, as in Ralf.attack1.damage=12; PATH*=1.1 scales it
    #[arg(long = "set", value_name = "PATH=VALUE")]
    pub changes: Vec<Change>,
}

// What decides a fight, besides its game and its teams.
#[derive(Args, Clone)]
pub(in crate::cli) struct Draws {
    #[command(flatten)]
    set: Changes,
    /// Decides every random draw [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Game time after which a fight is a time-out [default: 180]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
}

impl Draws {
    pub fn overlay(self, scenario: &mut Scenario, sweeps: Vec<Sweep>) {
        scenario.overlay(self.set.changes, sweeps);
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        scenario.time_limit = self.time_limit.unwrap_or(scenario.time_limit);
    }
}
