//! The command line: one file for each subcommand's flags.

mod analyse;
mod arena_flags;
mod bench;
mod check;
mod completions;
mod convert;
mod diagram;
mod fastchess;
mod flags;
mod game_start;
mod games;
mod go;
mod man;
mod matches;
mod meter;
mod openings;
mod patterns;
mod play;
mod presets;
mod probe;
mod report;
mod rules;
#[cfg(feature = "web")]
mod serve;
mod solve;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "tune")]
mod tune;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use clap::{Parser, Subcommand};

use self::flags::EngineFlags;
use self::game_start::GameStart;
use self::presets::Presets;
use crate::files::printable;
use crate::protocol::run_daemon;

/// A Nine Men's Morris (Mühle) engine.
///
/// Without a command it speaks UCI, UGI or GBGP on standard input and output, as the first line
/// asks. Type `help` there for its commands.
#[derive(Parser)]
#[command(name = "muehle", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Tool>,
    #[command(flatten)]
    engine: EngineFlags,
    /// Exit with status 1 at the first fault
    #[arg(long)]
    strict: bool,
}

#[derive(Subcommand)]
enum Tool {
    /// Print the best move in a position
    Go(go::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// List the presets of the rules, or say what a rules text means
    Rules(rules::Args),
    /// Search fixed positions, and print the node signature and the speed
    Bench(bench::Args),
    /// Score each move of a game, a file of games or a position
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Write game records as PGN, for Sanmill, or as moves or positions
    Convert(convert::Args),
    /// Draw a position as SVG
    Diagram(diagram::Args),
    /// Look up the proven value of each position in a list
    Probe(probe::Args),
    /// Compute the tables for perfect play, or check them
    Solve(solve::Args),
    /// Play and analyse on a board in the browser
    #[cfg(feature = "web")]
    Serve(serve::Args),
    /// Play engines against each other
    Match(matches::Args),
    /// Try a program against all that a match and the meter will ask of it
    Check(check::Args),
    /// Merge the parts of a match, or rate the players of any games
    Report(report::Args),
    /// Print openings for a match
    Openings(openings::Args),
    /// Measure how often engines give away value
    Meter(meter::Args),
    /// Make the embedded network and tables again
    #[cfg(feature = "train")]
    Train(train::Args),
    /// Tune the search's constants for few errors
    #[cfg(feature = "tune")]
    Tune(tune::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Write the man pages
    Man(man::Args),
}

impl Cli {
    fn run(self) -> anyhow::Result<ExitCode> {
        flags::check_defaults()?;
        match self.command {
            None => talk(&self.engine, self.strict).map(status),
            Some(Tool::Go(args)) => args.run().map(status),
            Some(Tool::Rules(args)) => args.run().map(status),
            Some(Tool::Bench(args)) => args.run().map(status),
            Some(Tool::Analyse(args)) => args.run().map(status),
            Some(Tool::Convert(args)) => args.run().map(status),
            Some(Tool::Diagram(args)) => args.run().map(status),
            Some(Tool::Play(args)) => args.run().map(status),
            Some(Tool::Solve(args)) => args.run().map(status),
            #[cfg(feature = "web")]
            Some(Tool::Serve(args)) => args.run().map(status),
            Some(Tool::Match(args)) => args.run().map(status),
            Some(Tool::Probe(args)) => args.run().map(status),
            Some(Tool::Check(args)) => args.run().map(status),
            Some(Tool::Report(args)) => args.run().map(status),
            Some(Tool::Openings(args)) => args.run().map(status),
            Some(Tool::Meter(args)) => args.run().map(status),
            #[cfg(feature = "train")]
            Some(Tool::Train(args)) => args.run().map(status),
            #[cfg(feature = "tune")]
            Some(Tool::Tune(args)) => args.run().map(status),
            Some(Tool::Completions(args)) => args.run().map(status),
            Some(Tool::Man(args)) => args.run().map(status),
        }
    }
}

/// Lets a subcommand return `()` or an `ExitCode`.
fn status(ending: impl std::process::Termination) -> ExitCode {
    ending.report()
}

fn talk(engine: &EngineFlags, strict: bool) -> anyhow::Result<()> {
    let fatal = run_daemon(engine.options()?, strict).context("cannot start the engine")?;
    fatal.map_or(Ok(()), |fault| Err(fault.into()))
}

/// Runs the `muehle` program with `arguments`, of which the first is its name.
pub fn run(arguments: Vec<OsString>) -> ExitCode {
    // It fails only if the host has run the program before.
    env_logger::try_init().ok();
    Cli::parse_from(fastchess::translate(arguments)).run().unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        // With stderr gone too, the status is all that is left to tell.
        writeln!(io::stderr(), "muehle: {}", printable(&format!("{error:#}"))).ok();
        ExitCode::FAILURE
    })
}

/// Whether the reader of our output has left, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_flags_are_consistent() {
        <super::Cli as clap::CommandFactory>::command().debug_assert();
    }
}
