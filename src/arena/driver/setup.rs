//! The options that set an engine to the referee's rules, or the reason why none can.

use anyhow::{Result, ensure};

use super::{Dialect, sanmill};
use crate::arena::spec::EngineSpec;
use crate::rules::{RuleSet, Rules};

const RULES: &str = "Rules";
const DRAW_PLIES: &str = "DrawPlies";
/// More options than this are a flood.
const MOST_OPTIONS: usize = 1000;

/// What an engine says of itself in the handshake.
#[derive(Debug, Default)]
pub struct Identity {
    pub name: String,
    options: Vec<String>,
}

/// How an engine is set up.
#[derive(Debug, Default)]
pub struct Setup {
    pub dialect: Dialect,
    pub options: Vec<(String, String)>,
    /// What may not be as the user wants it.
    pub warnings: Vec<String>,
}

impl Identity {
    pub fn add_option(&mut self, name: String) {
        if self.options.len() < MOST_OPTIONS {
            self.options.push(name);
        }
    }

    fn lists(&self, name: &str) -> bool {
        self.options.iter().any(|listed| listed.eq_ignore_ascii_case(name))
    }
}

impl Setup {
    pub fn new(spec: &EngineSpec, identity: &Identity, rules: Rules, seed: u64) -> Result<Self> {
        let is_sanmill = spec.dialect == Dialect::Uci && identity.name.starts_with(sanmill::NAME);
        let dialect = if is_sanmill { Dialect::Sanmill } else { spec.dialect };
        let mut setup = Self { dialect, ..Self::default() };
        if dialect == Dialect::Sanmill {
            sanmill::OPTIONS.iter().for_each(|(name, value)| setup.offer(identity, name, value));
            setup.offer(identity, sanmill::SEED_OPTION, seed);
        }
        setup.set_rules(identity, rules)?;
        ensure!(
            dialect != Dialect::Gbgp || spec.limits.nodes.is_none() || identity.lists(RULES),
            "GBGP has no node limit; give it depth, movetime or tc instead"
        );
        for (name, _) in spec.options.iter().filter(|(name, _)| !identity.lists(name)) {
            setup.warnings.push(format!("it lists no option {name}"));
        }
        setup.options.extend(spec.options.iter().cloned());
        Ok(setup)
    }

    /// Sets an option if the engine has it.
    fn offer(&mut self, identity: &Identity, name: &str, value: impl ToString) {
        if identity.lists(name) {
            self.options.push((name.to_owned(), value.to_string()));
        }
    }

    fn set_rules(&mut self, identity: &Identity, rules: Rules) -> Result<()> {
        let (set, plies) = (rules.set(), rules.draw_plies());
        self.offer(identity, RULES, set);
        self.offer(identity, DRAW_PLIES, plies);
        if !identity.lists(RULES) && matches!(self.dialect, Dialect::Gbgp | Dialect::Sanmill) {
            return self.set_standard_engine(identity, rules);
        }
        if !identity.lists(RULES) {
            self.warnings.push(format!("cannot set it to {set} rules: it has no option {RULES}"));
        } else if !identity.lists(DRAW_PLIES) && rules != set.rules() {
            self.warnings.push(format!("cannot set its draw count: it has no option {DRAW_PLIES}"));
        }
        Ok(())
    }

    /// For the dialects whose engines are known to play tournament rules only.
    fn set_standard_engine(&mut self, identity: &Identity, rules: Rules) -> Result<()> {
        let (set, plies) = (rules.set(), rules.draw_plies());
        ensure!(set == RuleSet::Standard, "it cannot play {set} rules; give --rules standard");
        if self.dialect == Dialect::Sanmill {
            let (fewest, most) = sanmill::DRAW_PLIES.into_inner();
            ensure!(
                sanmill::DRAW_PLIES.contains(&plies),
                "it cannot play with --draw-plies {plies}, only with {fewest} to {most}"
            );
            sanmill::DRAW_OPTIONS.iter().for_each(|name| self.offer(identity, name, plies));
        } else {
            ensure!(
                rules == Rules::STANDARD || identity.lists(DRAW_PLIES),
                "it cannot play with --draw-plies {plies}, only with {}",
                Rules::STANDARD.draw_plies()
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn setup(dialect: Dialect, name: &str, options: &[&str], rules: Rules) -> Result<Setup> {
        let user = vec![("skilllevel".to_owned(), "3".to_owned())];
        let spec = EngineSpec { dialect, options: user, ..EngineSpec::default() };
        let options = options.iter().chain(&["SkillLevel"]).map(|&name| name.into()).collect();
        Setup::new(&spec, &Identity { name: name.into(), options }, rules, 1)
    }

    #[test]
    fn sanmill_is_recognised_and_the_users_options_come_last() {
        let rules = Rules::STANDARD.with_draw_plies(40);
        let setup = setup(Dialect::Uci, "TGF Mill Rust", &sanmill::DRAW_OPTIONS, rules).unwrap();
        let sent: Vec<_> = setup.options.iter().map(|(name, to)| format!("{name}={to}")).collect();
        assert_eq!(setup.dialect, Dialect::Sanmill);
        assert_eq!(sent, ["SkillLevel=30", "NMoveRule=40", "EndgameNMoveRule=40", "skilllevel=3"]);
    }

    #[test]
    fn rules_that_an_engine_is_known_to_lack_are_refused() {
        for dialect in [Dialect::Gbgp, Dialect::Sanmill] {
            assert!(setup(dialect, "", &[], Rules::STANDARD).is_ok());
            assert!(setup(dialect, "", &[], Rules::HOUSE).is_err());
            assert!(setup(dialect, "", &[], Rules::STANDARD.with_draw_plies(0)).is_err());
            assert!(setup(dialect, "", &[RULES, DRAW_PLIES], Rules::HOUSE).is_ok());
        }
    }

    #[test]
    fn unknown_rules_are_a_warning() {
        let warnings = setup(Dialect::Ugi, "", &[], Rules::HOUSE).unwrap().warnings;
        assert_eq!(warnings, ["cannot set it to house rules: it has no option Rules"]);
    }
}
