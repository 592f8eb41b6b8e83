//! A kill, or a failure, at each step of putting a result in place. `strace` makes them.

use std::fs;
use std::path::Path;
use std::process::Output;

use super::{Desk, Files, RUN, assert_refused, files_in};

const RENAMES: &str = "?rename,?renameat,?renameat2";

/// Carries out a command, whose `nth` rename meets this fault.
fn with_fault(desk: &Desk, line: &str, nth: usize, fault: &str) -> std::io::Result<Output> {
    let (trace, inject) = (format!("--trace={RENAMES}"), format!("--inject={RENAMES}:{fault}:when={nth}"));
    desk.under(&["strace", "--output=/dev/null", &trace, &inject], line)
}

fn below(files: &Files, folder: &str) -> Files {
    files.iter().filter(|(path, _)| path.starts_with(folder)).map(|(path, it)| (path.clone(), it.clone())).collect()
}

/// The result in `out`, as someone sees it who looks at the files.
fn in_view(desk: &Desk) -> Files {
    files_in(&desk.at("out")).into_iter().filter(|(path, _)| !path.starts_with(".guardbreak-partial")).collect()
}

/// A desk on which a run was killed as soon as its result was whole, and the old result and the new one.
fn about_to_replace() -> Option<(Files, [Files; 2])> {
    let desk = Desk::with_result();
    if !with_fault(&desk, "--version", 1, "signal=KILL").is_ok_and(|it| it.status.success()) {
        crate::skipped("needs strace");
        return None;
    }
    let old = in_view(&desk);
    with_fault(&desk, &format!("{RUN} --fights 9 --out out --resume --checkpoint 999"), 2, "signal=KILL").unwrap();
    assert!(in_view(&desk) == old);
    let waiting = desk.files();
    desk.done("report out");
    let new = in_view(&desk);
    assert_eq!([&old, &new].map(|it| below(it, "fights").len()), [2, 3]);
    Some((waiting, [old, new]))
}

#[test]
fn a_kill_at_any_step_shows_no_part_of_a_table_and_loses_no_result() {
    let Some((waiting, [old, new])) = about_to_replace() else { return };
    let tables =
        |files: &Files| Files::from_iter(files.clone().into_iter().filter(|it| it.0 != Path::new("report.html")));
    for nth in 1.. {
        let desk = Desk::with(&waiting);
        if with_fault(&desk, "report out", nth, "signal=KILL").unwrap().status.success() {
            return assert!(nth > old.len() + new.len());
        }
        let seen = in_view(&desk);
        let is_of = |result: &Files| {
            let is_whole = |it: &str| below(&seen, it).is_empty() || below(&seen, it) == below(result, it);
            let is_own =
                seen.iter().all(|(path, bytes)| path.ends_with("report.html") || result.get(path) == Some(bytes));
            is_own
                && is_whole("fights")
                && (!seen.contains_key(Path::new("manifest.json")) || seen.len() == result.len())
        };
        assert!(is_of(&old) || is_of(&new), "{nth}");
        guardbreak::open(desk.at("out")).unwrap();
        assert!([&old, &new].map(tables).contains(&tables(&in_view(&desk))), "{nth}");
    }
}

/// That is how Windows treats a file that another program has open.
#[test]
fn a_file_that_cannot_be_moved_leaves_the_old_result_in_place_and_the_new_one_waiting() {
    let Some((waiting, [old, new])) = about_to_replace() else { return };
    let desk = Desk::with(&waiting);
    for nth in 1..=old.len() + new.len() + new.len() - 3 {
        assert_refused(
            &with_fault(&desk, "report out", nth, "error=EACCES").unwrap(),
            "`guardbreak report out` puts it",
        );
        assert!(in_view(&desk) == old, "{nth}");
    }
    desk.done("report out");
    assert!(files_in(&desk.at("out")) == new);
}

#[test]
fn init_leaves_only_whole_files() {
    let whole = Desk::with([("mine", "")]);
    whole.done("init");
    for (nth, fault, left) in [(1, "signal=KILL", 0), (2, "signal=KILL", 1), (2, "error=EACCES", 0)] {
        let desk = Desk::with([("mine", "")]);
        let Ok(output) = with_fault(&desk, "init", nth, fault) else { return crate::skipped("needs strace") };
        let found = ["roster.toml", "scenario.toml"].into_iter().filter(|file| desk.at(file).exists());
        let whole =
            found.inspect(|file| assert!(fs::read(desk.at(file)).unwrap() == fs::read(whole.at(file)).unwrap()));
        assert!(whole.count() == left && !output.status.success());
    }
}
