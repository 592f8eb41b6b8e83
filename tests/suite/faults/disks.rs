//! A disk that fills, a folder that cannot be written, and output that nobody takes.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

use super::{Desk, RUN, assert_refused};

const TEAMS: &str = "--source roster.toml --team Lancer:20 --team Slinger:20 --fights 4";

/// One of each way to write a folder.
fn writers() -> [String; 7] {
    [
        format!("{RUN} --fights 9 --resume --out out"),
        format!("{RUN} --fights 4 --tables ipc --out out"),
        format!("{RUN} --fights 4 --shard 1/2 --out out"),
        format!("tune {TEAMS} --vary Lancer.thrust.damage=1..2 --out out"),
        "moves roster.toml --out out".to_owned(),
        "report out".to_owned(),
        "init --as xlsx --into out".to_owned(),
    ]
}

#[test]
fn a_full_disk_changes_nothing() {
    let desk = Desk::with_result();
    let before = desk.files();
    for line in writers() {
        // The limit on a file's size, in blocks of 512 bytes, lets no file through, then the smallest, then all but the page.
        for blocks in if line.starts_with("init") { [0, 1, 4] } else { [0, 8, 200] } {
            let limited = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"");
            assert_refused(&desk.under(&["sh", "-c", &limited], &line).unwrap(), "make room on the disk");
            assert!(desk.files() == before, "{line}");
        }
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_and_can_still_be_read() {
    const NOBODY: u32 = 65534;
    let desk = Desk::with_result();
    let (before, allow) = (desk.files(), |path, mode| fs::set_permissions(desk.at(path), Permissions::from_mode(mode)));
    allow("", 0o755).and(allow("out", 0o555)).unwrap();
    let unprivileged = |line: &str| {
        let mut command = desk.command(line);
        if desk.at("out").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        command.output()
    };
    if let Ok(traced) = unprivileged("trace out --fight 1") {
        assert!(traced.status.success());
        writers().iter().for_each(|line| assert_refused(&unprivileged(line).unwrap(), "out: cannot write here"));
    } else {
        crate::skipped("only root can start the program");
    }
    allow("out", 0o755).unwrap();
    assert!(desk.files() == before);
}

#[test]
fn a_closed_pipe_costs_neither_the_result_nor_the_status() {
    let desk = Desk::with_result();
    let status = |line: &str| {
        let (_, closed) = std::io::pipe().unwrap();
        desk.command(line).stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap().code()
    };
    for line in writers().iter().map(String::as_str).chain(["export roster.toml", "trace out --fight 1", "--help"]) {
        assert_eq!(status(&line.replace("--out out", "--out other")), Some(0), "{line}");
    }
    assert_eq!(guardbreak::open(desk.at("other")).unwrap().command, "moves");
    assert_eq!(status("run missing.toml"), Some(2));
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_does_not_fit_is_a_failure() {
    let desk = Desk::with([("roster.toml", super::ROSTER)]);
    for line in ["export roster.toml", &format!("{RUN} --fights 2 --shard 1/2 --format csv")] {
        let output = desk.command(line).stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("No space left"));
    }
}

#[test]
fn no_link_leads_a_run_out_of_its_folder() {
    for link in ["out/fights", "out/.guardbreak-partial", "out/.guardbreak-partial/lock"] {
        let desk = Desk::with_result();
        fs::rename(desk.at("out/fights"), desk.at("mine")).unwrap();
        fs::create_dir_all(desk.at(link).parent().unwrap()).unwrap();
        symlink(desk.at(if link.ends_with("lock") { "roster.toml" } else { "mine" }), desk.at(link)).unwrap();
        let before = super::files_in(&desk.at("mine"));
        desk.refuses(&format!("{RUN} --fights 2 --out out"), "in the way");
        assert_refused(&desk.command("moves roster.toml --out out").output().unwrap(), "in the way");
        assert!(super::files_in(&desk.at("mine")) == before);
    }
}
