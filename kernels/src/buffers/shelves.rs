//! A block's slots, which never move once they are made.

use std::cell::{Cell, RefCell};

use super::{LANES, Slot};
use crate::MAX_BATTLE_ENTITIES;

pub(super) const MAX_SLOTS: usize = MAX_BATTLE_ENTITIES / LANES;
/// How many slots the first shelves have room for, and each later one. Room that is not used takes no memory.
const ROOM: [usize; 3] = [4, 28, 512];

/// Slots lie side by side on a few shelves, so that a battle's can be on huge pages.
pub(super) struct Shelves<'t> {
    /// How many slots are in use. It is never more than have been made.
    depth: Cell<usize>,
    addresses: [Cell<*const Slot<'t>>; MAX_SLOTS],
    shelves: RefCell<Vec<Vec<Slot<'t>>>>,
}

// SAFETY: the addresses lead only to slots on its own shelves, which are on the heap and go wherever it goes.
unsafe impl<'t> Send for Shelves<'t> where Slot<'t>: Send {}

impl<'t> Shelves<'t> {
    pub fn new() -> Self {
        let addresses = [const { Cell::new(std::ptr::null()) }; MAX_SLOTS];
        Self { depth: Cell::new(0), addresses, shelves: RefCell::default() }
    }

    /// A slot that is in use.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&Slot<'t>> {
        // SAFETY: each address below `depth` is that of a slot on a shelf. A shelf is never pushed past its room or
        // shortened, so the slot stays there for as long as `self`, and no unique reference to it is ever made.
        (index < self.depth.get()).then(|| unsafe { &*self.addresses[index % MAX_SLOTS].get() })
    }

    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.depth.get()
    }

    /// Brings a slot, and all before it, into use.
    pub fn reach(&self, index: usize) -> Option<&Slot<'t>> {
        for (index, address) in self.addresses.get(..=index)?.iter().enumerate().skip(self.depth()) {
            if address.get().is_null() {
                address.set(self.make(index));
            }
        }
        self.depth.set(self.depth().max(index + 1));
        self.get(index)
    }

    /// Takes the slots from `depth` on out of use.
    pub fn shorten(&self, depth: usize) {
        self.depth.set(self.depth().min(depth));
    }

    #[cold]
    fn make(&self, index: usize) -> *const Slot<'t> {
        let mut shelves = self.shelves.borrow_mut();
        if shelves.last().is_none_or(|shelf| shelf.len() == shelf.capacity()) {
            let mut shelf = Vec::with_capacity(ROOM[shelves.len().min(ROOM.len() - 1)]);
            ask_for_huge_pages(shelf.spare_capacity_mut());
            shelves.push(shelf);
        }
        let shelf = shelves.last_mut().expect("one was just added");
        shelf.push(Slot::new(index));
        shelf.as_ptr().wrapping_add(shelf.len() - 1)
    }
}

/// A tick of a large battle touches a few pages of every slot, more than the CPU keeps track of.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(room: &mut [T]) {
    const PAGE: usize = 2 << 20;
    let start = room.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(PAGE);
    let length = size_of_val(room).saturating_sub(skipped) / PAGE * PAGE;
    if length > 0 {
        // SAFETY: the range lies within `room`, and the advice changes none of its bytes. A refusal costs only speed.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_room: &mut [T]) {}
