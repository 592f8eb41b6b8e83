//! A combat balance simulator that plays millions of fights from a game's own files.
#![forbid(unsafe_code)]

pub use guardbreak_kernels as kernels;
