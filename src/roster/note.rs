//! What a user should know about the files that were read.

use std::fmt;

use crate::error::{Error, Place, printable};
use crate::kernels::model::ModelId;

/// How much a note matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Nothing is wrong.
    Info,
    /// A line does not do what it seems to, or is not simulated.
    Warning,
    /// A model cannot be used.
    Error,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["info", "warning", "error"][*self as usize])
    }
}

/// One remark on the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// How much it matters.
    pub level: Level,
    /// The file and line that it is about.
    pub place: Option<Place>,
    /// The remark.
    pub message: String,
    /// The model that it is about.
    pub model: Option<ModelId>,
}

impl Note {
    /// A note about no place or model in particular.
    pub fn new(level: Level, message: impl Into<String>) -> Self {
        Self { level, place: None, message: message.into(), model: None }
    }

    /// Says which line it is about.
    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }
}

impl From<Error> for Note {
    fn from(error: Error) -> Self {
        let help = error.help.map(|help| format!("; {help}")).unwrap_or_default();
        Self { place: error.place, ..Self::new(Level::Error, error.cause + &help) }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        write!(f, "{}: {}", self.level, printable(&self.message))
    }
}
