//! One small trait over the vector libraries and the one-lane build, so that no rule names a library.
//!
//! Every operation gives the same bits at every width. Integers wrap. Floats round after each operation, with no
//! fused multiply-add. [`Float::trunc`], [`Float::min`] and [`Float::max`] say what they do with NaN.

mod adapters;
mod record;
mod simd;
mod values;

pub use adapters::{One, Portable};
pub use record::Record;
pub(crate) use record::record;
pub(crate) use simd::apart;
pub use simd::{Kernel, Simd};
pub use values::{Float, Int, Mask};

/// The most lanes that a vector has.
pub const MAX_WIDTH: usize = 16;

/// A vector width. A value proves that the CPU has the instructions. Rules use [`Int`], [`Float`] and [`Mask`],
/// which wrap the raw operations here.
#[expect(missing_docs, reason = "the wrappers document each operation")]
pub trait Lanes: Copy + Send + Sync {
    const WIDTH: usize;
    type I: Copy;
    type F: Copy;
    type M: Copy;

    fn splat_int(self, value: i32) -> Self::I;
    fn splat_float(self, value: f32) -> Self::F;
    fn load(self, values: &[i32]) -> Self::I;
    fn store(vector: Self::I, values: &mut [i32]);
    fn mask_of_bits(self, bits: u64) -> Self::M;
    fn bits_of_mask(mask: Self::M) -> u64;

    fn add(a: Self::I, b: Self::I) -> Self::I;
    fn sub(a: Self::I, b: Self::I) -> Self::I;
    fn mul(a: Self::I, b: Self::I) -> Self::I;
    fn and(a: Self::I, b: Self::I) -> Self::I;
    fn or(a: Self::I, b: Self::I) -> Self::I;
    fn xor(a: Self::I, b: Self::I) -> Self::I;
    fn min(a: Self::I, b: Self::I) -> Self::I;
    fn max(a: Self::I, b: Self::I) -> Self::I;
    fn least(a: Self::I) -> i32;
    fn shl(a: Self::I, by: u32) -> Self::I;
    fn shr(a: Self::I, by: u32) -> Self::I;
    fn shr_unsigned(a: Self::I, by: u32) -> Self::I;
    fn eq(a: Self::I, b: Self::I) -> Self::M;
    fn lt(a: Self::I, b: Self::I) -> Self::M;
    fn select(mask: Self::M, a: Self::I, b: Self::I) -> Self::I;

    fn add_float(a: Self::F, b: Self::F) -> Self::F;
    fn sub_float(a: Self::F, b: Self::F) -> Self::F;
    fn mul_float(a: Self::F, b: Self::F) -> Self::F;
    fn div_float(a: Self::F, b: Self::F) -> Self::F;
    fn sqrt(a: Self::F) -> Self::F;
    fn min_float(a: Self::F, b: Self::F) -> Self::F;
    fn max_float(a: Self::F, b: Self::F) -> Self::F;
    fn eq_float(a: Self::F, b: Self::F) -> Self::M;
    fn lt_float(a: Self::F, b: Self::F) -> Self::M;
    fn select_float(mask: Self::M, a: Self::F, b: Self::F) -> Self::F;

    fn to_float(a: Self::I) -> Self::F;
    fn trunc(a: Self::F) -> Self::I;
    fn to_bits(a: Self::F) -> Self::I;
    fn from_bits(a: Self::I) -> Self::F;

    fn and_mask(a: Self::M, b: Self::M) -> Self::M;
    fn or_mask(a: Self::M, b: Self::M) -> Self::M;
    fn xor_mask(a: Self::M, b: Self::M) -> Self::M;
    fn not_mask(a: Self::M) -> Self::M;

    /// Runs `work` as a function of its own, built for this width. `work` must be `#[inline(always)]`.
    #[inline(never)]
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// The same whole number in every lane.
    #[inline(always)]
    fn int(self, value: i32) -> Int<Self> {
        Int { lanes: self, raw: self.splat_int(value) }
    }

    /// The same float in every lane.
    #[inline(always)]
    fn float(self, value: f32) -> Float<Self> {
        Float { lanes: self, raw: self.splat_float(value) }
    }

    /// A mask from the low bits of `bits`.
    #[inline(always)]
    fn mask(self, bits: u64) -> Mask<Self> {
        Mask { lanes: self, raw: self.mask_of_bits(bits) }
    }
}
