//! `muehle openings`: the openings that a match would play, as a file for any manager.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::value_parser;

use super::arena_flags::{ListNotation, OPENINGS_HELP, RulesAndSeed};
use super::flags::TablesFlag;
use crate::arena::{MOST_ROUNDS, Openings};
use crate::files::with_rules;

#[derive(clap::Args)]
#[command(
    after_help = "Example: muehle openings random plies=6 value=draw --count 500 > drawn.txt"
)]
pub struct Args {
    /// Where the games begin [default: sharp]
    #[arg(value_name = "WORD", long_help = OPENINGS_HELP)]
    words: Vec<String>,
    /// How many to print at most
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_ROUNDS.into()))]
    count: u32,
    /// Do not name the rules on each line, for a manager that hands it to other engines
    #[arg(long)]
    bare: bool,
    #[command(flatten)]
    setting: RulesAndSeed,
    #[command(flatten)]
    tables: TablesFlag,
    #[command(flatten)]
    notation: ListNotation,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (choice, judge_for) = (self.setting.rules.choice(), |rules| self.tables.judge(rules));
        let mut openings =
            Openings::from_words(&self.words, choice, self.setting.seed, &judge_for)?;
        let mut stdout = BufWriter::new(io::stdout().lock());
        for opening in openings.first(self.count as usize)? {
            let line = opening.game.line(self.notation.get());
            writeln!(stdout, "{}", if self.bare { line } else { with_rules(line, opening.known) })?;
        }
        Ok(stdout.flush()?)
    }
}
