//! The games and scenarios of `datasets/`, built into the program.

use include_dir::{Dir, File, include_dir};

use super::Scenario;
use crate::import::Source;
use crate::{Error, Result};

static DATASETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/datasets");

/// A scenario that needs no files.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// What `--example` calls it.
    pub name: &'static str,
    /// Its file in `datasets/`.
    pub path: &'static str,
}

/// Every example. The first is the one that `run` plays when it is given nothing.
pub const EXAMPLES: &[Example] = &[
    Example { name: "tollgate", path: "tollgate/tollgate.toml" },
    Example { name: "trollford", path: "trollford/trollford.toml" },
    Example { name: "crossroads", path: "crossroads/crossroads.toml" },
    Example { name: "parry", path: "tollgate/parry.toml" },
    Example { name: "autoblock", path: "tollgate/autoblock.toml" },
    Example { name: "refill", path: "tollgate/refill.toml" },
    Example { name: "longshot", path: "longshot/longshot.toml" },
    Example { name: "flights", path: "longshot/flights.toml" },
    Example { name: "emberline", path: "emberline/emberline.toml" },
    Example { name: "rooftop", path: "rooftop/rooftop.toml" },
];

impl Scenario {
    /// One of the [`EXAMPLES`].
    pub fn example(name: &str) -> Result<Self> {
        let found = EXAMPLES.iter().find(|example| example.name.eq_ignore_ascii_case(name));
        let example = found.ok_or_else(|| Error::unknown("example", name, EXAMPLES.iter().map(|it| it.name)))?;
        let file = built_in(example.path);
        Self::read(&file.text(1)?, example.path, |relative| file.join(relative))
    }
}

/// A file or a folder of `datasets/`.
pub(super) fn built_in(path: &str) -> Source {
    let named = |file: &'static File| (file.path().to_string_lossy().replace('\\', "/"), file.contents());
    Source::memory("", files(&DATASETS).into_iter().map(named)).join(path)
}

fn files(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files)).collect()
}
