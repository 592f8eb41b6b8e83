//! The scripts that `clap_complete` writes for shells.

use std::process::Command;

use crate::commands::{printed, program};

#[test]
fn each_shells_script_has_every_command_of_the_help() {
    let help = printed(&["--help"]);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = Vec::from_iter(listed.filter_map(|line| line[2..].split(' ').next()).filter(|it| !it.is_empty()));
    assert!(commands.contains(&"matrix"), "{help}");
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = printed(&["completions", shell]);
        for word in commands.iter().chain(&["time-limit"]) {
            assert!(script.contains(word), "{shell}: {word}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_script_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = program(&["completions", "zsh"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn bash_completes_commands_flags_and_values() {
    let offers = |typed: &str| {
        let script = r#"eval "$("$0" completions bash)"
            COMP_WORDS=(guardbreak "$@") COMP_CWORD=$#
            _guardbreak guardbreak "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
            printf %s "${COMPREPLY[*]}""#;
        let mut bash = Command::new("bash");
        bash.args(["-c", script, env!("CARGO_BIN_EXE_guardbreak")]).args(typed.split(' '));
        String::from_utf8(bash.output().unwrap().stdout).unwrap()
    };
    assert_eq!(offers("sens"), "sensitivity");
    assert_eq!(offers("run --swe"), "--sweep");
    assert_eq!(offers("matrix --format j"), "json");
}
