//! The options. A new one is a field of [`Options`] and a row of [`TABLE`].

use std::time::Duration;

use nom::Parser;
use nom::sequence::terminated;

use super::table_path::TablePath;
use super::{Cause, Dialect, Domain, Fault, Reply, Style};
use crate::notation::words::{end, integer};
use crate::notation::{Notation, quoted};
use crate::rules::{Move, RuleSet, Rules};
use crate::search::{SearchInfo, Settings, Skill};

/// A session's settings. Those that are `None` follow the dialect or the rule set.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) dialect: Dialect,
    pub rule_set: Option<RuleSet>,
    pub draw_plies: Option<u32>,
    repetition: Option<bool>,
    pub notation: Option<Notation>,
    pub split_captures: bool,
    search: Settings,
    pub(super) ponder: bool,
    shows_chances: bool,
    shows_fault_codes: bool,
    move_overhead: Option<Duration>,
    pub table_path: TablePath,
}

/// Nine-Morris-3D stops the clock only after it has shown the move.
const GBGP_MOVE_OVERHEAD: Duration = Duration::from_millis(300);
/// Nine-Morris-3D refuses an engine that does not list this option.
const TWELVE_MEN: &str = "TwelveMensMorris";

pub const CLEAR_HASH: &str = "Clear Hash";
const RULE_SETS: &[&str] = {
    let [first, second, third, fourth] = RuleSet::ALL;
    &[first.name(), second.name(), third.name(), fourth.name()]
};

struct Row {
    name: &'static str,
    domain: Domain,
    get: fn(&Options) -> String,
    /// Is given a value within the domain, in its usual spelling.
    set: fn(&mut Options, &str) -> Result<(), String>,
}

const TABLE: &[Row] = &[
    Row {
        name: "Rules",
        domain: Domain::Combo(RULE_SETS),
        get: |options| options.rules().set().to_string(),
        set: |options, value| store(&mut options.rule_set, value.parse::<RuleSet>()),
    },
    Row {
        name: "DrawPlies",
        domain: Domain::Spin { min: 0, max: i32::MAX as u32 },
        get: |options| options.rules().draw_plies().to_string(),
        set: |options, value| store(&mut options.draw_plies, value.parse::<u32>()),
    },
    Row {
        name: "Repetition",
        domain: Domain::Check,
        get: |options| options.rules().draws_by_repetition().to_string(),
        set: |options, value| store(&mut options.repetition, value.parse::<bool>()),
    },
    Row {
        name: "Notation",
        domain: Domain::Combo(&[Notation::Grid.name(), Notation::Wmd.name()]),
        get: |options| options.style().notation.to_string(),
        set: |options, value| store(&mut options.notation, value.parse::<Notation>()),
    },
    Row {
        name: "SplitCaptures",
        domain: Domain::Check,
        get: |options| options.split_captures.to_string(),
        set: |options, value| store(&mut options.split_captures, value.parse::<bool>()),
    },
    Row {
        name: "Threads",
        domain: Domain::Spin { min: 1, max: Settings::MAX_THREADS as u32 },
        get: |options| options.search.threads.to_string(),
        set: |options, value| store(&mut options.search.threads, value.parse::<usize>()),
    },
    Row {
        name: "Hash",
        domain: Domain::Spin { min: 1, max: Settings::MAX_HASH_MIB as u32 },
        get: |options| options.search.hash_mib.to_string(),
        set: |options, value| store(&mut options.search.hash_mib, value.parse::<usize>()),
    },
    Row { name: CLEAR_HASH, domain: Domain::Button, get: |_| String::new(), set: |_, _| Ok(()) },
    Row {
        name: "MultiPV",
        domain: Domain::Spin { min: 1, max: Settings::MAX_MULTI_PV as u32 },
        get: |options| options.search.multi_pv.to_string(),
        set: |options, value| store(&mut options.search.multi_pv, value.parse::<usize>()),
    },
    Row {
        name: "Ponder",
        domain: Domain::Check,
        get: |options| options.ponder.to_string(),
        set: |options, value| store(&mut options.ponder, value.parse::<bool>()),
    },
    Row {
        name: "MoveOverhead",
        domain: Domain::Spin { min: 0, max: 60_000 },
        get: |options| options.settings().move_overhead.as_millis().to_string(),
        set: |options, value| {
            store(&mut options.move_overhead, value.parse().map(Duration::from_millis))
        },
    },
    Row {
        name: "Skill",
        domain: Domain::Spin { min: Skill::LEAST.level() as u32, max: Skill::FULL.level() as u32 },
        get: |options| options.search.skill.level().to_string(),
        set: |options, value| store(&mut options.search.skill, value.parse().map(Skill::new)),
    },
    Row {
        name: "TablePath",
        domain: Domain::Text,
        get: |options| options.table_path.text(),
        set: |options, value| store(&mut options.table_path, TablePath::read(value)),
    },
    Row {
        name: "Seed",
        domain: Domain::Spin { min: 0, max: i32::MAX as u32 },
        get: |options| options.search.seed.unwrap_or(0).to_string(),
        set: |options, value| {
            store(
                &mut options.search.seed,
                value.parse().map(|seed: u64| (seed != 0).then_some(seed)),
            )
        },
    },
    Row {
        name: "UCI_ShowWDL",
        domain: Domain::Check,
        get: |options| options.shows_chances.to_string(),
        set: |options, value| store(&mut options.shows_chances, value.parse::<bool>()),
    },
    Row {
        name: "FaultCodes",
        domain: Domain::Check,
        get: |options| options.shows_fault_codes.to_string(),
        set: |options, value| store(&mut options.shows_fault_codes, value.parse::<bool>()),
    },
    Row {
        name: TWELVE_MEN,
        domain: Domain::Check,
        get: |options| options.has_twelve_men().to_string(),
        set: |options, value| {
            // A rule set that was chosen for the same board stays.
            if (value == "true") != options.has_twelve_men() {
                options.rule_set = (value == "true").then_some(RuleSet::Twelve);
            }
            Ok(())
        },
    },
];

fn store<T>(field: &mut impl From<T>, parsed: Result<T, impl ToString>) -> Result<(), String> {
    parsed.map(|value| *field = value.into()).map_err(|error| error.to_string())
}

impl Row {
    fn named(name: &str) -> Result<&'static Self, Fault> {
        let row = TABLE.iter().find(|row| row.name.eq_ignore_ascii_case(name));
        row.ok_or_else(|| Fault::new(name, Cause::UnknownOption))
    }
}

impl Options {
    /// Sets an option, or changes nothing.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let row = Row::named(name)?;
        let stored = row.domain.spelling_of(value).and_then(|value| (row.set)(self, &value));
        stored.map_err(|reason| Fault::new(row.name, Cause::BadOptionValue(reason)))
    }

    pub fn rules(&self) -> Rules {
        let preset = if self.is_gbgp() { RuleSet::Standard } else { RuleSet::House };
        let usual =
            self.rule_set.unwrap_or(preset).rules().with_repetition(self.repetition != Some(false));
        self.draw_plies.map_or(usual, |plies| usual.with_draw_plies(plies))
    }

    pub fn style(&self) -> Style {
        let preset = if self.is_gbgp() { Notation::Wmd } else { Notation::Grid };
        let Self { dialect, shows_chances, shows_fault_codes, .. } = *self;
        Style {
            dialect,
            notation: self.notation.unwrap_or(preset),
            shows_chances,
            shows_fault_codes,
        }
    }

    pub fn settings(&self) -> Settings {
        let preset = if self.is_gbgp() { GBGP_MOVE_OVERHEAD } else { self.search.move_overhead };
        let move_overhead = self.move_overhead.unwrap_or(preset);
        Settings { move_overhead, table_path: self.table_path.folder(), ..self.search.clone() }
    }

    /// What to tell the user if `TablePath` was set and does not fit the rules.
    pub fn note_on_tables(&self) -> Option<String> {
        self.table_path.note(self.rules())
    }

    /// `info` with each capture as a move of its own, if `SplitCaptures` asks for that.
    pub fn as_announced(&self, mut info: SearchInfo) -> SearchInfo {
        let steps = |mv: &Move| {
            mv.without_capture().into_iter().chain(mv.capture().map(Move::capture_alone))
        };
        for line in info.lines.iter_mut().filter(|_| self.split_captures) {
            line.moves = line.moves.iter().flat_map(steps).collect();
        }
        info
    }

    fn has_twelve_men(&self) -> bool {
        self.rules().set().stones() == RuleSet::Twelve.stones()
    }

    pub(super) fn name_the_tables_of(&self, other: &Self) -> bool {
        self.table_path == other.table_path && self.rules() == other.rules()
    }

    /// The handshake's `option` lines. Their defaults are the values in force, so that a frontend
    /// which sends them back undoes no preset.
    pub(super) fn listing(&self) -> Vec<Reply> {
        // Nine-Morris-3D reads no option without a default.
        let unlisted = if self.is_gbgp() { CLEAR_HASH } else { TWELVE_MEN };
        let listed = TABLE.iter().filter(|row| row.name != unlisted);
        listed
            .map(|row| Reply::Option { name: row.name, domain: row.domain, value: (row.get)(self) })
            .collect()
    }

    pub(super) fn is_gbgp(&self) -> bool {
        self.dialect == Dialect::Gbgp
    }
}

impl Domain {
    /// The usual spelling of `value`, or why it lies outside.
    fn spelling_of(self, value: &str) -> Result<String, String> {
        let refusal =
            |expected: String| format!("expected {expected}, found \"{}\"", quoted(value));
        match self {
            Self::Text | Self::Button => Ok(value.to_owned()),
            Self::Check => Self::Combo(&["true", "false"]).spelling_of(value),
            Self::Combo(choices) => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
                choice.map(ToString::to_string).ok_or_else(|| refusal(choices.join(" or ")))
            }
            Self::Spin { min, max } => match terminated(integer, end).parse(value) {
                Ok((_, n)) if (min.into()..=max.into()).contains(&n) => Ok(n.to_string()),
                _ => Err(refusal(format!("a whole number from {min} to {max}"))),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_option_takes_its_own_default() {
        let mut options = Options::default();
        for row in TABLE {
            let default = (row.get)(&options);
            assert_eq!(options.set(&row.name.to_uppercase(), &default), Ok(()));
            assert_eq!((row.get)(&options), default);
        }
    }
}
