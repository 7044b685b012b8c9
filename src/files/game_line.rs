//! A game on one line: a position, moves or both, and then its rules.

use anyhow::ensure;
use nom::Parser;
use nom::bytes::complete::is_a;
use nom::character::complete::digit1;

use super::rows::Row;
use crate::notation::{MoveText, Notation, RULES_WORD, Refusal, split_rules};
use crate::rules::{Game, PartialRules, Rules, RulesChoice};

impl Row {
    /// The item's words, apart from the rules that they or a `rules` column state.
    pub fn words_and_rules(&self) -> anyhow::Result<(String, PartialRules)> {
        let (words, stated) = split_rules(self.item())?;
        let column =
            self.get("rules").filter(|cell| !cell.is_empty()).map(str::parse).transpose()?;
        let column: PartialRules = column.unwrap_or_default();
        let agree = stated.or(column).facts() == column.or(stated).facts();
        ensure!(agree, "it names the rules {stated}, but its rules column {column}");
        Ok((words.split_whitespace().collect::<Vec<_>>().join(" "), stated.or(column)))
    }
}

impl Game {
    /// Reads what follows the protocol's `position`, or a position or moves alone.
    pub(crate) fn of_line(words: &str, rules: Rules) -> Result<Self, Refusal> {
        let (start, moves) = match words.to_ascii_lowercase().find("moves") {
            Some(at) => (words[..at].trim(), &words[at + "moves".len()..]),
            None if listed(words).next().is_some_and(is_move) => ("startpos", words),
            None => (words, ""),
        };
        let start = start.trim_start_matches("position ").trim_start_matches("fen ");
        let moves = &Vec::from_iter(listed(moves)).join(" ");
        Self::read(
            rules.into(),
            Some(start).filter(|it| !it.eq_ignore_ascii_case("startpos")),
            moves,
        )
    }

    /// What [`Self::of_line`] reads, and cutegames too.
    pub(crate) fn line(&self, notation: Notation) -> String {
        let is_set_up = self.start() != self.rules().start();
        let mut words = vec![if is_set_up { self.start().to_string() } else { "startpos".into() }];
        words.extend(self.moves().first().map(|_| "moves".to_owned()));
        words.extend(self.moves().iter().map(|mv| mv.display(notation).to_string()));
        words.join(" ")
    }
}

fn is_move(word: &str) -> bool {
    word.parse::<MoveText>().is_ok()
}

/// `word` without its move number. `1.d6` has one, but `1.1` is a point.
pub fn unnumbered(word: &str) -> &str {
    match (digit1::<_, ()>, is_a(".")).parse(word) {
        Ok((rest, _)) if !is_move(word) => rest,
        _ => word,
    }
}

fn listed(moves: &str) -> impl Iterator<Item = &str> {
    moves.split([' ', ',', ';']).map(unnumbered).filter(|word| !word.is_empty())
}

/// `words` and what is `known` of their rules.
pub fn with_rules(words: String, known: PartialRules) -> String {
    if known.is_empty() { words } else { format!("{words} {RULES_WORD}{known}") }
}

/// What to tell a user whose flags have given way to the `rules` of a file.
pub fn overruled(choice: RulesChoice, rules: Rules) -> Option<String> {
    let note = || {
        format!("the file's rules ({rules}) win over the flags, unless --override-rules is given")
    };
    (choice.asked.over(rules) != rules).then(note)
}
