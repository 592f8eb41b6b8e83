//! A result folder as the first release wrote it, which every later one must open.

use std::fs;
use std::path::{Path, PathBuf};

use guardbreak::scenario::Plan;
use guardbreak::study::Replay;
use guardbreak::{Scenario, open, report, trace};

use crate::tollgate::rows;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stored/result-1")
}

#[test]
fn each_of_its_fights_is_traced_as_it_was_played() {
    let (scenario, game) = Scenario::of_result(&folder(), Vec::new()).unwrap();
    let (plan, stored) = (Plan::on(game, &scenario).unwrap(), open(folder()).unwrap());
    let fights = Vec::from_iter(stored.stream("fights").unwrap().flat_map(|batch| rows(&batch.unwrap())));
    assert_eq!((fights.len(), rows(stored.table("summary").unwrap()).len()), (32, 16));
    for row in fights.iter().step_by(5) {
        let [point, fight] = ["point", "fight"].map(|column| row[column].as_u64().unwrap());
        let outcome = trace(&plan, point, fight, Replay::default()).unwrap().outcome.unwrap();
        assert!(row["ticks"] == outcome.ticks && row["damage_a"] == outcome.teams[0].damage, "{row}");
    }
}

#[test]
fn it_gets_a_report() {
    let copy = tempfile::tempdir().unwrap();
    fs::create_dir(copy.path().join("fights")).unwrap();
    for file in ["manifest.json", "summary.parquet", "moves.parquet", "effects.parquet", "fights/part-00000.parquet"] {
        fs::copy(folder().join(file), copy.path().join(file)).unwrap();
    }
    assert!(fs::read_to_string(report(copy.path()).unwrap()).unwrap().contains("Warden.attack1.damage"));
}
