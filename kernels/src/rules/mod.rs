//! The arithmetic of combat, as pure functions over lanes. They hold no state and know nothing of what a lane is.

pub mod blast;
pub mod block;
pub mod blow;
pub mod damage;
pub mod draw;
pub mod fade;
pub mod flash;
pub mod flight;
pub mod missile;
pub mod nerves;
pub mod overlap;
pub mod reaction;
pub mod recovery;
pub mod sparks;
pub mod walk;
