//! Fuzzes the parser that the environment variable `PARSER` names. One program serves all, since each takes long to link.
#![no_main]

#[path = "../tests/suite/bad_input/parsers.rs"]
mod parsers;
#[path = "../tests/suite/bad_input/writers.rs"]
mod writers;

use std::path::Path;
use std::sync::LazyLock;

use parsers::{PARSERS, Parser};

static CHOSEN: LazyLock<&Parser> = LazyLock::new(|| {
    let (name, names) = (std::env::var("PARSER").unwrap_or_default(), Vec::from_iter(PARSERS.iter().map(|it| it.name)));
    PARSERS.iter().find(|it| it.name == name).unwrap_or_else(|| panic!("set PARSER to one of {names:?}"))
});

fn start() {
    // Coverage is steadier on one thread.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(CHOSEN.name);
    std::fs::create_dir_all(&corpus).unwrap();
    for (number, sample) in (CHOSEN.samples)().iter().enumerate() {
        std::fs::write(corpus.join(format!("sample-{number}")), sample).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| {
    if let Err(refusal) = (CHOSEN.read)(input) {
        parsers::assert_printable(&refusal);
    }
});
