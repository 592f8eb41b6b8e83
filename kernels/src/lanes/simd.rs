//! Picks the vector width at run time.

#[cfg(target_arch = "x86_64")]
use fearless_simd::Level;

use super::{Lanes, One, Portable};

/// Evaluates vector code in a function of its own, which keeps rare code out of the way of common code.
macro_rules! apart {
    ($lanes:expr, $work:expr) => {
        $lanes.apart(
            #[inline(always)]
            move || $work,
        )
    };
}

pub(crate) use apart;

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
        const LACKING: &str = "the CPU has the level that was asked for";
        match self {
            Self::Scalar => run(One, kernel),
            Self::Portable => run(Portable, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => run(Level::new().as_avx2().expect(LACKING), kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => run(Level::new().as_avx512().expect(LACKING), kernel),
            #[cfg(not(target_arch = "x86_64"))]
            _ => panic!("{LACKING}"),
        }
    }
}

fn run<L: Lanes, K: Kernel>(lanes: L, kernel: K) -> K::Output {
    apart!(lanes, kernel.run(lanes))
}
