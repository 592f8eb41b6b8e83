//! The integration tests, in one binary with a module per topic.

mod bad_input;
mod batches;
mod battles;
mod bench;
mod commands;
mod compare;
mod cosmetics;
mod designs;
mod dragon_age_flight;
mod dragon_age_gda;
mod dragon_age_range;
mod dragon_age_study;
mod dragon_age_tables;
mod drill;
mod examples;
mod exploits;
mod extreme_rosters;
mod faults;
mod films;
mod folders;
mod hit;
mod lent_in_play;
mod levels;
mod libraries;
mod long_runs;
mod luck;
mod matrix;
mod mechanisms;
mod mixing;
mod moves;
mod nerves;
mod openbor_commands;
mod openbor_corpus;
mod openbor_coverage;
mod openbor_sources;
mod openbor_support;
mod paired;
mod parameters;
mod patches;
mod precision;
mod recorded_fights;
mod report;
mod roster_exports;
mod roster_sheets;
mod rosters;
mod rules_players;
mod rules_properties;
mod rules_reports;
mod rules_scenes;
mod rules_support;
mod scenarios;
mod sensitivity;
mod sobol_indices;
mod statistics;
mod stored;
mod tiberian_sun;
mod timelines;
mod tollgate;
mod tuning;
mod world;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The harness hides what a passing test prints with `println!`, so this goes round it.
fn skipped(why: &str) {
    writeln!(io::stderr(), "skipped in {}: {why}", std::thread::current().name().unwrap_or("a test")).ok();
}

/// A file or folder of the test data that is kept beside the repository, if that is here.
fn shared(path: &str) -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    if !root.is_dir() {
        skipped(&format!("needs ../shared/{path}"));
    }
    root.is_dir().then(|| root.join(path))
}
