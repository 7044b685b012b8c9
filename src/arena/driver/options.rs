//! The options that set an engine to the referee's rules, or the reason why none can.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::error::OtherRules;
use super::output::EngineLine;
use super::proto::Proto;
use super::sanmill;
use super::spec::{Conditions, EngineSpec};
use crate::rules::{Rules, Switch};

const RULES: &str = "Rules";
const DRAW_PLIES: &str = "DrawPlies";
const GBGP_TWELVE: &str = "TwelveMensMorris";
/// How the `id name` begins of a GBGP engine that passes over `go nodes` and searches on.
const IGNORES_NODES: &str = "Muhle Intelligence";
/// More options than this are a flood.
const MOST_OPTIONS: usize = 1000;

/// What an engine says of itself, and how it is set up.
#[derive(Clone, Debug, Default)]
pub struct Configuration {
    name: String,
    /// Whether each of its options is a button, by its name in lower case.
    listed: HashMap<String, bool>,
    pub proto: Proto,
    pub options: Vec<(String, String)>,
    /// What may not be as the user wants it.
    pub warnings: Vec<String>,
    /// Whether there is no way to tell it the rules.
    pub is_untold: bool,
}

impl Configuration {
    pub fn hear(&mut self, line: EngineLine) {
        match line {
            EngineLine::Name(name) => self.name = name,
            EngineLine::Option { name, is_button } if self.listed.len() < MOST_OPTIONS => {
                self.listed.insert(name.to_lowercase(), is_button);
            }
            _ => {}
        }
    }

    fn lists(&self, name: &str) -> bool {
        self.listed.contains_key(&name.to_lowercase())
    }

    /// Sets an option if the engine has it.
    fn offer(&mut self, name: &str, value: impl ToString) {
        self.options.extend(self.lists(name).then(|| (name.to_owned(), value.to_string())));
    }

    /// Once the engine has been heard.
    pub fn settle(&mut self, spec: &EngineSpec, conditions: &Conditions) -> Result<()> {
        let is_sanmill = spec.proto == Proto::Uci && self.name.starts_with(sanmill::NAME);
        self.proto = if is_sanmill { Proto::Sanmill } else { spec.proto };
        if self.proto == Proto::Sanmill {
            sanmill::OPTIONS.iter().for_each(|(name, value)| self.offer(name, value));
            self.offer(sanmill::SEED_OPTION, conditions.seed);
        }
        self.set_rules(spec, conditions.rules).map_err(|cause| OtherRules(cause.to_string()))?;
        let heeds_limits = spec.limits.nodes.is_none() || !self.name.starts_with(IGNORES_NODES);
        ensure!(heeds_limits, "it ignores a node limit; give it depth, movetime or tc instead");
        for (name, value) in &spec.options {
            let is_button = self.listed.get(&name.to_lowercase());
            self.warnings.extend(is_button.is_none().then(|| format!("it lists no option {name}")));
            match (is_button, value.as_str()) {
                (Some(true), "false") => {}
                (Some(true), _) => self.options.push((name.clone(), String::new())),
                _ => self.options.push((name.clone(), value.clone())),
            }
        }
        Ok(())
    }

    fn set_rules(&mut self, spec: &EngineSpec, rules: Rules) -> Result<()> {
        self.offer(RULES, rules.name());
        self.offer(DRAW_PLIES, rules.draw_plies());
        let given = |name: &str| spec.options.iter().find(|it| it.0.eq_ignore_ascii_case(name));
        let mut lacking = Vec::new();
        match self.proto {
            _ if self.lists(RULES) => {
                // `Repetition` changes no legal move.
                let mut switches = Switch::ALL.into_iter().filter(|&it| it != Switch::Repetition);
                let own = switches.find_map(|it| given(&it.name().replace('-', "")));
                own.map_or(Ok(()), |(name, _)| bail!("give --rules in place of option.{name}"))?;
            }
            Proto::Uci | Proto::Ugi => self.is_untold = true,
            Proto::Sanmill => {
                for switch in Switch::ALL {
                    let (name, value) = sanmill::option(switch, rules);
                    let is_default = value == sanmill::option(switch, Rules::STANDARD).1;
                    let agrees = given(name).is_none_or(|(_, own)| Some(own) == value.as_ref());
                    ensure!(agrees || value.is_none(), "give --rules in place of option.{name}");
                    match value.filter(|_| self.lists(name) || is_default) {
                        Some(value) => self.offer(name, value),
                        None => lacking.push(switch),
                    }
                }
                // What follows from another switch is not named beside it.
                if lacking.contains(&Switch::Draw) {
                    lacking.retain(|&switch| switch != Switch::EndgameDraw);
                }
            }
            Proto::Gbgp => {
                let is_twelve = rules.has_diagonals() && self.lists(GBGP_TWELVE);
                is_twelve.then(|| self.offer(GBGP_TWELVE, true));
                let own = if is_twelve { Rules::TWELVE } else { Rules::STANDARD };
                lacking.extend(rules.changes_from(own));
                lacking.retain(|&switch| switch != Switch::Draw || !self.lists(DRAW_PLIES));
            }
        }
        let named = lacking.iter().map(|&switch| format!("{switch}={}", rules.get(switch)));
        let usual = |near: Rules, &switch| near.with_value(switch, Rules::STANDARD.value(switch));
        let (named, near) =
            (Vec::from_iter(named).join(" and "), lacking.iter().fold(rules, usual));
        ensure!(named.is_empty(), "it cannot be set to {named} of {rules}; give --rules {near}");
        Ok(())
    }
}
