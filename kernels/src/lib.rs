//! The combat rules of guardbreak, stepped over SIMD lanes. No files, names, threads or Arrow.
#![allow(dead_code)]

pub mod model;
mod referee;
mod setup;

pub use referee::{BlowEvent, BlowResult, Ending, Fight, Flash, MemberId, Move, MoveId, Outcome, Referee, Tally};
pub use setup::{Arena, Control, Member, Setup, Skill, Style};

/// The most entities that one fight may hold at once.
pub const MAX_ENTITIES: usize = 1024;

/// An instruction set to play with. Each gives the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// One lane.
    Scalar,
    /// SSE2 or NEON.
    Portable,
    /// Eight lanes.
    Avx2,
    /// Sixteen lanes.
    Avx512,
}

impl Simd {
    /// The levels that this CPU has, slowest first.
    pub fn available() -> Vec<Self> {
        unimplemented!()
    }
    /// The fastest level that this CPU has.
    pub fn best() -> Self {
        unimplemented!()
    }
}

/// Compiles match-ups, working out each distinct model's tables once.
#[derive(Default)]
pub struct Compiler {}

impl Compiler {
    /// Compiles a set-up. Panics if a team is empty or a [`model::ModelId`] is out of range.
    pub fn compile(&mut self, _rules: &model::Rules, _setup: &Setup) -> Matchup {
        unimplemented!()
    }
}

/// A set-up compiled to tables. It is `Send` and `Sync`.
pub struct Matchup {}

impl Matchup {
    /// Every move of every member, by [`MoveId`].
    pub fn moves(&self) -> &[Move] {
        unimplemented!()
    }
}

/// Plays fights on this thread, 64 at a time, until the referee has none left. Panics if the CPU lacks `simd`.
pub fn play<'t>(_simd: Simd, _referee: &mut dyn Referee<'t>) {
    unimplemented!()
}
