//! How a result says that it is not the whole of its run.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Shard;
use crate::output::terminal::{counted, grouped};

/// Why a result lacks fights. Its figures are right for those that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Partial {
    /// Which shard it is, if it is one.
    pub shard: Option<Shard>,
    /// Whether it was stopped before its end.
    pub stopped: bool,
    /// The fights that it has.
    pub fights: u64,
    /// The fights that it would have at its end. With a precision, that is not known.
    pub planned: Option<u64>,
    /// Whether its folder holds its tables. If a finished result was there, the folder holds that and a checkpoint.
    #[serde(skip)]
    pub stored: bool,
}

impl fmt::Display for Partial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fights = counted(self.fights, "fight");
        let what = self.shard.map_or("the run".to_owned(), |shard| format!("shard {shard}"));
        match (self.stopped, self.planned) {
            (false, _) => write!(f, "This result is partial: it is {what}, with {fights}. Join the shards with merge."),
            (true, Some(all)) => {
                write!(f, "This result is partial: {what} was stopped after {fights} of {}.", grouped(all))
            }
            (true, None) => {
                write!(f, "This result is partial: {what} was stopped after {fights}, short of its precision.")
            }
        }
    }
}
