//! `bench`, at a size too small to time.

use guardbreak::Scenario;
use guardbreak::kernels::Simd;
use serde_json::Value;

use crate::commands::{printed, program};

#[test]
fn every_width_and_thread_count_plays_the_fights_that_run_plays() {
    let speeds = guardbreak::bench(6, 0.001).unwrap().speeds;
    let widths: Vec<_> = speeds.chunks(Simd::available().len()).collect();
    let settings: Vec<_> = widths.iter().map(|rows| (rows[0].work, rows[0].run.threads)).collect();
    assert_eq!(settings, ["duel", "teams", "battle"].map(|work| [1, 2, 3, 6].map(|threads| (work, threads))).concat());
    assert!(widths.iter().all(|rows| rows.iter().all(|it| it.run.hash == rows[0].run.hash && it.run.entity_ticks > 0)));

    let teams = vec!["Warden".parse().unwrap(), "Cutpurse".parse().unwrap()];
    let sources = Scenario::example("tollgate").unwrap().sources;
    let duel = Scenario { sources, teams, fights: Some(12), ..Scenario::default() };
    assert_eq!(widths[3][0].run.hash, guardbreak::run(&duel, &Default::default()).unwrap().run.hash);
}

#[test]
fn each_format_has_the_same_hashes() {
    let [table, csv, json] = ["table", "csv", "json"]
        .map(|format| printed(&["bench", "--scale", "0.001", "--threads", "1", "--format", format]));
    let json: Value = serde_json::from_str(&json).unwrap();
    let speeds = json["speeds"].as_array().unwrap();
    assert_eq!(speeds.len(), 3 * Simd::available().len());
    for text in [table, csv] {
        let mut rows = text.lines().skip(1);
        assert!(speeds.iter().all(|it| rows.next().unwrap().ends_with(it["hash"].as_str().unwrap())), "{text}");
    }
}

#[test]
fn a_size_that_makes_no_sense_is_refused() {
    for flag in ["--threads=0", "--threads=99999", "--scale=0", "--scale=NaN", "--scale=1e9"] {
        assert_eq!(program(&["bench", flag]).output().unwrap().status.code(), Some(2), "{flag}");
    }
    assert!(guardbreak::bench(0, 1.0).is_err() && guardbreak::bench(1, f64::NAN).is_err());
}
