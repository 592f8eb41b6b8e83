//! What went wrong, where, and the way out.

use std::fmt;
use std::sync::Arc;

/// The result of anything that can meet bad input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A line of a file, or the file as a whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The path as the user would type it.
    pub file: Arc<str>,
    /// Counts from 1.
    pub line: Option<u32>,
}

impl Place {
    /// One line of a file.
    pub fn new(file: impl Into<Arc<str>>, line: u32) -> Self {
        Self { file: file.into(), line: Some(line) }
    }

    /// A whole file.
    pub fn file(file: impl Into<Arc<str>>) -> Self {
        Self { file: file.into(), line: None }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// Bad input or usage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub cause: String,
    /// Where.
    pub place: Option<Place>,
    /// The way out.
    pub help: Option<String>,
}

impl Error {
    /// An error with no place and no way out yet.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), place: None, help: None }
    }

    /// "No `what` is called `name`", with the nearest of the `known` names as the way out.
    pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let nearest = nearest(name, known);
        let help = (!nearest.is_empty()).then(|| format!("the nearest are `{}`", nearest.join("`, `")));
        Self { help, ..Self::new(format!("no {what} is called `{name}`")) }
    }

    /// What a study gives when it was asked to stop before it had an answer.
    pub fn stopped() -> Self {
        Self::new("stopped before the answer was known")
    }

    /// Whether it is [`Self::stopped`].
    pub fn is_stopped(&self) -> bool {
        self.cause == Self::stopped().cause
    }

    /// Says where it went wrong.
    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Gives the way out.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&printable(&self.cause))?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, "\nhelp: {}", printable(help)))
    }
}

impl std::error::Error for Error {}

/// The three of `known` that are most like `name`, best first, whatever the letter case.
pub fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Vec<String> {
    let folded = |text: &str| text.chars().take(80).flat_map(char::to_lowercase).collect::<String>();
    let name = folded(name);
    let likeness = |other: &str| strsim::jaro_winkler(&name, other) + strsim::normalized_levenshtein(&name, other);
    let mut ranked: Vec<_> = known.into_iter().map(|it| (likeness(&folded(it.as_ref())), it)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.as_ref().cmp(b.1.as_ref())));
    ranked.dedup_by(|a, b| a.1.as_ref() == b.1.as_ref());
    ranked.iter().take(3).map(|(_, it)| it.as_ref().to_owned()).collect()
}

/// The text with each control character replaced, so that a terminal shows it and does not obey it.
pub fn printable(text: &str) -> String {
    text.replace(crate::output::inert::is_obeyed, "\u{fffd}")
}
