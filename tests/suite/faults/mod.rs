//! Whatever goes wrong around a run, earlier results stay whole and nothing partial looks complete.

mod crowds;
mod damage;
#[cfg(unix)]
mod disks;
mod games;
#[cfg(target_os = "linux")]
mod kills;
mod names;
mod sharing;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::commands::program;
use crate::patches::write;

const ROSTER: &str = include_str!("../../data/stored/version-1/roster.toml");
const RUN: &str = "run --source roster.toml --team Lancer:20 --team Slinger:20 --threads 1";

/// Files by their paths within a folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Every file under a folder.
pub fn files_in(folder: &Path) -> Files {
    let mut files = Files::new();
    for entry in fs::read_dir(folder).into_iter().flatten().map(Result::unwrap) {
        let (path, name) = (entry.path(), PathBuf::from(entry.file_name()));
        if path.is_dir() {
            files.extend(files_in(&path).into_iter().map(|(below, bytes)| (name.join(below), bytes)));
        } else {
            files.insert(name, fs::read(path).unwrap());
        }
    }
    files
}

/// A folder of its own to type commands in.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn with(files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        write(desk.0.path(), files);
        desk
    }

    /// It has a small game in `roster.toml`, and in `out` a result whose fights are in two parts.
    fn with_result() -> Self {
        let desk = Self::with([("roster.toml", ROSTER)]);
        desk.done(&format!("{RUN} --fights 3 --out out"));
        desk.done(&format!("{RUN} --fights 6 --out out --resume"));
        desk
    }

    pub fn at(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn files(&self) -> Files {
        files_in(self.0.path())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = program(&Vec::from_iter(line.split_whitespace()));
        command.current_dir(self.0.path());
        command
    }

    /// The same command, started by another program.
    #[cfg(unix)]
    fn under(&self, starter: &[&str], line: &str) -> std::io::Result<Output> {
        let mut command = Command::new(starter[0]);
        command.args(&starter[1..]).arg(env!("CARGO_BIN_EXE_guardbreak")).args(line.split_whitespace());
        command.current_dir(self.0.path()).output()
    }

    /// Standard output of a command that succeeds.
    #[track_caller]
    pub fn done(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The command is refused with these words, and changes no file.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &str) {
        let before = self.files();
        assert_refused(&self.command(line).output().unwrap(), words);
        assert!(self.files() == before, "{line}");
    }

    /// Changes a JSON file.
    pub fn edit(&self, file: &str, change: impl FnOnce(&mut serde_json::Value)) {
        let mut json = serde_json::from_slice(&fs::read(self.at(file)).unwrap()).unwrap();
        change(&mut json);
        fs::write(self.at(file), json.to_string()).unwrap();
    }
}

/// It ended with status 2, these words and a way out.
#[track_caller]
fn assert_refused(output: &Output, words: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains(words) && said.contains("\nhelp: "), "{said}");
}
