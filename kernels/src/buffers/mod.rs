//! The state of a block of fights. A lane is a fight, and a slot is a place in its spawn order.
//!
//! State is split by how it is read. A yes or no is one bit a lane ([`Mark`]), so a test of the whole block is one
//! instruction. Numbers that the vector passes read are [`Column`]s. What only a rare event reads sits together, by
//! entity, in [`State`]. All of it is in cells, because a rule reads one entity while it changes another.

mod block;
mod column;
mod log;
mod marks;
mod missiles;
mod roll_call;
mod shelves;
mod slot;
mod state;

pub(crate) use block::{Block, Bout, Detail, Event};
pub use column::LANES;
pub(crate) use column::{At, Column, LaneSet, lanes_in, sparse_vectors, vectors};
pub(crate) use marks::Mark;
pub(crate) use missiles::triple;
pub(crate) use roll_call::{Places, RollCall};
pub(crate) use slot::{Aim, Slot};
pub(crate) use state::{Action, Driver, Ref, State};
