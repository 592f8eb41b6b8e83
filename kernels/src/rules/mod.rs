//! The arithmetic of combat, as pure functions over lanes. They hold no state and know nothing of what a lane is.

pub mod block;
pub mod blow;
pub mod damage;
pub mod draw;
pub mod flash;
pub mod flight;
pub mod overlap;
pub mod reaction;
pub mod recovery;
pub mod walk;
