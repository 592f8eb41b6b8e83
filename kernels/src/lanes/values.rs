//! Whole numbers, floats and masks, one to a lane.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use super::{Lanes, One};

macro_rules! vector {
    ($(#[$doc:meta])* $name:ident, $raw:ident, $plain:ty, $splat:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<L: Lanes> {
            pub(crate) lanes: L,
            pub(crate) raw: L::$raw,
        }

        impl<L: Lanes> Spread<L, $name<L>> for $name<L> {
            #[inline(always)]
            fn spread(self, _: L) -> Self {
                self
            }
        }

        impl<L: Lanes> Spread<L, $name<L>> for $plain {
            #[inline(always)]
            fn spread(self, lanes: L) -> $name<L> {
                $splat(lanes, self)
            }
        }

        impl From<$plain> for $name<One> {
            #[inline(always)]
            fn from(raw: $plain) -> Self {
                Self { lanes: One, raw }
            }
        }

        impl $name<One> {
            /// The one lane's value.
            #[inline(always)]
            pub fn get(self) -> $plain {
                self.raw
            }
        }
    };
}

/// A vector, or a plain value that stands for itself in every lane.
pub trait Spread<L, V> {
    fn spread(self, lanes: L) -> V;
}

#[inline(always)]
fn splat_mask<L: Lanes>(lanes: L, on: bool) -> Mask<L> {
    lanes.mask(if on { u64::MAX } else { 0 })
}

vector!(
    /// A 32-bit whole number in each lane. Arithmetic wraps.
    Int, I, i32, L::int
);
vector!(
    /// A 32-bit float in each lane.
    Float, F, f32, L::float
);
vector!(
    /// A yes or no in each lane.
    Mask, M, bool, splat_mask
);

macro_rules! operators {
    ($name:ident: $($trait:ident $method:ident $raw:ident),*) => {$(
        impl<L: Lanes, R: Spread<L, Self>> $trait<R> for $name<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: R) -> Self {
                Self { lanes: self.lanes, raw: L::$raw(self.raw, other.spread(self.lanes).raw) }
            }
        }
    )*};
}

operators!(Int: Add add add, Sub sub sub, Mul mul mul, BitAnd bitand and, BitOr bitor or, BitXor bitxor xor);
operators!(Float: Add add add_float, Sub sub sub_float, Mul mul mul_float, Div div div_float);
operators!(Mask: BitAnd bitand and_mask, BitOr bitor or_mask, BitXor bitxor xor_mask);

macro_rules! comparisons {
    ($name:ident, $eq:ident, $lt:ident, $select:ident) => {
        /// Each comparison is built on "equal" and "less", so `le` and `ge` hold for a NaN.
        #[expect(missing_docs, reason = "the usual comparisons")]
        impl<L: Lanes> $name<L> {
            #[inline(always)]
            pub fn eq(self, other: impl Spread<L, Self>) -> Mask<L> {
                Mask { lanes: self.lanes, raw: L::$eq(self.raw, other.spread(self.lanes).raw) }
            }
            #[inline(always)]
            pub fn ne(self, other: impl Spread<L, Self>) -> Mask<L> {
                !self.eq(other)
            }
            #[inline(always)]
            pub fn lt(self, other: impl Spread<L, Self>) -> Mask<L> {
                Mask { lanes: self.lanes, raw: L::$lt(self.raw, other.spread(self.lanes).raw) }
            }
            #[inline(always)]
            pub fn gt(self, other: impl Spread<L, Self>) -> Mask<L> {
                other.spread(self.lanes).lt(self)
            }
            #[inline(always)]
            pub fn le(self, other: impl Spread<L, Self>) -> Mask<L> {
                !self.gt(other)
            }
            #[inline(always)]
            pub fn ge(self, other: impl Spread<L, Self>) -> Mask<L> {
                !self.lt(other)
            }
            /// Whether it is below `least` or above `most`.
            #[inline(always)]
            pub fn outside(self, least: impl Spread<L, Self>, most: impl Spread<L, Self>) -> Mask<L> {
                self.lt(least) | self.gt(most)
            }
            /// `other` in the lanes of `mask`, and itself in the rest.
            #[inline(always)]
            pub fn replace(self, mask: Mask<L>, other: impl Spread<L, Self>) -> Self {
                Self { lanes: self.lanes, raw: L::$select(mask.raw, other.spread(self.lanes).raw, self.raw) }
            }
            /// Its negative in the lanes of `mask`.
            #[inline(always)]
            pub fn negate_if(self, mask: Mask<L>) -> Self {
                self.replace(mask, -self)
            }
        }
    };
}

comparisons!(Int, eq, lt, select);
comparisons!(Float, eq_float, lt_float, select_float);

impl<L: Lanes> Int<L> {
    /// The least of its lanes.
    #[inline(always)]
    pub fn least(self) -> i32 {
        L::least(self.raw)
    }

    /// The lesser.
    #[inline(always)]
    pub fn min(self, other: impl Spread<L, Self>) -> Self {
        Self { lanes: self.lanes, raw: L::min(self.raw, other.spread(self.lanes).raw) }
    }

    /// The greater.
    #[inline(always)]
    pub fn max(self, other: impl Spread<L, Self>) -> Self {
        Self { lanes: self.lanes, raw: L::max(self.raw, other.spread(self.lanes).raw) }
    }

    /// Shifts right, filling with zeros where `>>` fills with the sign.
    #[inline(always)]
    pub fn shr_unsigned(self, by: u32) -> Self {
        Self { lanes: self.lanes, raw: L::shr_unsigned(self.raw, by) }
    }

    /// Half, cut towards zero.
    #[inline(always)]
    pub fn half(self) -> Self {
        (self + self.shr_unsigned(31)) >> 1
    }

    /// Whether any of these bits is set.
    #[inline(always)]
    pub fn has(self, bits: impl Spread<L, Self>) -> Mask<L> {
        (self & bits).ne(0)
    }

    /// The nearest float.
    #[inline(always)]
    pub fn to_float(self) -> Float<L> {
        Float { lanes: self.lanes, raw: L::to_float(self.raw) }
    }

    /// The float with these bits.
    #[inline(always)]
    pub fn as_float_bits(self) -> Float<L> {
        Float { lanes: self.lanes, raw: L::from_bits(self.raw) }
    }
}

impl<L: Lanes> Float<L> {
    /// `other` if it is less, else itself: so a NaN here stays and one in `other` is passed over.
    #[inline(always)]
    pub fn min(self, other: impl Spread<L, Self>) -> Self {
        Self { lanes: self.lanes, raw: L::min_float(other.spread(self.lanes).raw, self.raw) }
    }

    /// `other` if it is greater, else itself.
    #[inline(always)]
    pub fn max(self, other: impl Spread<L, Self>) -> Self {
        Self { lanes: self.lanes, raw: L::max_float(other.spread(self.lanes).raw, self.raw) }
    }

    /// The square root, correctly rounded.
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self { lanes: self.lanes, raw: L::sqrt(self.raw) }
    }

    /// Without its sign.
    #[inline(always)]
    pub fn abs(self) -> Self {
        (self.to_bits() & i32::MAX).as_float_bits()
    }

    /// Cuts towards zero. A NaN, or a value that does not fit, gives `i32::MIN`.
    #[inline(always)]
    pub fn trunc(self) -> Int<L> {
        Int { lanes: self.lanes, raw: L::trunc(self.raw) }
    }

    /// Its bits.
    #[inline(always)]
    pub fn to_bits(self) -> Int<L> {
        Int { lanes: self.lanes, raw: L::to_bits(self.raw) }
    }
}

impl<L: Lanes> Mask<L> {
    /// A bit for each lane, the first lane lowest.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        L::bits_of_mask(self.raw)
    }
}

impl<L: Lanes> Not for Mask<L> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self { lanes: self.lanes, raw: L::not_mask(self.raw) }
    }
}

impl<L: Lanes> Neg for Int<L> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        self.lanes.int(0) - self
    }
}

impl<L: Lanes> Neg for Float<L> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        (self.to_bits() ^ i32::MIN).as_float_bits()
    }
}

/// The count must be below 32.
impl<L: Lanes> Shl<u32> for Int<L> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        Self { lanes: self.lanes, raw: L::shl(self.raw, by) }
    }
}

/// The count must be below 32.
impl<L: Lanes> Shr<u32> for Int<L> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        Self { lanes: self.lanes, raw: L::shr(self.raw, by) }
    }
}
