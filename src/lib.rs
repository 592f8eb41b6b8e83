//! A combat balance simulator that plays millions of fights from a game's own files.
#![forbid(unsafe_code)]

pub mod error;
pub mod import;
pub mod roster;

pub use error::{Error, Place, Result, nearest, printable};
pub use guardbreak_kernels as kernels;
