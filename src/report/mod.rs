//! One page that shows an answer, and works offline.
//!
//! Rust picks the charts, gathers their tables and writes the sentences. The scripts in `web/` only draw.

mod assets;
mod catalog;
mod findings;
mod html;
mod lengths;
mod moves;
mod pack;
mod repeat;
mod shelf;
mod source;

use std::path::{Path, PathBuf};

use self::source::Source;
use crate::output::{Stored, put_page};
use crate::study::{Answer, open};
use crate::{Error, Result};

/// Makes a result folder's `report.html` again, from what is stored there, and gives its path.
pub fn report(folder: impl AsRef<Path>) -> Result<PathBuf> {
    put_page(folder.as_ref(), || page(&open(&folder)?))
}

/// The whole page, as one file's text.
///
/// ```
/// let mut scenario = guardbreak::Scenario::example("tollgate")?;
/// scenario.fights = Some(20);
/// let answer = guardbreak::run(&scenario, &guardbreak::Options::default())?.answer();
/// assert!(guardbreak::report::page(&answer)?.starts_with("<!doctype html>"));
/// assert_eq!(guardbreak::report::charts(&answer)?[0], "sweep");
/// # Ok::<(), guardbreak::Error>(())
/// ```
pub fn page(answer: &Answer) -> Result<String> {
    page_of(answer, stored(answer)?.as_ref())
}

/// The names of an answer's charts. The first is the main one.
pub fn charts(answer: &Answer) -> Result<Vec<&'static str>> {
    let stored = stored(answer)?;
    Ok(catalog::of(&Source { answer, stored: stored.as_ref() }).iter().map(|chart| chart.name).collect())
}

/// One of an answer's [`charts`], or else the main one, as an `<iframe>` that needs nothing outside itself.
pub fn plot(answer: &Answer, chart: Option<&str>) -> Result<String> {
    let stored = stored(answer)?;
    let source = Source { answer, stored: stored.as_ref() };
    let charts = catalog::of(&source);
    let Some(main) = charts.first() else {
        return Err(Error::new(format!("this answer of `{}` has no chart", answer.command)).help("look at its tables"));
    };
    let names = Vec::from_iter(charts.iter().map(|it| it.name));
    let unknown = |name| Error::unknown("chart", name, &names).help(format!("give one of {}", names.join(", ")));
    let named = |name| charts.iter().find(|it| it.name.eq_ignore_ascii_case(name)).ok_or_else(|| unknown(name));
    let chart = chart.map_or(Ok(main), named)?;
    Ok(html::frame(answer, chart, &shelf::for_chart(&source, chart)?))
}

/// The page of an answer whose other tables are `stored`.
pub(crate) fn page_of(answer: &Answer, stored: Option<&Stored<()>>) -> Result<String> {
    let source = Source { answer, stored };
    let charts = catalog::of(&source);
    Ok(html::page(answer, &charts, &shelf::for_page(&source, &charts)?))
}

fn stored(answer: &Answer) -> Result<Option<Stored<()>>> {
    answer.folder.as_deref().map(Stored::tables_in).transpose()
}
