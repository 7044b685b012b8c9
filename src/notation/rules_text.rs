//! Rules as text: `tournament`, or `lasker,stones=6,draw=0`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use nom::bytes::complete::take_till;
use nom::character::complete::char;
use nom::combinator::{opt, rest};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::rules::{PartialRules, Rules, Switch};
use crate::words::is_space;
use crate::words::quoted;

/// What a line of data says before its rules text.
pub const RULES_WORD: &str = "rules=";

/// Why text is not a rules text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// It does not begin with a preset.
    #[error("\"{0}\" is not a preset; begin with {list}", list = one_of(Rules::PRESETS.map(|it| it.0)))]
    NoSuchPreset(String),
    /// It changes something that is no switch.
    #[error("\"{0}\" is not a switch; after the preset, set {list}", list = one_of(Switch::ALL.map(Switch::name)))]
    NoSuchSwitch(String),
    /// A switch lacks its value, or has one that it cannot take.
    #[error("{0} takes {values}, not \"{1}\"", values = .0.values())]
    BadValue(Switch, String),
}

fn one_of<'a>(words: impl AsRef<[&'a str]>) -> String {
    match words.as_ref() {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        words => words.concat(),
    }
}

impl Switch {
    /// What it takes, in words.
    pub fn values(self) -> String {
        match self.range() {
            Some(range) if self == Self::Stones => format!("{} to {}", range.start(), range.end()),
            Some(range) => format!("0 (never) to {}", range.end()),
            None => one_of(self.words()),
        }
    }

    /// The [`Rules::value`] that `text` spells.
    fn read(self, text: &str) -> Result<u32, RulesError> {
        let word = self.words().iter().position(|word| word.eq_ignore_ascii_case(text));
        let number = || text.parse().ok().filter(|n| self.range().is_some_and(|it| it.contains(n)));
        let value = word.map(|place| place as u32).or_else(number);
        value.ok_or_else(|| RulesError::BadValue(self, quoted(text)))
    }
}

impl FromStr for Switch {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, RulesError> {
        let known = Self::ALL.into_iter().find(|switch| switch.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| RulesError::NoSuchSwitch(quoted(name)))
    }
}

/// The text before the first `sign`, and that after it.
fn split(text: &str, sign: char) -> (&str, &str) {
    let parsed: IResult<_, _> =
        (take_till(|c| c == sign), opt(preceded(char(sign), rest))).parse(text);
    let (before, after) = parsed.map_or((text, None), |(_, parts)| parts);
    (before.trim_matches(is_space), after.unwrap_or_default().trim_matches(is_space))
}

impl PartialRules {
    /// This, with `switch` set to the value that `text` spells.
    pub fn with(self, switch: Switch, text: &str) -> Result<Self, RulesError> {
        Ok(self.with_value(switch, switch.read(text)?))
    }

    /// The switches that a rules text names after its preset.
    pub fn named_in(text: &str) -> Result<Self, RulesError> {
        Self::default().changed(split(text, ',').1)
    }

    fn changed(mut self, mut changes: &str) -> Result<Self, RulesError> {
        while !changes.is_empty() {
            let (change, later) = split(changes, ',');
            let (name, value) = split(change, '=');
            (self, changes) = (self.with(name.parse()?, value)?, later);
        }
        Ok(self)
    }
}

/// A rules text, or only its changes. A `?` after the preset makes that a guess.
impl FromStr for PartialRules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (first, changes) = split(text, ',');
        match first.strip_suffix('?') {
            _ if first.contains('=') => Self::default().changed(text),
            Some(preset) => Self::guessing(preset.parse()?).changed(changes),
            None => text.parse::<Rules>().map(Into::into),
        }
    }
}

/// A rules text if nothing is left open, and else the guess and each switch that is stated.
impl fmt::Display for PartialRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.over(Rules::default());
        if self.complete().is_some() {
            return rules.fmt(f);
        }
        let stated = Switch::ALL.into_iter().filter(|&switch| self.states(switch));
        let guess = self.guess.map(|preset| format!("{preset}?")).into_iter();
        f.pad(&guess.chain(stated.map(|switch| rules.change(switch))).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let name = split(text, ',').0;
        let known = Self::PRESETS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (_, preset) = known.ok_or_else(|| RulesError::NoSuchPreset(quoted(name)))?;
        Ok(PartialRules::named_in(text)?.over(preset))
    }
}

impl Rules {
    /// The value of `switch`, as a text spells it.
    pub fn get(self, switch: Switch) -> String {
        let value = self.value(switch);
        switch.words().get(value as usize).map_or_else(|| value.to_string(), ToString::to_string)
    }

    /// These rules with `switch` set to the value that `text` spells.
    pub fn with(self, switch: Switch, text: &str) -> Result<Self, RulesError> {
        Ok(self.with_value(switch, switch.read(text)?))
    }

    /// The preset that these rules are written from: the one that needs the fewest changes, where
    /// one of the draws counts least.
    pub fn preset(self) -> (&'static str, Self) {
        let distance = |&(_, preset): &(&str, Self)| {
            let changes = self.changes_from(preset);
            let is_draw = |switch: &Switch| matches!(switch, Switch::Draw | Switch::Repetition);
            let of_moves = changes.clone().filter(|switch| !is_draw(switch)).count();
            (of_moves, changes.count(), preset != Self::STANDARD)
        };
        Self::PRESETS.into_iter().min_by_key(distance).unwrap_or(Self::PRESETS[0])
    }

    /// The text without `draw`, for where the count stands beside it.
    pub fn name(self) -> String {
        self.text(|switch| switch != Switch::Draw)
    }

    /// The word by which a line of data names these rules: `rules=lasker`.
    pub fn word(self) -> String {
        format!("{RULES_WORD}{self}")
    }

    fn text(self, is_wanted: fn(Switch) -> bool) -> String {
        let (name, preset) = self.preset();
        let changes = self.changes_from(preset).filter(|&switch| is_wanted(switch));
        changes.fold(name.to_owned(), |text, switch| text + "," + &self.change(switch))
    }

    /// `switch` with its value, as in `flying=no`.
    pub(crate) fn change(self, switch: Switch) -> String {
        format!("{switch}={}", self.get(switch))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(|_| true))
    }
}

/// A line of data without its [`Rules::word`], and what that states.
pub fn split_rules(line: &str) -> Result<(Cow<'_, str>, PartialRules), RulesError> {
    let (mut others, mut stated) = (Vec::new(), PartialRules::default());
    if !line.contains('=') {
        return Ok((line.into(), stated));
    }
    for word in line.split(is_space).filter(|word| !word.is_empty()) {
        match word.split_at_checked(RULES_WORD.len()) {
            Some((start, text)) if start.eq_ignore_ascii_case(RULES_WORD) => {
                stated = text.parse::<PartialRules>()?.or(stated);
            }
            _ => others.push(word),
        }
    }
    Ok((others.join(" ").into(), stated))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::many_rules;

    fn written(text: &str) -> String {
        text.parse::<Rules>().map_or_else(|error| error.to_string(), |rules| rules.to_string())
    }

    #[test]
    fn texts_that_mean_the_same_are_written_alike() {
        for (text, expected) in [
            ("standard,captures=each,draw=40", "tournament"),
            (" Standard, Protection = Unless-Last, draw=20 ", "house"),
            ("standard,flying=early,sliding=early,stones=10", "lasker"),
            ("twelve,full-board=draw,mill-return=no,endgame-draw=10", "morabaraba"),
            ("standard,flying=early,full-board=draw,endgame-draw=100", "standard"),
            ("house,draw=100", "house,draw=100"),
            ("standard,draw=40", "standard,draw=40"),
            ("lasker,draw=0,stones=6", "lasker,stones=6,draw=0"),
            ("lasker,flying=late", "lasker,flying=late"),
        ] {
            assert_eq!(written(text), expected);
        }
    }

    #[test]
    fn any_rules_come_back_from_their_text() {
        for rules in many_rules(5_000) {
            assert_eq!(rules.to_string().parse(), Ok(rules));
            let named = rules.name().parse::<Rules>().unwrap();
            assert_eq!(named.with_draw_plies(rules.draw_plies()), rules);
            let part = PartialRules::from(rules).without(Switch::Draw);
            assert_eq!(part.to_string().parse(), Ok(part));
            let guess: PartialRules = PartialRules::guessing(rules).to_string().parse().unwrap();
            assert_eq!((guess.over(Rules::HOUSE), guess.complete()), (rules, None));
        }
    }

    #[test]
    fn a_bad_text_names_the_switch_and_its_values() {
        for (text, message) in [
            ("house,flying=yes", "flying takes late, early or no, not \"yes\""),
            ("house,captures", "captures takes one or each, not \"\""),
            ("house,stones=13", "stones takes 3 to 12, not \"13\""),
            ("house,draw=-1", "draw takes 0 (never) to 2147483647, not \"-1\""),
            ("house,fly=no", "\"fly\" is not a switch; after the preset, set stones, diagonals,"),
            ("flying=no", "\"flying=no\" is not a preset; begin with house, standard,"),
        ] {
            assert!(written(text).starts_with(message), "{}", written(text));
        }
    }

    #[test]
    fn a_line_names_its_rules_in_one_word() {
        let (rest, stated) = split_rules("d6 f4 Rules=lasker,draw=0 d2").unwrap();
        assert_eq!(
            (&*rest, stated.complete()),
            ("d6 f4 d2", Some(Rules::LASKER.with_draw_plies(0)))
        );
        assert!(split_rules("d6 rules=chess").is_err());
    }
}
