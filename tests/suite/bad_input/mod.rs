//! Broken, oddly saved and oversized files get the right answer or a message, never a panic.

mod confinement;
pub mod limits;
mod mutations;
mod parsers;
mod saved_forms;
pub mod writers;

use std::fs;
use std::path::Path;

use guardbreak::import::{Source, load};

fn write(root: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    fs::write(root.join(path), bytes).unwrap();
}

#[track_caller]
fn refusal(source: Source) -> String {
    load(&[source], None).unwrap_err().to_string()
}
