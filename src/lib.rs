//! A combat balance simulator that plays millions of fights from a game's own files.
//!
//! A [`Scenario`] names a game, two teams and what to change. Each command of the program is a function of the same
//! name, such as [`run`], [`matrix`] or [`tune`], which takes one and gives its figures with Arrow tables of them.
//!
//! ```
//! use guardbreak::study::win_share;
//! use guardbreak::{Options, Scenario};
//!
//! let scenario = Scenario {
//!     teams: vec!["Wren@expert".parse()?, "2*Cutpurse".parse()?],
//!     sweeps: vec!["Cutpurse.health=20,200".parse()?],
//!     fights: Some(200),
//!     ..Scenario::example("tollgate")?
//! };
//! let results = guardbreak::run(&scenario, &Options::default())?;
//! let [frail, tough] = [0, 1].map(|point| win_share(&results.totals[point], 0).unwrap());
//! assert!(frail.low > tough.high);
//! println!("{}", results.answer().findings[0]);
//! # Ok::<(), guardbreak::Error>(())
//! ```
//!
//! Data flows one way: [`import`] reads files into a [`roster`], a [`scenario`] is checked against it, [`sim`] plays
//! that on the [`kernels`], a [`study`] draws conclusions, and [`output`] and [`report`](mod@report) store and show
//! them. [`World`] steps fights by hand. The manual's page `docs/rust.md` and the programs in `examples/` show more.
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
mod words;
pub mod world;

pub use error::{Error, Place, Result, nearest, printable};
pub use guardbreak_kernels as kernels;
pub use report::report;
pub use scenario::Scenario;
pub use study::{
    Answer, ExploitQuery, Options, bench, check, compare, exploits, export, flights, hit, hit_table, init, levels,
    matrix, merge, moves, open, run, sensitivity, trace, trace_wave, tune,
};
pub use world::World;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
