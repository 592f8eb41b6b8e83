//! The flags that several commands share.

mod design;
mod fights;
mod game;
mod output;

pub(super) use design::Designs;
pub(super) use fights::{Changes, Contest, Draws, Fights};
pub(super) use game::{Asked, Game, WholeGame};
pub(super) use output::{Format, Output, Recorded};

/// Takes `100_000`, as a scenario file does.
pub(super) fn count(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.replace('_', "").parse()
}
