//! `muehle convert`: records in any layout to PGN, moves or positions.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::flags::{NotationFlag, RulesFlags, note};
use super::games::{Faults, Files, Found};
use crate::files::{Output, with_rules};
use crate::notation::SET_UP_WORD;
use crate::record::Record;
use crate::rules::{PartialRules, Rules};

#[derive(clap::Args)]
#[command(after_help = "The layout and the encoding are recognised. The rules that a game states \
    hold, and the flags fill what it leaves open. A game with a fault is named on standard error \
    and left out, and the status is then 1.\n\n\
    Examples:\n  muehle convert games.txt --notation wmd > games.pgn\n  \
    muehle convert games.pgn --to sanmill --into for-sanmill")]
pub struct Args {
    /// Files of games, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value_t = Target::Pgn, ignore_case = true)]
    to: Target,
    /// With moves or fen, list each variation too
    #[arg(long)]
    variations: bool,
    /// Write each game to a file of its own in this folder
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    rules: RulesFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// PGN, with tags, comments and variations
    Pgn,
    /// One line of whole moves for each game
    Moves,
    /// PGN as Sanmill's app imports it, which is one game at a time
    Sanmill,
    /// Every position of each game, one a line, without what has stood before it
    Fen,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (mut faults, mut lines) = (Faults::default(), 0);
        let is_bare = matches!(self.to, Target::Moves | Target::Fen);
        let mut games = Files::new(&self.files, self.rules.choice()).games().zip(1..).peekable();
        while let Some((found, number)) = games.next() {
            let is_crowded =
                self.to == Target::Sanmill && self.into.is_none() && games.peek().is_some();
            ensure!(
                !is_crowded,
                "Sanmill imports one game at a time; --into DIR writes a file for each"
            );
            let Some(found) = faults.unless(found) else { continue };
            found.print_notes();
            let record = found.tagged(found.record.clone());
            let Some(texts) = faults.unless(self.texts(&record, &found)) else { continue };
            let is_cut = is_bare && !self.variations && record.line.branches().nth(1).is_some();
            let place = found.place();
            note(is_cut.then(|| format!("{place}: --variations lists its variations too")));
            let write = |out: &mut dyn Write| -> io::Result<usize> {
                texts.map(|text| out.write_all(text.as_bytes()).map(|()| 1_usize)).sum()
            };
            let Some(folder) = &self.into else {
                // These lines have no room for the file's name.
                let origin = || format!("{place}: written from line {}", lines + 1);
                note((is_bare && found.origin.is_among_several).then(origin));
                lines += write(&mut io::stdout().lock())?;
                continue;
            };
            std::fs::create_dir_all(folder).with_context(|| format!("cannot make {folder:?}"))?;
            let name = format!("game-{number:03}.{}", if is_bare { "txt" } else { "pgn" });
            Output::to(&folder.join(name)).write(|file| write(file).map(drop))?;
        }
        Ok(faults.status())
    }

    /// The whole game, or each of its lines.
    fn texts<'a>(
        &self,
        record: &'a Record,
        found: &Found,
    ) -> Result<Box<dyn Iterator<Item = String> + 'a>> {
        let (notation, rules) = (self.notation.get(), record.line_rules());
        let is_set_up = self.to == Target::Moves && record.start != record.rules.start();
        let set_up =
            move || format!(" {SET_UP_WORD}{}", record.start.to_string().replace(' ', "_"));
        // A bare line is guessed to be under the default anyway.
        let is_plain = rules == PartialRules::guessing(Rules::default())
            && self.rules.get() == Rules::default();
        let branches = record.line.branches().take(if self.variations { usize::MAX } else { 1 });
        let line = move |text: String| match (text.is_empty() || is_plain) && !is_set_up {
            true => text + "\n",
            false => {
                let line = with_rules(text, rules) + &is_set_up.then(set_up).unwrap_or_default();
                format!("{}\n", line.trim_start())
            }
        };
        Ok(match self.to {
            Target::Pgn => Box::new([record.to_pgn(notation)].into_iter()),
            Target::Sanmill => {
                Box::new([record.to_sanmill().with_context(|| found.place())?].into_iter())
            }
            Target::Fen => Box::new(branches.enumerate().flat_map(move |(index, (ply, moves))| {
                let (tags, rules) = (Default::default(), record.rules.with_repetition(false));
                let branch = Record { tags, rules, line: moves.into_iter().collect(), ..*record };
                branch
                    .positions()
                    .into_iter()
                    .skip(ply + usize::from(index > 0))
                    .map(move |at| line(at.to_string()))
            })),
            Target::Moves => Box::new(branches.map(move |(_, moves)| {
                let names = moves.iter().map(|mv| mv.display(notation).to_string());
                line(Vec::from_iter(names).join(" "))
            })),
        })
    }
}
