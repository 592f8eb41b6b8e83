//! The `guardbreak` program.

fn main() -> std::process::ExitCode {
    guardbreak::cli::main(std::env::args_os()).into()
}
