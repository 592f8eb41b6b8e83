//! Picks the vector width at run time.

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Level, Simd as _};

use super::{Lanes, One, Portable};

/// An instruction set to play with. Each gives the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// One lane.
    Scalar,
    /// Four lanes, on SSE2 or NEON.
    Portable,
    /// Eight lanes.
    Avx2,
    /// Sixteen lanes.
    Avx512,
}

/// Work that is written once and built for every width.
pub trait Kernel {
    /// What it gives back.
    type Output;

    /// Does the work. It and all that it calls on vectors must be `#[inline(always)]`, or they are built without the
    /// width's instructions and run many times slower.
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

impl Simd {
    /// The levels that this CPU has, slowest first.
    pub fn available() -> Vec<Self> {
        [Self::Scalar, Self::Portable, Self::Avx2, Self::Avx512]
            .into_iter()
            .filter(|simd| simd.is_available())
            .collect()
    }

    /// The fastest level that this CPU has.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Scalar)
    }

    fn is_available(self) -> bool {
        match self {
            Self::Scalar | Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().is_some(),
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        }
    }

    /// Runs a kernel at this width. Panics if the CPU lacks it.
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        macro_rules! with {
            ($token:ident) => {{
                let token = Level::new().$token().expect("the CPU has the level that was asked for");
                token.vectorize(
                    #[inline(always)]
                    || kernel.run(token),
                )
            }};
        }
        match self {
            Self::Scalar => kernel.run(One),
            Self::Portable => kernel.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => with!(as_avx2),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => with!(as_avx512),
            #[cfg(not(target_arch = "x86_64"))]
            _ => panic!("the CPU lacks {self:?}"),
        }
    }
}
