//! The options that set an engine to the referee's rules, or the reason why none can.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::error::OtherRules;
use super::output::EngineLine;
use super::proto::Proto;
use super::sanmill;
use super::spec::EngineSpec;
use crate::rules::{Rules, Switch};

const RULES: &str = "Rules";
const DRAW_PLIES: &str = "DrawPlies";
const GBGP_TWELVE: &str = "TwelveMensMorris";
/// How the `id name` begins of a GBGP engine that passes over `go nodes` and searches on.
const IGNORES_NODES: &str = "Muhle Intelligence";
/// More options than this are a flood.
const MOST_OPTIONS: usize = 1000;

/// What an engine says of itself.
#[derive(Debug, Default)]
pub struct Handshake {
    name: String,
    /// Whether each option is a button, by its name in lower case.
    options: HashMap<String, bool>,
}

/// How an engine is set up.
#[derive(Debug, Default)]
pub struct Configuration {
    pub proto: Proto,
    pub options: Vec<(String, String)>,
    pub remarks: Remarks,
}

/// What may not be as the user wants it.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    pub warnings: Vec<String>,
    /// Whether there was no way to tell it the rules.
    pub is_untold: bool,
}

impl Handshake {
    pub fn add(&mut self, line: EngineLine) {
        match line {
            EngineLine::Name(name) => self.name = name,
            EngineLine::Option { name, is_button } if self.options.len() < MOST_OPTIONS => {
                self.options.insert(name.to_lowercase(), is_button);
            }
            _ => {}
        }
    }

    fn lists(&self, name: &str) -> bool {
        self.options.contains_key(&name.to_lowercase())
    }
}

impl Configuration {
    pub fn new(spec: &EngineSpec, engine: &Handshake, rules: Rules, seed: u64) -> Result<Self> {
        let is_sanmill = spec.proto == Proto::Uci && engine.name.starts_with(sanmill::NAME);
        let proto = if is_sanmill { Proto::Sanmill } else { spec.proto };
        let mut all = Self { proto, ..Self::default() };
        if proto == Proto::Sanmill {
            sanmill::OPTIONS.iter().for_each(|(name, value)| all.offer(engine, name, value));
            all.offer(engine, sanmill::SEED_OPTION, seed);
        }
        all.set_rules(spec, engine, rules).map_err(|cause| OtherRules(cause.to_string()))?;
        ensure!(
            spec.limits.nodes.is_none() || !engine.name.starts_with(IGNORES_NODES),
            "it ignores a node limit; give it depth, movetime or tc instead"
        );
        for (name, value) in &spec.options {
            let is_button = engine.options.get(&name.to_lowercase());
            all.remarks
                .warnings
                .extend(is_button.is_none().then(|| format!("it lists no option {name}")));
            match (is_button, value.as_str()) {
                (Some(true), "false") => {}
                (Some(true), _) => all.options.push((name.clone(), String::new())),
                _ => all.options.push((name.clone(), value.clone())),
            }
        }
        Ok(all)
    }

    /// Sets an option if the engine has it.
    fn offer(&mut self, engine: &Handshake, name: &str, value: impl ToString) {
        if engine.lists(name) {
            self.options.push((name.to_owned(), value.to_string()));
        }
    }

    fn set_rules(&mut self, spec: &EngineSpec, engine: &Handshake, rules: Rules) -> Result<()> {
        self.offer(engine, RULES, rules.name());
        self.offer(engine, DRAW_PLIES, rules.draw_plies());
        let given = |name: &str| spec.options.iter().find(|it| it.0.eq_ignore_ascii_case(name));
        let mut lacking = Vec::new();
        match self.proto {
            _ if engine.lists(RULES) => {
                // `Repetition` changes no legal move.
                let switches = Switch::ALL.into_iter().filter(|&it| it != Switch::Repetition);
                let own = switches.into_iter().find_map(|it| given(&it.name().replace('-', "")));
                own.map_or(Ok(()), |(name, _)| bail!("give --rules in place of option.{name}"))?;
            }
            Proto::Uci | Proto::Ugi => self.remarks.is_untold = true,
            Proto::Sanmill => {
                for switch in Switch::ALL {
                    let (name, value) = sanmill::option(switch, rules);
                    let is_default = value == sanmill::option(switch, Rules::STANDARD).1;
                    let agrees = given(name).is_none_or(|(_, own)| Some(own) == value.as_ref());
                    ensure!(agrees || value.is_none(), "give --rules in place of option.{name}");
                    match value.filter(|_| engine.lists(name) || is_default) {
                        Some(value) => self.offer(engine, name, value),
                        None => lacking.push(switch),
                    }
                }
                // What follows from another switch is not named beside it.
                if lacking.contains(&Switch::Draw) {
                    lacking.retain(|&switch| switch != Switch::EndgameDraw);
                }
            }
            Proto::Gbgp => {
                let is_twelve = rules.has_diagonals() && engine.lists(GBGP_TWELVE);
                self.options.extend(is_twelve.then(|| (GBGP_TWELVE.into(), true.to_string())));
                let changes =
                    rules.changes_from(if is_twelve { Rules::TWELVE } else { Rules::STANDARD });
                lacking
                    .extend(changes.filter(|&it| it != Switch::Draw || !engine.lists(DRAW_PLIES)));
            }
        }
        let named = Vec::from_iter(lacking.iter().map(|&it| format!("{it}={}", rules.get(it))));
        let nearest =
            lacking.iter().fold(rules, |near, &it| near.with_value(it, Rules::STANDARD.value(it)));
        let named = named.join(" and ");
        ensure!(
            lacking.is_empty(),
            "it cannot be set to {named} of {rules}; give --rules {nearest}"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The options that are sent to an engine that lists `options` and all of Sanmill's, or the fault.
    fn sent(proto: Proto, name: &str, options: &str, rules: &str) -> String {
        let user = [("skilllevel", "3"), ("Clear", "true"), ("Reset", "false")];
        let user = user.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        let spec = EngineSpec { proto, options: user, ..EngineSpec::default() };
        let mut engine = Handshake { name: name.into(), ..Handshake::default() };
        let switches = Switch::ALL.map(|switch| sanmill::option(switch, Rules::HOUSE).0);
        for name in options.split(' ').chain(switches).chain(["SkillLevel", "Clear", "Reset"]) {
            let is_button = ["Clear", "Reset"].contains(&name);
            engine.add(EngineLine::Option { name: name.into(), is_button });
        }
        match Configuration::new(&spec, &engine, rules.parse().unwrap(), 1) {
            Ok(all) => all.options.iter().map(|(name, value)| format!("{name}={value} ")).collect(),
            Err(fault) => fault.to_string(),
        }
    }

    #[test]
    fn sanmill_is_set_to_the_game_or_the_switch_is_named() {
        for (rules, part) in [
            ("standard", "SkillLevel=30 PiecesCount=9"),
            ("standard", "ThreefoldRepetitionRule=true skilllevel=3 Clear= "),
            ("tournament", "MayRemoveMultiple=true"),
            ("standard,draw=150", " NMoveRule=150 EndgameNMoveRule=150"),
            (
                "lasker,flying=late",
                "=10 HasDiagonalLines=false MayMoveInPlacingPhase=true MayFly=true",
            ),
            (
                "morabaraba",
                "=4 RestrictRepeatedMillsFormation=true NMoveRule=100 EndgameNMoveRule=10",
            ),
            ("standard,flying=no,protection=never", "MayFly=false MayRemoveFromMillsAlways=true"),
            ("lasker", "to flying=early of lasker; give --rules lasker,flying=late"),
            ("house", "to protection=unless-last of"),
            ("standard,stones=6,draw=0", "to stones=6 and draw=0 of"),
            ("morabaraba,sliding=early", "to mill-return=no of"),
        ] {
            let sent = sent(Proto::Uci, "TGF Mill Rust", "", rules);
            assert!(sent.contains(part), "{rules}: {sent}");
        }
    }

    #[test]
    fn so_is_a_gbgp_engine() {
        for (options, rules, start) in [
            (GBGP_TWELVE, "twelve", "TwelveMensMorris=true"),
            (GBGP_TWELVE, "standard", "skilllevel"),
            (GBGP_TWELVE, "twelve-draw", "it cannot be set to full-board=draw of"),
            ("", "tournament", "it cannot be set to captures=each and draw=40 of"),
            ("Rules DrawPlies", "house,draw=9", "Rules=house DrawPlies=9"),
        ] {
            assert!(sent(Proto::Gbgp, "", options, rules).starts_with(start), "{rules}");
        }
    }
}
