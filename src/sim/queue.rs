//! The fights of a wave, which all threads take from.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::observer::Cast;
use super::{Lot, Player};
use crate::kernels::Matchup;

/// The steps of progress that make one fight.
pub(super) const STEPS: u64 = 1000;
/// A wave of slow fights ends early, so that a stopped or killed run loses little. That changes no result.
const LONGEST_WAVE: Duration = Duration::from_secs(20);
/// How long the fights that are under way may take after a stop. If they need more, the wave is given up.
const GRACE: Duration = Duration::from_millis(250);

/// A point that is ready to be played.
pub(super) struct Stage {
    pub matchup: Matchup,
    /// Set if the plan is watched.
    pub cast: Option<Cast>,
}

/// A few consecutive fights of one point, which one thread takes at once.
pub(super) struct Stint<'w> {
    /// The place among the wave's lots of the one that it is cut from.
    pub place: usize,
    pub stage: &'w Stage,
    pub lot: Lot,
}

/// Stints are handed out in order, so wherever a wave ends, it has played the first so many fights.
pub(super) struct Queue<'w> {
    player: &'w Player<'w>,
    stints: Vec<Stint<'w>>,
    next: AtomicUsize,
    opened: Instant,
    stopped: OnceLock<Instant>,
    failed: AtomicBool,
    /// Hears of progress, in [`STEPS`].
    pub advance: Option<&'w (dyn Fn(u64) + Sync)>,
}

impl<'w> Queue<'w> {
    pub fn new(player: &'w Player, stints: Vec<Stint<'w>>, advance: Option<&'w (dyn Fn(u64) + Sync)>) -> Self {
        let (next, stopped, failed) = Default::default();
        Self { player, stints, next, opened: Instant::now(), stopped, failed, advance }
    }

    pub fn take(&self) -> Option<&Stint<'w>> {
        let open =
            !self.failed.load(Ordering::Relaxed) && !self.player.is_stopped() && self.opened.elapsed() < LONGEST_WAVE;
        open.then(|| self.stints.get(self.next.fetch_add(1, Ordering::Relaxed)))?
    }

    /// A fight has had no result, so the run has none. Its other fights may be nearly as crowded, and as slow.
    pub fn fail(&self) {
        self.failed.store(true, Ordering::Relaxed);
    }

    pub fn is_given_up(&self) -> bool {
        let overdue = || self.player.is_stopped() && self.stopped.get_or_init(Instant::now).elapsed() > GRACE;
        self.failed.load(Ordering::Relaxed) || overdue()
    }
}
