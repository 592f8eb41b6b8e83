//! What the benchmarks and reports share.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod recorded;
pub mod rules;
