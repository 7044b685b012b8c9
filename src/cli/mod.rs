//! The command line: one file for each subcommand's flags.

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "muehle", version, about)]
struct Cli {}

/// Runs the `muehle` program with the process's arguments.
pub fn run() -> ExitCode {
    env_logger::init();
    Cli::parse();
    ExitCode::SUCCESS
}
