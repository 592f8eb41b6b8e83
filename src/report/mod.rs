//! One page that shows an answer, and works offline.

use std::path::{Path, PathBuf};

use crate::Result;
use crate::output::{Stored, put_page};
use crate::study::{Answer, open};

/// Makes a result folder's `report.html` again, from what is stored there, and gives its path.
pub fn report(folder: impl AsRef<Path>) -> Result<PathBuf> {
    put_page(folder.as_ref(), &page(&open(&folder)?)?)
}

/// The whole page.
pub fn page(answer: &Answer) -> Result<String> {
    page_of(answer, answer.folder.as_deref().map(Stored::tables_in).transpose()?.as_ref())
}

pub(crate) fn page_of(answer: &Answer, _stored: Option<&Stored<()>>) -> Result<String> {
    let findings = answer.findings.join(" ").replace('&', "&amp;").replace('<', "&lt;");
    Ok(format!("<!doctype html><meta charset=utf-8><title>guardbreak</title><p>{findings}"))
}
