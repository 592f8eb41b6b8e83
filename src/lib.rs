//! A combat balance simulator that plays millions of fights from a game's own files.
#![forbid(unsafe_code)]

pub mod cli;
pub mod error;
pub mod import;
pub mod output;
pub mod patch;
pub mod report;
pub mod roster;
pub mod scenario;
pub mod sim;
pub mod study;
pub mod world;

pub use error::{Error, Place, Result, nearest, printable};
pub use guardbreak_kernels as kernels;
pub use report::report;
pub use scenario::Scenario;
pub use study::compare;
pub use study::sensitivity;
pub use study::tune;
pub use study::{Answer, merge, open};
pub use study::{ExploitQuery, exploits};
pub use study::{Options, bench, check, export, flights, hit, hit_table, init, matrix, moves, run, trace};
pub use study::{levels, trace_wave};
pub use world::World;
