//! The statistics that all studies share.

mod confidence;
mod interval;
mod paired;
mod precision;
mod shares;

pub use confidence::Confidence;
pub(super) use confidence::boundary;
pub use interval::{Estimate, Share};
pub use paired::{Difference, PairedMeans, PairedShares};
pub use precision::Precision;
pub use shares::{by_evenness, share_of, undecided_caveat, win_rate, win_share, win_share_at};
