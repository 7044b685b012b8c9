//! The options. A new one is a field of [`Options`] and a row of [`TABLE`].

use std::time::Duration;

use nom::Parser;
use nom::sequence::terminated;

use super::table_path::TablePath;
use super::{Cause, Dialect, Domain, Fault, Reply, Style};
use crate::words::quoted;
use crate::words::{end, integer};
use crate::{
    Notation, PartialRules, Rules, RulesChoice, RulesError, SearchInfo, Settings, Skill, Switch,
};

/// A session's settings. Those that are `None` follow the dialect or `Rules`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) dialect: Dialect,
    rules: Option<Rules>,
    /// What `TwelveMensMorris` has said since. It sets aside only rules with other stones.
    twelve_men: Option<bool>,
    /// Those that were set on their own. They survive a change of `rules`.
    switches: PartialRules,
    /// Whether these win over the rules that a `position` names.
    pub overrides_rules: bool,
    /// The person's defaults, which GBGP's outrank.
    pub usual_rules: Option<Rules>,
    pub usual_notation: Option<Notation>,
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
/// The value of a switch's option that leaves it to `Rules`.
pub(super) const AS_RULES: &str = "preset";

struct Row {
    name: &'static str,
    domain: Domain,
    get: fn(&Options) -> String,
    /// Is given a value within the domain, in its usual spelling.
    set: fn(&mut Options, &str) -> Result<(), String>,
}

/// The option for a switch that follows `Rules` until it is set.
macro_rules! switch_row {
    ($name:literal, $switch:expr) => {
        Row {
            name: $name,
            domain: Domain::Switch($switch),
            get: |options| match options.switches.states($switch) {
                true => options.rules().get($switch),
                false => AS_RULES.to_owned(),
            },
            set: |options, value| options.set_switch($switch, value),
        }
    };
}

const TABLE: &[Row] = &[
    Row {
        name: "Rules",
        domain: Domain::Rules,
        get: |options| options.chosen().unwrap_or(options.preset()).to_string(),
        set: |options, value| options.set_rules(value).map_err(|error| error.to_string()),
    },
    Row {
        name: "DrawPlies",
        domain: Domain::Spin { min: 0, max: i32::MAX as u32 },
        get: |options| options.rules().draw_plies().to_string(),
        set: |options, value| options.set_switch(Switch::Draw, value),
    },
    Row {
        name: "Repetition",
        domain: Domain::Check,
        get: |options| options.rules().draws_by_repetition().to_string(),
        set: |options, value| {
            options.set_switch(Switch::Repetition, if value == "true" { "yes" } else { "no" })
        },
    },
    switch_row!("Stones", Switch::Stones),
    switch_row!("Diagonals", Switch::Diagonals),
    switch_row!("Sliding", Switch::Sliding),
    switch_row!("Flying", Switch::Flying),
    switch_row!("Protection", Switch::Protection),
    switch_row!("Captures", Switch::Captures),
    switch_row!("FullBoard", Switch::FullBoard),
    switch_row!("MillReturn", Switch::MillReturn),
    switch_row!("EndgameDraw", Switch::EndgameDraw),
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
        set: |options, value| store(&mut options.twelve_men, value.parse::<bool>()),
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

    /// What a switch's own option holds gives way only if `text` names that switch.
    fn set_rules(&mut self, text: &str) -> Result<(), RulesError> {
        let (rules, named) = (text.parse()?, PartialRules::named_in(text)?);
        let named = Switch::ALL.into_iter().filter(|&switch| named.states(switch));
        (self.rules, self.switches) =
            (Some(rules), named.fold(self.switches, PartialRules::without));
        self.twelve_men = None;
        Ok(())
    }

    fn set_switch(&mut self, switch: Switch, value: &str) -> Result<(), String> {
        self.switches = match value.eq_ignore_ascii_case(AS_RULES) {
            true => self.switches.without(switch),
            false => self.switches.with(switch, value).map_err(|error| error.to_string())?,
        };
        Ok(())
    }

    fn chosen(&self) -> Option<Rules> {
        let has_twelve = self.rules.is_some_and(|rules| rules.stones() == Rules::TWELVE.stones());
        match self.twelve_men {
            Some(wanted) if wanted != has_twelve => wanted.then_some(Rules::TWELVE),
            _ => self.rules,
        }
    }

    /// The rules while `Rules` is not set.
    fn preset(&self) -> Rules {
        if self.is_gbgp() { Rules::STANDARD } else { self.usual_rules.unwrap_or_default() }
    }

    /// The rules for a game that may name its own.
    pub fn choice(&self) -> RulesChoice {
        let asked = self.switches.or(self.chosen().map(Into::into).unwrap_or_default());
        let usual = (self.is_gbgp() || self.usual_rules.is_some()).then(|| self.preset());
        RulesChoice { asked, overrides: self.overrides_rules, usual }
    }

    pub fn rules(&self) -> Rules {
        self.choice().rules()
    }

    pub fn style(&self) -> Style {
        let preset =
            if self.is_gbgp() { Notation::Wmd } else { self.usual_notation.unwrap_or_default() };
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
        let mut settings = self.search.clone();
        settings.move_overhead = self.move_overhead.unwrap_or(preset);
        settings.table_path = self.table_path.folder();
        settings
    }

    /// `info` with each capture as a move of its own, if `SplitCaptures` asks for that.
    pub fn as_announced(&self, mut info: SearchInfo) -> SearchInfo {
        for line in info.lines.iter_mut().filter(|_| self.split_captures) {
            line.moves = line.moves.iter().flat_map(|mv| mv.parts()).collect();
        }
        info
    }

    fn has_twelve_men(&self) -> bool {
        self.rules().stones() == Rules::TWELVE.stones()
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
            Self::Text | Self::Button | Self::Rules | Self::Switch(_) => Ok(value.to_owned()),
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
