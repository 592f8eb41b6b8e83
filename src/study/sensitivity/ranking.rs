//! Numbers in the order of their effect.

use super::NumberKind;
use crate::Place;
use crate::study::Difference;

/// Numbers in the order of their effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// The measure as the game stands, if any fight counted.
    pub base: Option<f64>,
    /// The share of fights that nobody won as the game stands.
    pub undecided: f64,
    /// The fights of each side of a leader.
    pub fights: u64,
    /// First those that can be nudged and then those that [jump](NumberKind::jumps), each in the order of rank.
    pub numbers: Vec<Influence>,
}

/// What moving one number does.
#[derive(Clone, Debug, PartialEq)]
pub struct Influence {
    /// The number.
    pub path: String,
    /// How it was moved.
    pub kind: NumberKind,
    /// Each different value that its lines give, least first: moved down, as it stands, and moved up.
    pub values: [Vec<f64>; 3],
    /// The moves down and up as `--set` takes them. Where there is none, the game as it stands takes that side.
    pub changes: [Option<String>; 2],
    /// Its first line. Unset, it is a default or was set by a flag.
    pub place: Option<Place>,
    /// What the fights show.
    pub evidence: Evidence,
    /// It was measured in full, on fights that had no say in its choice.
    pub leader: bool,
    /// Another number whose two moves gave the very same fights in the screen, and which stood for both after it.
    pub same_as: Option<String>,
    /// The fights of each side behind its figures.
    pub fights: u64,
    /// How many of them went differently in any way.
    pub changed: u64,
    /// From the move down to the move up. These intervals hold for all numbers at once, 95% of the time.
    pub effect: Option<Difference>,
    /// From the game as it stands to each of the two. Each holds for all numbers at once.
    pub sides: [Option<Difference>; 2],
}

/// What the fights show of a number. The strongest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// The interval of its effect leaves out zero.
    Clear,
    /// Both moves clearly push the same way, or one leaves no fight decided.
    Uneven,
    /// It changes fights, but the measure by too little to show.
    TooSmall,
    /// No fight that was played went differently.
    Unseen,
    /// Moving it changes nothing that a fight is played with, so it has exactly no effect.
    Inert,
    /// It has no value to move, or the game takes no other.
    Untried,
}

impl Evidence {
    /// Its word in tables.
    pub fn name(self) -> &'static str {
        ["clear", "uneven", "too small", "unseen", "inert", "untried"][self as usize]
    }
}

impl Influence {
    /// Its value moved down (0), as it stands (1) or moved up (2). Several lines give a range.
    pub fn value_text(&self, which: usize) -> String {
        match self.values[which][..] {
            [] => "unset".to_owned(),
            [only] => only.to_string(),
            [least, .., most] => format!("{least}..{most}"),
        }
    }
}

impl Ranking {
    /// The numbers that this one stood for.
    pub fn twins<'r>(&'r self, number: &'r Influence) -> impl Iterator<Item = &'r Influence> {
        self.numbers.iter().filter(|other| other.same_as.as_ref() == Some(&number.path))
    }
}
