//! The options that set an engine to the referee's rules, or the reason why none can.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::output::EngineLine;
use super::proto::Proto;
use super::sanmill;
use super::spec::EngineSpec;
use crate::rules::Rules;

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
    /// What may not be as the user wants it.
    pub warnings: Vec<String>,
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
        all.set_rules(engine, rules)?;
        ensure!(
            spec.limits.nodes.is_none() || !engine.name.starts_with(IGNORES_NODES),
            "it ignores a node limit; give it depth, movetime or tc instead"
        );
        for (name, value) in &spec.options {
            let is_button = engine.options.get(&name.to_lowercase());
            all.warnings.extend(is_button.is_none().then(|| format!("it lists no option {name}")));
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

    fn set_rules(&mut self, engine: &Handshake, rules: Rules) -> Result<()> {
        let set = rules.with_draw_plies(rules.preset().1.draw_plies());
        self.offer(engine, RULES, set.name());
        self.offer(engine, DRAW_PLIES, rules.draw_plies());
        if !engine.lists(RULES) && matches!(self.proto, Proto::Gbgp | Proto::Sanmill) {
            return self.set_known_engine(engine, rules);
        }
        if !engine.lists(RULES) {
            self.warnings.push(format!("cannot set it to {set} rules: it has no option {RULES}"));
        } else if !engine.lists(DRAW_PLIES) && rules != set {
            self.warnings.push(format!("cannot set its draw count: it has no option {DRAW_PLIES}"));
        }
        Ok(())
    }

    /// For the dialects whose engines' rules are known.
    fn set_known_engine(&mut self, engine: &Handshake, rules: Rules) -> Result<()> {
        let (set, plies) = (rules.preset().1, rules.draw_plies());
        ensure!(!set.spares_mills(), "it cannot play {set} rules; give --rules standard");
        let game_options = if self.proto == Proto::Sanmill {
            let (fewest, most) = sanmill::DRAW_PLIES.into_inner();
            ensure!(
                sanmill::DRAW_PLIES.contains(&plies),
                "it cannot play with --draw-plies {plies}, only with {fewest} to {most}"
            );
            sanmill::DRAW_OPTIONS.iter().for_each(|name| self.offer(engine, name, plies));
            sanmill::game_options(set)
        } else {
            ensure!(!set.draws_full_board(), "it cannot play {set} rules; give --rules twelve");
            ensure!(
                rules == set || engine.lists(DRAW_PLIES),
                "it cannot play with --draw-plies {plies}, only with {}",
                set.draw_plies()
            );
            Vec::from_iter(set.board().has_diagonals().then(|| (GBGP_TWELVE, true.to_string())))
        };
        for (name, value) in game_options {
            ensure!(engine.lists(name), "it cannot play {set} rules: it has no option {name}");
            self.offer(engine, name, value);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SANMILL: &str = "NMoveRule EndgameNMoveRule PiecesCount HasDiagonalLines BoardFullAction";

    /// The options that are sent, and then the warnings.
    fn sent(proto: Proto, name: &str, options: &str, rules: Rules) -> Result<String> {
        let user = [("skilllevel", "3"), ("Clear", "true"), ("Reset", "false")];
        let user = user.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        let spec = EngineSpec { proto, options: user, ..EngineSpec::default() };
        let mut engine = Handshake { name: name.into(), ..Handshake::default() };
        for name in options.split(' ').chain(["SkillLevel", "Clear", "Reset"]) {
            engine.add(EngineLine::Option {
                name: name.into(),
                is_button: name.len() == 5 && name != RULES,
            });
        }
        let all = Configuration::new(&spec, &engine, rules, 1)?;
        let options = all.options.iter().map(|(name, value)| format!("{name}={value}"));
        Ok(Vec::from_iter(options.chain(all.warnings)).join(" "))
    }

    #[test]
    fn sanmill_is_recognised_and_the_users_options_come_last() {
        assert_eq!(
            sent(Proto::Uci, "TGF Mill Rust", SANMILL, Rules::STANDARD.with_draw_plies(40))
                .unwrap(),
            "SkillLevel=30 NMoveRule=40 EndgameNMoveRule=40 skilllevel=3 Clear="
        );
    }

    #[test]
    fn other_engines_are_set_to_twelve_mens_morris() {
        for (rules, full_board) in [(Rules::TWELVE, 0), (Rules::TWELVE_DRAW, 4)] {
            let game = format!("PiecesCount=12 HasDiagonalLines=true BoardFullAction={full_board}");
            assert!(sent(Proto::Sanmill, "", SANMILL, rules).unwrap().contains(&game));
        }
        let gbgp = |rules| sent(Proto::Gbgp, "", GBGP_TWELVE, rules);
        assert!(gbgp(Rules::TWELVE).unwrap().starts_with("TwelveMensMorris=true"));
        assert!(gbgp(Rules::STANDARD).unwrap().starts_with("skilllevel"));
        assert!(gbgp(Rules::TWELVE_DRAW).is_err());
    }

    #[test]
    fn rules_that_an_engine_is_known_to_lack_are_refused() {
        for proto in [Proto::Gbgp, Proto::Sanmill] {
            assert!(sent(proto, "", "", Rules::STANDARD).is_ok());
            for rules in [Rules::HOUSE, Rules::STANDARD.with_draw_plies(0), Rules::TWELVE] {
                assert!(sent(proto, "", "", rules).is_err());
                assert!(sent(proto, "", "Rules DrawPlies", rules).is_ok());
            }
        }
    }

    #[test]
    fn unknown_rules_are_a_warning() {
        let all = sent(Proto::Ugi, "", "", Rules::HOUSE).unwrap();
        assert!(all.ends_with("cannot set it to house rules: it has no option Rules"));
    }
}
