//! The `gameplan` command.

fn main() -> std::process::ExitCode {
    experiments::Gameplan::new().main()
}
