//! One field across the lanes of a block.

use std::cell::Cell;
use std::sync::atomic::{Ordering, compiler_fence};

use crate::lanes::{Float, Int, Lanes, Mask};

/// The fights in a block. Their hot columns fit the first-level cache, and a set of them fits a register.
pub const LANES: usize = LaneSet::BITS as usize;

/// A bit for each lane of a block.
pub(crate) type LaneSet = u64;

/// The lanes of a set, lowest first.
#[inline(always)]
pub(crate) fn lanes_in(mut set: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lane
    })
}

/// One vector's worth of a block's lanes.
#[derive(Clone, Copy)]
pub(crate) struct At<L> {
    pub lanes: L,
    first: usize,
}

impl<L: Lanes> At<L> {
    const ALL: LaneSet = (1 << L::WIDTH) - 1;

    /// The vector that holds a lane.
    #[inline(always)]
    pub fn holding(lanes: L, lane: usize) -> Self {
        Self { lanes, first: lane & (LANES - L::WIDTH) }
    }

    /// This vector's part of a set.
    #[inline(always)]
    pub fn mask(self, set: LaneSet) -> Mask<L> {
        self.lanes.mask(set >> self.first)
    }

    /// The lanes of the block that a mask of this vector picks.
    #[inline(always)]
    pub fn set(self, mask: Mask<L>) -> LaneSet {
        mask.bits() << self.first
    }
}

/// The vectors that hold at least one lane of a set.
#[inline(always)]
pub(crate) fn sparse_vectors<L: Lanes>(lanes: L, set: LaneSet) -> Vectors<L> {
    Vectors { lanes, left: set, every: None }
}

/// The same, and perhaps others. Few wide vectors miss a well-filled set, and a loop of known length is unrolled.
#[inline(always)]
pub(crate) fn vectors<L: Lanes>(lanes: L, set: LaneSet) -> Vectors<L> {
    Vectors { lanes, left: set, every: (L::WIDTH >= 8).then_some(0) }
}

pub(crate) struct Vectors<L> {
    lanes: L,
    left: LaneSet,
    /// If no vector is skipped: the first lane of the next.
    every: Option<usize>,
}

impl<L: Lanes> Iterator for Vectors<L> {
    type Item = At<L>;

    #[inline(always)]
    fn next(&mut self) -> Option<At<L>> {
        if let Some(first) = self.every {
            self.every = Some(first + L::WIDTH);
            return (first < LANES).then_some(At { lanes: self.lanes, first });
        }
        if self.left == 0 {
            return None;
        }
        let at = At::holding(self.lanes, self.left.trailing_zeros() as usize);
        self.left &= !(At::<L>::ALL << at.first);
        Some(at)
    }
}

/// A 32-bit number for each lane.
#[repr(C, align(64))]
pub(crate) struct Column<T>([Cell<T>; LANES]);

impl<T: Copy + Default> Default for Column<T> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Cell::default()))
    }
}

impl<T: bytemuck::Pod> Column<T> {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> &Cell<T> {
        &self.0[lane % LANES]
    }

    #[inline(always)]
    pub fn all(&self) -> impl Iterator<Item = T> {
        self.0.iter().map(Cell::get)
    }

    #[inline(always)]
    fn words<L: Lanes>(&self, at: At<L>) -> *mut [i32] {
        const { assert!(size_of::<T>() == size_of::<i32>() && align_of::<T>() == align_of::<i32>()) };
        let cells = &self.0[at.first & (LANES - L::WIDTH)..][..L::WIDTH];
        std::ptr::slice_from_raw_parts_mut(cells.as_ptr().cast_mut().cast(), L::WIDTH)
    }

    #[inline(always)]
    fn load<L: Lanes>(&self, at: At<L>) -> Int<L> {
        // SAFETY: the cells hold plain data of an `i32`'s layout. They cannot be shared between threads, and the
        // borrow ends with the load, which writes to none of them.
        Int { lanes: at.lanes, raw: at.lanes.load(unsafe { &*self.words(at) }) }
    }

    #[inline(always)]
    fn store<L: Lanes>(&self, at: At<L>, values: Int<L>) {
        // SAFETY: as in `load`. Cells may be written through a shared reference, no reference to what they hold
        // exists outside these two functions, and any bits are a valid `T`.
        L::store(values.raw, unsafe { &mut *self.words(at) });
    }

    #[inline(always)]
    fn blend<L: Lanes>(&self, at: At<L>, mask: Mask<L>, values: Int<L>) {
        let blended = self.load(at).replace(mask, values);
        // Keeps the compiler from using AVX2's masked store, which AMD's cores run many times slower than a plain one.
        if L::WIDTH == 8 {
            compiler_fence(Ordering::SeqCst);
        }
        self.store(at, blended);
    }
}

impl Column<i32> {
    #[inline(always)]
    pub fn get<L: Lanes>(&self, at: At<L>) -> Int<L> {
        self.load(at)
    }

    #[inline(always)]
    pub fn set<L: Lanes>(&self, at: At<L>, values: Int<L>) {
        self.store(at, values);
    }

    /// Writes the lanes of `mask`.
    #[inline(always)]
    pub fn put<L: Lanes>(&self, at: At<L>, mask: Mask<L>, values: Int<L>) {
        self.blend(at, mask, values);
    }
}

impl Column<f32> {
    #[inline(always)]
    pub fn get<L: Lanes>(&self, at: At<L>) -> Float<L> {
        self.load(at).as_float_bits()
    }

    /// Writes the lanes of `mask`.
    #[inline(always)]
    pub fn put<L: Lanes>(&self, at: At<L>, mask: Mask<L>, values: Float<L>) {
        self.blend(at, mask, values.to_bits());
    }
}
