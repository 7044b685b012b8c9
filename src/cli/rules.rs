//! `muehle rules`.

use std::io::{self, Write};

use super::flags::RulesFlags;
use crate::rules::{Rules, Switch};

#[derive(clap::Args)]
#[command(after_help = "Example: muehle rules lasker,stones=6,draw=0")]
pub struct Args {
    /// A preset and any changes. Without it, the presets and the switches are listed
    text: Option<Rules>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let lines = self.text.map_or_else(listing, meaning);
        Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
    }
}

fn settings(rules: Rules, switches: impl Iterator<Item = Switch>) -> Vec<String> {
    switches.map(|switch| rules.change(switch)).collect()
}

fn meaning(rules: Rules) -> Vec<String> {
    let switches = settings(rules, Switch::ALL.into_iter()).join(" ");
    let sentences = rules.describe().into_iter().map(|sentence| format!("  {sentence}"));
    [rules.to_string()].into_iter().chain(sentences).chain([switches]).collect()
}

fn listing() -> Vec<String> {
    let mut lines = vec!["Presets:".to_owned()];
    lines.extend(Rules::PRESETS.map(|(name, rules)| {
        match settings(rules, rules.changes_from(Rules::STANDARD)).join(",") {
            changes if changes.is_empty() => format!("  {name:14}as most programs play"),
            changes => format!("  {name:14}standard,{changes}"),
        }
    }));
    lines.push("\nSwitches, with the value in standard:".to_owned());
    lines.extend(Switch::ALL.map(|switch| {
        format!("  {switch:14}{:12}{}", Rules::STANDARD.get(switch), switch.values())
    }));
    lines.push(format!(
        "\nA rules text is a preset and any changes: house,flying=no. `muehle rules TEXT` explains one.\n\
         Your default is {}; MUEHLE_RULES sets it.",
        RulesFlags::default().get()
    ));
    lines
}
