//! Packs single events into vectors and takes the results apart again.

use super::{Float, Int, Lanes, MAX_WIDTH, Mask, One};

/// A value, or a struct of values, with one copy to a lane.
pub trait Record<L: Lanes> {
    /// Its one-lane form.
    type Single: Copy;

    /// Puts `single(i)` in lane `i`.
    fn pack(lanes: L, single: impl Fn(usize) -> Self::Single) -> Self;

    /// What one lane holds.
    fn lane(&self, lane: usize) -> Self::Single;
}

impl<L: Lanes> Record<L> for Int<L> {
    type Single = Int<One>;

    #[inline(always)]
    fn pack(lanes: L, single: impl Fn(usize) -> Int<One>) -> Self {
        let mut values = [0; MAX_WIDTH];
        for (lane, value) in values[..L::WIDTH].iter_mut().enumerate() {
            *value = single(lane).get();
        }
        Self { lanes, raw: lanes.load(&values) }
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Int<One> {
        let mut values = [0; MAX_WIDTH];
        L::store(self.raw, &mut values);
        values[lane % L::WIDTH].into()
    }
}

impl<L: Lanes> Record<L> for Float<L> {
    type Single = Float<One>;

    #[inline(always)]
    fn pack(lanes: L, single: impl Fn(usize) -> Float<One>) -> Self {
        Int::pack(lanes, |lane| single(lane).to_bits()).as_float_bits()
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Float<One> {
        self.to_bits().lane(lane).as_float_bits()
    }
}

impl<L: Lanes> Record<L> for Mask<L> {
    type Single = Mask<One>;

    #[inline(always)]
    fn pack(lanes: L, single: impl Fn(usize) -> Mask<One>) -> Self {
        lanes.mask((0..L::WIDTH).map(|lane| single(lane).bits() << lane).sum())
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Mask<One> {
        One.mask(self.bits() >> lane)
    }
}

/// Declares a struct whose fields are records, and makes it a [`Record`] too.
macro_rules! record {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<L: $crate::lanes::Lanes> {
            $($(#[$field_doc])* pub $field: $type<L>,)*
        }

        impl<L: $crate::lanes::Lanes> $crate::lanes::Record<L> for $name<L> {
            type Single = $name<$crate::lanes::One>;

            #[inline(always)]
            fn pack(lanes: L, single: impl Fn(usize) -> Self::Single) -> Self {
                Self { $($field: $type::pack(lanes, |lane| single(lane).$field),)* }
            }

            #[inline(always)]
            fn lane(&self, lane: usize) -> Self::Single {
                $name { $($field: self.$field.lane(lane),)* }
            }
        }
    };
}

pub(crate) use record;
