//! Several runs aimed at one folder.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use guardbreak::{Options, Scenario, open, report, run};

use super::{Desk, RUN};
use crate::tollgate::duel;

#[test]
fn every_writer_is_kept_out_while_a_run_plays_and_readers_get_the_earlier_result() {
    let desk = Desk::with_result();
    let tried = Mutex::new(false);
    let meanwhile = |_, _| {
        if !std::mem::replace(&mut *tried.lock().unwrap(), true) {
            for line in [&format!("{RUN} --out out --resume"), "moves roster.toml --out out", "report out"] {
                super::assert_refused(&desk.command(line).output().unwrap(), "another run is writing to this folder");
            }
            assert_eq!(open(desk.at("out")).unwrap().about["run"]["fights"], 6);
        }
    };
    let options = Options { out: Some(desk.at("out")), progress: Some(&meanwhile), ..Options::default() };
    run(&duel(["Warden:9", "Mauler:9"], 5), &options).unwrap();
    assert!(tried.into_inner().unwrap() && report(desk.at("out")).is_ok());
}

#[test]
fn runs_that_crowd_one_folder_take_turns() {
    let desk = Desk::with([("out/mine.txt", "mine")]);
    let (playing, finished) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let insist = |seed| {
        let scenario = Scenario { seed, ..duel(["Warden:9", "Mauler:9"], 2) };
        while finished.load(SeqCst) < 8 {
            let counted = AtomicBool::new(false);
            let alone = |_, _| {
                if !counted.swap(true, SeqCst) {
                    assert_eq!(playing.fetch_add(1, SeqCst), 0);
                    std::thread::sleep(std::time::Duration::from_millis(5));
                    playing.fetch_sub(1, SeqCst);
                }
            };
            match run(&scenario, &Options { out: Some(desk.at("out")), progress: Some(&alone), ..Options::default() }) {
                Ok(_) => drop(finished.fetch_add(1, SeqCst)),
                Err(error) => assert_eq!(error.cause, "another run is writing to this folder"),
            }
        }
    };
    std::thread::scope(|scope| (1..=3).for_each(|seed| drop(scope.spawn(move || insist(seed)))));
    assert_eq!(open(desk.at("out")).unwrap().stream("fights").unwrap().next().unwrap().unwrap().num_rows(), 2);
    assert!(desk.at("out/mine.txt").exists());
}
