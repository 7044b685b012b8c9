//! The flags that mean the same in every subcommand.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use crate::notation::Notation;
use crate::protocol::{Fault, Options, TablePath};
use crate::rules::{PartialRules, Rules, RulesChoice, Switch};

const RULES_VARIABLE: &str = "MUEHLE_RULES";
const NOTATION_VARIABLE: &str = "MUEHLE_NOTATION";

/// A person's default from the environment.
fn usual<T: FromStr<Err: Display>>(variable: &str) -> anyhow::Result<Option<T>> {
    let text = std::env::var_os(variable).filter(|text| !text.is_empty());
    let parsed = text.map(|text| text.to_string_lossy().parse()).transpose();
    parsed.map_err(|error| anyhow::anyhow!("{variable}: {error}"))
}

/// Refuses a bad default before any command begins.
pub fn check_defaults() -> anyhow::Result<()> {
    usual::<Rules>(RULES_VARIABLE).and(usual::<Notation>(NOTATION_VARIABLE)).map(drop)
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct RulesFlags {
    /// A preset and any changes, such as tournament or house,flying=no; see `muehle rules`
    /// [default: $MUEHLE_RULES, or house]
    #[arg(long, value_name = "TEXT")]
    pub rules: Option<Rules>,
    /// The plies without a mill that draw; 0 for never [default: that of the rules]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(i32::MAX)))]
    pub draw_plies: Option<u32>,
    /// Let --rules and --draw-plies win over the rules that the input states
    #[arg(long)]
    pub override_rules: bool,
}

impl RulesFlags {
    /// The rules for input that may state its own.
    pub fn choice(self) -> RulesChoice {
        let text = self.rules.map_or(PartialRules::default(), Into::into);
        RulesChoice {
            asked: self.draw_plies.map_or(text, |plies| text.with_value(Switch::Draw, plies)),
            overrides: self.override_rules,
            usual: usual(RULES_VARIABLE).unwrap_or_default(),
        }
    }

    pub fn get(self) -> Rules {
        self.choice().rules()
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct NotationFlag {
    /// How points are written: grid or wmd. Both are always read [default: $MUEHLE_NOTATION, or grid]
    #[arg(long, value_name = "N")]
    pub notation: Option<Notation>,
}

impl NotationFlag {
    /// The notation, if the flag or the person's default names one.
    pub fn given(self) -> Option<Notation> {
        self.notation.or(usual(NOTATION_VARIABLE).unwrap_or_default())
    }

    pub fn get(self) -> Notation {
        self.given().unwrap_or_default()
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
        if let Some(rules) = self.rules.rules {
            options.set("Rules", &rules.to_string())?;
        }
        if let Some(plies) = self.rules.draw_plies {
            options.set("DrawPlies", &plies.to_string())?;
        }
        options.overrides_rules = self.rules.override_rules;
        options.usual_rules = self.rules.choice().usual;
        options.usual_notation = self.notation.given();
        options.notation = self.notation.notation.or(options.notation);
        options.table_path = self.tables.tables.clone().unwrap_or(options.table_path);
        Ok(options)
    }
}

/// Tells the user of something that is no error.
pub fn note(text: Option<impl Display>) {
    use std::io::Write;
    // With stderr gone, there is nobody to tell.
    text.map(|text| writeln!(std::io::stderr(), "note: {text}"));
}
