//! Where a team stands as a fight begins.

use crate::{Order, Setup};

/// A spot on the floor, and a facing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Along the stage.
    pub x: f32,
    /// Depth.
    pub z: f32,
    /// It faces right.
    pub right: bool,
}

impl Place {
    /// The place of one of `count` members. They stand in a rank centred in depth, with further ranks behind. In a
    /// battle a rank fills from its middle, so that the few of one kind are not all on a wing.
    pub(crate) fn in_rank(Setup { arena, order, .. }: &Setup, index: usize, count: usize, on_left: bool) -> Self {
        let [back, front] = arena.depth.map(|z| z as f32);
        let per_rank = (((front - back) / arena.spacing) as usize).saturating_add(1).min(count);
        let (rank, file) = (index / per_rank, index % per_rank);
        let in_this_rank = per_rank.min(count - rank * per_rank);
        let outwards = if file % 2 == 1 { (in_this_rank + file) / 2 } else { (in_this_rank - 1 - file) / 2 };
        let file = if *order == Order::Simultaneous { outwards } else { file };
        let behind = rank as f32 * arena.spacing;
        Self {
            x: if on_left { arena.starts[0] - behind } else { arena.starts[1] + behind },
            z: (back + front) / 2.0 + arena.spacing * (file as f32 - (in_this_rank - 1) as f32 / 2.0),
            right: on_left,
        }
    }
}
