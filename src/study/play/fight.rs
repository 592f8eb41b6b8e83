//! Single fights, for whatever steps them by hand.

use crate::kernels::{Compiler, Fight, Matchup, Setup};
use crate::roster::Roster;
use crate::scenario::Plan;
use crate::{Error, Result};

impl Plan {
    /// Fails unless it has this point.
    pub(crate) fn require_point(&self, point: u64) -> Result<()> {
        let help = format!("the last is {}", self.points() - 1);
        if point < self.points() { Ok(()) } else { Err(Error::new(format!("there is no point {point}")).help(help)) }
    }

    /// A point's game and set-up, and those as the kernels take them.
    pub(crate) fn compiled(&self, point: u64) -> Result<(Roster, Setup, Matchup)> {
        self.require_point(point)?;
        let (roster, setup) = self.point(point)?;
        let matchup = Compiler::default().compile(roster.rules(), &setup);
        Ok((roster, setup, matchup))
    }

    /// The fight of this number, as a run plays it. `matchup` is the point's.
    pub(crate) fn fight<'m>(&self, matchup: &'m Matchup, point: u64, number: u64) -> Fight<'m> {
        Fight { swapped: self.swapped(number), ..scripted(matchup, self.seed_at(point), number) }
    }
}

/// A fight of a scene, whose actors keep their sides.
pub(crate) fn scripted(matchup: &Matchup, seed: u64, number: u64) -> Fight<'_> {
    Fight { matchup, seed, number, swapped: false, ticket: 0 }
}
