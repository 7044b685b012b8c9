//! The flags that mean the same in every subcommand.

use std::path::PathBuf;

use crate::notation::Notation;
use crate::protocol::{Fault, Options, TablePath};
use crate::rules::{RuleSet, Rules};

#[derive(clap::Args, Clone, Copy)]
pub struct RulesFlags {
    /// The rule set: house, standard, twelve or twelve-draw [default: house]
    #[arg(long, value_name = "R")]
    pub rules: Option<RuleSet>,
    /// The plies without a mill that draw; 0 for never [default: the rule set's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(i32::MAX)))]
    pub draw_plies: Option<u32>,
}

impl RulesFlags {
    /// The rules, if either flag is there.
    pub fn given(self) -> Option<Rules> {
        (self.rules.is_some() || self.draw_plies.is_some()).then(|| self.get())
    }

    pub fn get(self) -> Rules {
        let usual = self.rules.unwrap_or_default().rules();
        self.draw_plies.map_or(usual, |plies| usual.with_draw_plies(plies))
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct NotationFlag {
    /// How points are written: grid or wmd. Both are always read [default: grid]
    #[arg(long, value_name = "N")]
    pub notation: Option<Notation>,
}

impl NotationFlag {
    pub fn get(self) -> Notation {
        self.notation.unwrap_or_default()
    }
}

#[derive(clap::Args, Clone)]
pub struct TablesFlag {
    /// The folder of the tables, or none [default: where `muehle solve` writes]
    #[arg(long, value_name = "DIR", value_parser = TablePath::read)]
    pub tables: Option<TablePath>,
}

impl TablesFlag {
    /// The folder, with a note on stderr if one was named that has no set for `rules`.
    pub fn get(&self, rules: Rules) -> Option<PathBuf> {
        let path = self.tables.clone().unwrap_or_default();
        note(path.note(rules));
        path.folder()
    }
}

/// All of these, and `--option`, for a command that starts an engine.
#[derive(clap::Args)]
pub struct EngineFlags {
    #[command(flatten)]
    pub rules: RulesFlags,
    #[command(flatten)]
    pub notation: NotationFlag,
    #[command(flatten)]
    pub tables: TablesFlag,
    #[command(flatten)]
    pub presets: super::Presets,
}

impl EngineFlags {
    /// The options, among which a flag outranks `--option`.
    pub fn options(&self) -> Result<Options, Fault> {
        let mut options = self.presets.options()?;
        options.rule_set = self.rules.rules.or(options.rule_set);
        options.draw_plies = self.rules.draw_plies.or(options.draw_plies);
        options.notation = self.notation.notation.or(options.notation);
        options.table_path = self.tables.tables.clone().unwrap_or(options.table_path);
        Ok(options)
    }
}

/// Tells the user of something that is no error.
pub fn note(text: Option<impl std::fmt::Display>) {
    use std::io::Write;
    // With stderr gone, there is nobody to tell.
    text.map(|text| writeln!(std::io::stderr(), "note: {text}"));
}
