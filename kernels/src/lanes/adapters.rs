//! [`Lanes`] for one lane, for `wide` and for `fearless_simd`.

use bytemuck::cast;

use super::Lanes;

/// Writes the operations from their bodies alone; the trait has the signatures.
macro_rules! operations {
    ($($name:ident($($arg:ident: $type:ty),*) -> $out:ident = $body:expr;)*) => {
        $(#[inline(always)] fn $name($($arg: $type),*) -> Self::$out { $body })*
    };
}

/// What every adapter spells alike.
macro_rules! shared_operators {
    () => {
        operations! {
            and(a: Self::I, b: Self::I) -> I = a & b;
            or(a: Self::I, b: Self::I) -> I = a | b;
            xor(a: Self::I, b: Self::I) -> I = a ^ b;
            shl(a: Self::I, by: u32) -> I = a << by;
            shr(a: Self::I, by: u32) -> I = a >> by;
            add_float(a: Self::F, b: Self::F) -> F = a + b;
            sub_float(a: Self::F, b: Self::F) -> F = a - b;
            mul_float(a: Self::F, b: Self::F) -> F = a * b;
            div_float(a: Self::F, b: Self::F) -> F = a / b;
            sqrt(a: Self::F) -> F = a.sqrt();
            and_mask(a: Self::M, b: Self::M) -> M = a & b;
            or_mask(a: Self::M, b: Self::M) -> M = a | b;
            xor_mask(a: Self::M, b: Self::M) -> M = a ^ b;
            not_mask(a: Self::M) -> M = !a;
        }
    };
}

/// What both vector libraries spell alike.
macro_rules! vector_operators {
    () => {
        shared_operators!();
        operations! {
            add(a: Self::I, b: Self::I) -> I = a + b;
            sub(a: Self::I, b: Self::I) -> I = a - b;
            mul(a: Self::I, b: Self::I) -> I = a * b;
            min(a: Self::I, b: Self::I) -> I = a.min(b);
            max(a: Self::I, b: Self::I) -> I = a.max(b);
            eq(a: Self::I, b: Self::I) -> M = a.simd_eq(b);
            lt(a: Self::I, b: Self::I) -> M = a.simd_lt(b);
            select(mask: Self::M, a: Self::I, b: Self::I) -> I = mask.select(a, b);
        }
        #[inline(always)]
        fn least(a: Self::I) -> i32 {
            a.reduce_min()
        }
    };
}

/// The least float that does not fit an `i32`.
const TOO_LARGE: f32 = 2_147_483_648.0;

/// The one-lane build: the reference for every width, and what a rare event runs on.
#[derive(Clone, Copy, Debug)]
pub struct One;

impl Lanes for One {
    const WIDTH: usize = 1;
    type I = i32;
    type F = f32;
    type M = bool;

    shared_operators!();
    operations! {
        add(a: i32, b: i32) -> I = a.wrapping_add(b);
        sub(a: i32, b: i32) -> I = a.wrapping_sub(b);
        mul(a: i32, b: i32) -> I = a.wrapping_mul(b);
        min(a: i32, b: i32) -> I = a.min(b);
        max(a: i32, b: i32) -> I = a.max(b);
        shr_unsigned(a: i32, by: u32) -> I = (a as u32 >> by) as i32;
        eq(a: i32, b: i32) -> M = a == b;
        lt(a: i32, b: i32) -> M = a < b;
        select(mask: bool, a: i32, b: i32) -> I = std::hint::select_unpredictable(mask, a, b);
        min_float(a: Self::F, b: Self::F) -> F = Self::select_float(Self::lt_float(a, b), a, b);
        max_float(a: Self::F, b: Self::F) -> F = Self::select_float(Self::lt_float(b, a), a, b);
        eq_float(a: f32, b: f32) -> M = a == b;
        lt_float(a: f32, b: f32) -> M = a < b;
        select_float(mask: bool, a: f32, b: f32) -> F = if mask { a } else { b };
        to_float(a: i32) -> F = a as f32;
        trunc(a: f32) -> I = Portable::trunc(wide::f32x4::splat(a)).as_array()[0];
        to_bits(a: f32) -> I = cast(a);
        from_bits(a: i32) -> F = cast(a);
    }

    #[inline(always)]
    fn least(a: i32) -> i32 {
        a
    }
    #[inline(always)]
    fn splat_int(self, value: i32) -> i32 {
        value
    }
    #[inline(always)]
    fn splat_float(self, value: f32) -> f32 {
        value
    }
    #[inline(always)]
    fn load(self, values: &[i32]) -> i32 {
        values[0]
    }
    #[inline(always)]
    fn store(vector: i32, values: &mut [i32]) {
        values[0] = vector;
    }
    #[inline(always)]
    fn mask_of_bits(self, bits: u64) -> bool {
        bits & 1 != 0
    }
    #[inline(always)]
    fn bits_of_mask(mask: bool) -> u64 {
        mask.into()
    }
}

/// Four lanes on the instructions that every CPU of the target has: SSE2 or NEON.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Lanes for Portable {
    const WIDTH: usize = 4;
    type I = wide::i32x4;
    type F = wide::f32x4;
    type M = wide::i32x4;

    vector_operators!();
    operations! {
        shr_unsigned(a: Self::I, by: u32) -> I = (a.cast_unsigned() >> by).cast_signed();
        min_float(a: Self::F, b: Self::F) -> F = Self::select_float(Self::lt_float(a, b), a, b);
        max_float(a: Self::F, b: Self::F) -> F = Self::select_float(Self::lt_float(b, a), a, b);
        eq_float(a: Self::F, b: Self::F) -> M = cast(a.simd_eq(b));
        lt_float(a: Self::F, b: Self::F) -> M = cast(a.simd_lt(b));
        select_float(mask: Self::M, a: Self::F, b: Self::F) -> F = cast::<_, Self::F>(mask).select(a, b);
        to_float(a: Self::I) -> F = a.round_float();
        trunc(a: Self::F) -> I = match cfg!(target_arch = "x86_64") {
            true => a.fast_trunc_int(),
            // Others saturate, where x86 gives the least integer.
            false => Self::lt_float(a.abs(), Self::F::splat(TOO_LARGE)).select(a.trunc_int(), Self::I::splat(i32::MIN)),
        };
        to_bits(a: Self::F) -> I = cast(a);
        from_bits(a: Self::I) -> F = cast(a);
    }

    #[inline(always)]
    fn splat_int(self, value: i32) -> Self::I {
        Self::I::splat(value)
    }
    #[inline(always)]
    fn splat_float(self, value: f32) -> Self::F {
        Self::F::splat(value)
    }
    #[inline(always)]
    fn load(self, values: &[i32]) -> Self::I {
        Self::I::from_array([values[0], values[1], values[2], values[3]])
    }
    #[inline(always)]
    fn store(vector: Self::I, values: &mut [i32]) {
        values[..4].copy_from_slice(vector.as_array());
    }
    #[inline(always)]
    fn mask_of_bits(self, bits: u64) -> Self::M {
        let own = Self::I::from_array([1, 2, 4, 8]);
        (Self::I::splat(bits as i32) & own).simd_eq(own)
    }
    #[inline(always)]
    fn bits_of_mask(mask: Self::M) -> u64 {
        mask.to_bitmask().into()
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use fearless_simd::prelude::{Bytes, Select, Simd, SimdBase, SimdFloat, SimdInt, SimdMask};
    use fearless_simd::{Avx2, Avx512, f32x8, f32x16, i32x8, i32x16, mask32x8, mask32x16};

    use super::Lanes;

    macro_rules! adapter {
        ($token:ident, $width:literal, $int:ident, $float:ident, $mask:ident, $mask_of_bits:expr) => {
            impl Lanes for $token {
                const WIDTH: usize = $width;
                type I = $int<$token>;
                type F = $float<$token>;
                type M = $mask<$token>;

                vector_operators!();
                operations! {
                    shr_unsigned(a: Self::I, by: u32) -> I = (a.cast_unsigned() >> by).cast_signed();
                    // x86 gives `b` unless `a` is strictly the lesser or the greater.
                    min_float(a: Self::F, b: Self::F) -> F = a.min(b);
                    max_float(a: Self::F, b: Self::F) -> F = a.max(b);
                    eq_float(a: Self::F, b: Self::F) -> M = a.simd_eq(b);
                    lt_float(a: Self::F, b: Self::F) -> M = a.simd_lt(b);
                    select_float(mask: Self::M, a: Self::F, b: Self::F) -> F = mask.select(a, b);
                    to_float(a: Self::I) -> F = a.to_float();
                    trunc(a: Self::F) -> I = a.to_int();
                    to_bits(a: Self::F) -> I = a.bitcast();
                    from_bits(a: Self::I) -> F = a.bitcast();
                }

                #[inline(never)]
                fn apart<R>(self, work: impl FnOnce() -> R) -> R {
                    self.vectorize(work)
                }
                #[inline(always)]
                fn splat_int(self, value: i32) -> Self::I {
                    Self::I::splat(self, value)
                }
                #[inline(always)]
                fn splat_float(self, value: f32) -> Self::F {
                    Self::F::splat(self, value)
                }
                #[inline(always)]
                fn load(self, values: &[i32]) -> Self::I {
                    Self::I::from_slice(self, &values[..$width])
                }
                #[inline(always)]
                fn store(vector: Self::I, values: &mut [i32]) {
                    vector.store_slice(&mut values[..$width]);
                }
                #[inline(always)]
                fn mask_of_bits(self, bits: u64) -> Self::M {
                    $mask_of_bits(self, bits)
                }
                #[inline(always)]
                fn bits_of_mask(mask: Self::M) -> u64 {
                    mask.to_bitmask()
                }
            }
        };
    }

    adapter!(Avx2, 8, i32x8, f32x8, mask32x8, looked_up);
    adapter!(Avx512, 16, i32x16, f32x16, mask32x16, mask32x16::from_bitmask);

    #[repr(align(32))]
    struct Masks([[i32; 8]; 256]);

    /// AVX2 has no mask registers, and takes four instructions to spread eight bits over a vector.
    #[inline(always)]
    fn looked_up(simd: Avx2, bits: u64) -> mask32x8<Avx2> {
        static MASKS: Masks = {
            let (mut masks, mut cell) = ([[0; 8]; 256], 0);
            while cell < 256 * 8 {
                masks[cell / 8][cell % 8] = -((cell as i32 / 8) >> (cell % 8) & 1);
                cell += 1;
            }
            Masks(masks)
        };
        i32x8::from_slice(simd, &MASKS.0[usize::from(bits as u8)]).simd_lt(0)
    }
}
