//! The `penney` command.

fn main() -> std::process::ExitCode {
    penney::cli::run(std::env::args_os()).into()
}
