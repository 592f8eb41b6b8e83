//! The columns of one place in the spawn order.

use std::cell::{Cell, OnceCell};

use super::missiles::MissileColumns;
use super::{At, Column, LANES, LaneSet, Mark, State};
use crate::battle::Sight;
use crate::entity::Entity;
use crate::lanes::{Int, Lanes};
use crate::model::Range;
use crate::rules::overlap::{Extent, Span, Stance};
use crate::tables::Packed;

/// The ranges that the computer fighter tests at every think.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    /// Holds the ranges of all ordinary attacks.
    Melee,
    Upper,
    Block,
    RunAttack,
    JumpAttack,
    JumpAttack2,
    /// Whichever range a rare event has put there.
    Passing,
}

/// A [`Range`] in each lane: the two ends of x, y, z and the floor.
#[derive(Default)]
pub(crate) struct RangeColumns([[Column<i32>; 2]; 4]);

impl RangeColumns {
    pub fn write(&self, lane: usize, range: &Range) {
        for (columns, ends) in self.0.iter().zip([range.x, range.y, range.z, range.base]) {
            columns[0].lane(lane).set(ends[0]);
            columns[1].lane(lane).set(ends[1]);
        }
    }

    pub fn read(&self, lane: usize) -> Range {
        let [x, y, z, base] = self.0.each_ref().map(|ends| ends.each_ref().map(|column| column.lane(lane).get()));
        Range { x, y, z, base }
    }

    /// How far ahead it reaches.
    #[inline(always)]
    pub fn ahead(&self, lane: usize) -> i32 {
        self.0[0][1].lane(lane).get()
    }

    #[inline(always)]
    fn span<L: Lanes>(&self, axis: usize, at: At<L>) -> Span<L> {
        Span { least: self.0[axis][0].get(at), most: self.0[axis][1].get(at) }
    }

    #[inline(always)]
    pub fn extent<L: Lanes>(&self, at: At<L>) -> Extent<L> {
        Extent { x: self.span(0, at), y: self.span(1, at), z: self.span(2, at) }
    }

    #[inline(always)]
    pub fn floor<L: Lanes>(&self, at: At<L>) -> Span<L> {
        self.span(3, at)
    }
}

/// A [`Packed`] box in each lane.
#[derive(Default)]
pub(crate) struct BoxColumns([Column<i32>; 3]);

impl BoxColumns {
    #[inline(always)]
    pub fn write(&self, lane: usize, packed: Packed) {
        for (column, word) in self.0.iter().zip(packed.0) {
            column.lane(lane).set(word);
        }
    }

    #[inline(always)]
    pub fn extent<L: Lanes>(&self, at: At<L>) -> Extent<L> {
        let [x, y, z] = &self.0;
        Extent { x: Packed::span(x.get(at)), y: Packed::span(y.get(at)), z: Packed::span(z.get(at)) }
    }
}

/// One mark of each lane. The gap keeps the compiler from reading several with one vector load, which would have to
/// wait for the stores to each to finish.
#[repr(align(16))]
struct Marks(Cell<LaneSet>);

/// Declares the columns, and gives [`Entity`] a getter and a setter for each.
macro_rules! columns {
    ($($(#[$doc:meta])* $name:ident, $set:ident: $type:ty;)*) => {
        #[repr(C)]
        pub(crate) struct Slot<'t> {
            marks: [Marks; Mark::COUNT],
            pub index: usize,
            pub sight: Sight,
            pub body: BoxColumns,
            pub strike: BoxColumns,
            $($(#[$doc])* pub $name: Column<$type>,)*
            ranges: [RangeColumns; Aim::Passing as usize + 1],
            missiles: OnceCell<Box<MissileColumns>>,
            pub states: [State<'t>; LANES],
        }

        impl Slot<'_> {
            pub fn new(index: usize) -> Self {
                Self {
                    marks: std::array::from_fn(|_| Marks(Cell::new(0))),
                    index,
                    body: BoxColumns::default(),
                    strike: BoxColumns::default(),
                    $($name: Column::default(),)*
                    ranges: Default::default(),
                    missiles: OnceCell::new(),
                    sight: Sight::default(),
                    states: std::array::from_fn(|_| State::default()),
                }
            }

            /// Zeroes one lane's numbers, but for its boxes and ranges, which are written before they are read.
            pub fn zero(&self, lane: usize) {
                $(self.$name.lane(lane).take();)*
            }

            fn copy_numbers(&self, from: &Self, lane: usize) {
                $(self.$name.lane(lane).set(from.$name.lane(lane).get());)*
            }
        }

        #[allow(dead_code, reason = "some columns are read or written only by the vector passes")]
        impl Entity<'_, '_> {
            $(
                #[inline(always)]
                pub fn $name(&self) -> $type {
                    self.slot.$name.lane(self.lane).get()
                }

                #[inline(always)]
                pub fn $set(&self, value: $type) {
                    self.slot.$name.lane(self.lane).set(value);
                }
            )*
        }
    };
}

// Timers hold a reading of the block's clock. Rarely read columns come last.
columns! {
    x, set_x: f32;
    y, set_y: f32;
    z, set_z: f32;
    /// Scalar code sets X and Z velocity through [`Entity::drive`].
    vx, store_vx: f32;
    vz, store_vz: f32;
    vy, set_vy: f32;
    base, set_base: f32;
    /// How much of its X and Z velocity it moves by in a tick.
    share, set_share: f32;
    /// What a tick adds to `vy`.
    gravity, set_gravity: f32;
    /// Leaving these is an event.
    x_min, set_x_min: f32;
    x_max, set_x_max: f32;
    z_min, set_z_min: f32;
    z_max, set_z_max: f32;
    think_at, set_think_at: i32;
    frame_at, set_frame_at: i32;
    /// This and `gravity_at` are left behind while they are due. See [`Entity::pause`].
    move_at, set_move_at: i32;
    gravity_at, set_gravity_at: i32;
    /// From when its action needs to run at a think. Waking it early changes nothing.
    wake_at, set_wake_at: i32;
    /// One timer for the wind-up, the walk, lying down and being held.
    stall, set_stall: i32;
    goal_x, set_goal_x: f32;
    goal_z, set_goal_z: f32;
    speed, set_speed: f32;
    attack_id, set_attack_id: i32;
    /// The last attack id that reached it.
    last_attack_id, set_last_attack_id: i32;
    immune_until, set_immune_until: i32;
    /// How long it stands at a goal.
    rest, set_rest: i32;
    pending_x, set_pending_x: f32;
    pending_z, set_pending_z: f32;
    run_speed, set_run_speed: f32;
    /// How near it must be to grab.
    grab_x, set_grab_x: f32;
    grab_z, set_grab_z: f32;
    /// No ordinary or jump attack before this.
    next, set_next: i32;
    /// The clock as its fight began.
    start, set_start: i32;
    key_low, set_key_low: i32;
    key_high, set_key_high: i32;
    /// No roll above this lets it attack.
    nerve, set_nerve: f32;
    block_odds, set_block_odds: i32;
    block_state, store_block_state: i32;
    guard_at, set_guard_at: i32;
    guard, set_guard: i32;
    max_guard, set_max_guard: i32;
    guard_rate, set_guard_rate: i32;
    mp_at, set_mp_at: i32;
    mp, set_mp: i32;
    max_mp, set_max_mp: i32;
    mp_rate, set_mp_rate: i32;
    mp_gain_below, set_mp_gain_below: i32;
    mp_drop_above, set_mp_drop_above: i32;
    mp_drop_rate, set_mp_drop_rate: i32;
    rise_attack_at, set_rise_attack_at: i32;
    invincible_until, set_invincible_until: i32;
    expires_at, set_expires_at: i32;
    health, store_health: i32;
    max_health, set_max_health: i32;
    block_chance, set_block_chance: f32;
    /// Counts the fight's entities from 0, in order of spawning.
    identity, set_identity: i32;
    alarm_at, set_alarm_at: i32;
    /// A missile's target, by its `identity`. In a copy of a gun's target, its slot.
    quarry, set_quarry: i32;
    aim_height, set_aim_height: f32;
    reloaded_at, set_reloaded_at: i32;
    /// In leptons: no weapon reaches beyond the one, or within the other.
    far_reach, set_far_reach: i32;
    near_reach, set_near_reach: i32;
    /// Pixels a logic frame, and its last step.
    march_speed, set_march_speed: f32;
    stride_x, set_stride_x: f32;
    stride_z, set_stride_z: f32;
    arena_width, set_arena_width: f32;
    /// When it gets up from lying prone.
    stands_at, set_stands_at: i32;
    /// The least health that is not below each line, and the most that is not above the yellow one.
    yellow_line, set_yellow_line: i32;
    red_line, set_red_line: i32;
    yellow_top, set_yellow_top: i32;
    yellow_chance, set_yellow_chance: f32;
    red_chance, set_red_chance: f32;
    /// When its spark slot is free.
    sparks_until, set_sparks_until: i32;
    puff_at, set_puff_at: i32;
    /// In a copy of a target: how far away it is.
    distance, set_distance: f32;
}

impl Slot<'_> {
    /// The lanes that have a mark.
    #[inline(always)]
    pub fn get(&self, mark: Mark) -> LaneSet {
        self.marks[mark as usize].0.get()
    }

    /// The lanes in which it is in pain or blockstun, knocked down, rising, held or frozen.
    pub fn helpless(&self) -> LaneSet {
        use Mark::*;
        let reeling = self.get(Stunned) | self.get(BlockStunned) | self.get(Down) | self.get(Rising);
        reeling | self.get(Frozen) | self.get(Linked) & !self.get(Holding)
    }

    /// Among `lanes`, leaves the mark on those of `on` alone.
    #[inline(always)]
    pub fn put(&self, mark: Mark, lanes: LaneSet, on: LaneSet) {
        self.marks[mark as usize].0.set(self.get(mark) & !lanes | on & lanes);
    }

    #[inline(always)]
    pub fn clear(&self, mark: Mark, lanes: LaneSet) {
        self.put(mark, lanes, 0);
    }

    /// The lanes with a blow out that an active guard rises to.
    #[inline(always)]
    pub fn looming(&self) -> LaneSet {
        self.get(Mark::Attacking) & self.get(Mark::Blockable) & !self.get(Mark::Dead)
    }

    pub fn clear_all_marks(&self, lanes: LaneSet) {
        for Marks(marks) in &self.marks {
            marks.set(marks.get() & !lanes);
        }
    }

    #[inline]
    pub fn missiles(&self) -> &MissileColumns {
        self.missiles.get_or_init(Box::default)
    }

    #[inline(always)]
    pub fn range(&self, aim: Aim) -> &RangeColumns {
        &self.ranges[aim as usize]
    }

    #[inline(always)]
    pub fn stance<L: Lanes>(&self, at: At<L>) -> Stance<L> {
        Stance {
            x: self.x.get(at).trunc(),
            y: self.y.get(at).trunc(),
            z: self.z.get(at).trunc(),
            right: at.mask(self.get(Mark::Right)),
        }
    }

    #[inline(always)]
    pub fn keys<L: Lanes>(&self, at: At<L>) -> [Int<L>; 2] {
        [self.key_low.get(at), self.key_high.get(at)]
    }

    /// Moves one lane's entity here, and leaves its place empty.
    pub fn take(&self, from: &Self, lane: usize) {
        let bit = 1 << lane;
        for (Marks(marks), Marks(theirs)) in self.marks.iter().zip(&from.marks) {
            marks.set(marks.get() & !bit | theirs.get() & bit);
            theirs.set(theirs.get() & !bit);
        }
        self.copy_numbers(from, lane);
        copy_lane(&self.body.0, &from.body.0, lane);
        copy_lane(&self.strike.0, &from.strike.0, lane);
        if self.get(Mark::Computer) & bit != 0 {
            for (range, theirs) in self.ranges.iter().zip(&from.ranges) {
                copy_lane(range.0.as_flattened(), theirs.0.as_flattened(), lane);
            }
        }
        if self.get(Mark::Missile) & bit != 0 {
            copy_lane(self.missiles().all(), from.missiles().all(), lane);
        }
        self.states[lane].take(&from.states[lane]);
    }
}

fn copy_lane<'c, T: bytemuck::Pod, C: IntoIterator<Item = &'c Column<T>>>(to: C, from: C, lane: usize) {
    to.into_iter().zip(from).for_each(|(column, theirs)| column.lane(lane).set(theirs.lane(lane).get()));
}
