//! Packs single events into vectors and takes the results apart again.

use super::{Float, Int, Lanes, MAX_WIDTH, Mask, One};

/// A value, or a struct of values, with one copy to a lane.
pub trait Record<L: Lanes> {
    /// Its one-lane form.
    type Single: Copy + 'static;

    /// Puts one in each lane. Lanes that are left over hold 0.
    fn pack<'a>(lanes: L, singles: impl Iterator<Item = &'a Self::Single> + Clone) -> Self;

    /// What one lane holds.
    fn lane(&self, lane: usize) -> Self::Single;
}

#[inline(always)]
fn load<L: Lanes>(lanes: L, singles: impl Iterator<Item = i32>) -> Int<L> {
    let mut values = [0; MAX_WIDTH];
    values[..L::WIDTH].iter_mut().zip(singles).for_each(|(value, single)| *value = single);
    Int { lanes, raw: lanes.load(&values) }
}

impl<L: Lanes> Record<L> for Int<L> {
    type Single = Int<One>;

    #[inline(always)]
    fn pack<'a>(lanes: L, singles: impl Iterator<Item = &'a Int<One>> + Clone) -> Self {
        load(lanes, singles.map(|single| single.get()))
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
    fn pack<'a>(lanes: L, singles: impl Iterator<Item = &'a Float<One>> + Clone) -> Self {
        load(lanes, singles.map(|single| single.to_bits().get())).as_float_bits()
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Float<One> {
        self.to_bits().lane(lane).as_float_bits()
    }
}

impl<L: Lanes> Record<L> for Mask<L> {
    type Single = Mask<One>;

    #[inline(always)]
    fn pack<'a>(lanes: L, singles: impl Iterator<Item = &'a Mask<One>> + Clone) -> Self {
        lanes.mask(singles.take(L::WIDTH).enumerate().map(|(lane, single)| single.bits() << lane).sum())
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
            fn pack<'a>(lanes: L, singles: impl Iterator<Item = &'a Self::Single> + Clone) -> Self {
                Self { $($field: $type::pack(lanes, singles.clone().map(|single| &single.$field)),)* }
            }

            #[inline(always)]
            fn lane(&self, lane: usize) -> Self::Single {
                $name { $($field: self.$field.lane(lane),)* }
            }
        }
    };
}

pub(crate) use record;
