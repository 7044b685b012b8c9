//! The `muehle` program.

fn main() -> std::process::ExitCode {
    muehle::run_command_line(std::env::args_os().collect())
}
