//! Writing a record as PGN.

use super::tags::{self, Tags};
use super::tree::{Line, MoveNumber, Ply, Record};
use super::variants;
use crate::board::Side;
use crate::notation::Notation;
use crate::rules::{Position, Rules};

const LINE_WIDTH: usize = 79;
/// It marks the start of a game even after one that is cut off, so no comment may spell it out.
pub(super) const FIRST_TAG: &str = "[Event \"";

impl Record {
    /// The game as PGN, ending in an empty line so that games can be appended to one another.
    pub fn to_pgn(&self, notation: Notation) -> String {
        let (mut all, rules) = (self.roster(), self.rules);
        // The first release knows its four rules only by their names, with the draws in other tags.
        let released = [Rules::HOUSE, Rules::STANDARD, Rules::TWELVE, Rules::TWELVE_DRAW];
        let is_named =
            |it: &Rules| it.with_draw_plies(rules.draw_plies()) == rules.with_repetition(true);
        match self.known_rules() {
            Some(_) => all.set(tags::RULES, released.into_iter().find(is_named).unwrap_or(rules)),
            None => all.set(tags::GUESS, rules),
        }
        let is_known = self.known_rules().is_some();
        // A variant's name leaves the count open.
        let variant = self.tags.get(tags::VARIANT).and_then(variants::of_tag);
        if self.tags.get(tags::DRAW_PLIES).is_some() || is_known && variant != Some(rules) {
            all.set(tags::DRAW_PLIES, rules.draw_plies());
        }
        if self.start != rules.start() {
            // A set-up in another program's form stays so, for that program to read again.
            let given = self.tags.get(tags::FEN);
            let given = given.filter(|text| Position::parse(text, rules) == Ok(self.start));
            all.set(tags::SET_UP, 1);
            all.set(tags::FEN, given.map_or_else(|| self.start.to_string(), str::to_owned));
        }
        self.add_other_tags(&mut all);
        let is_stated = is_known || self.tags.get(tags::REPETITION).is_some();
        let outlasts_draw = self.game().moves().len() < self.line.plies.len();
        if is_stated && !rules.draws_by_repetition() || outlasts_draw {
            all.set(tags::REPETITION, tags::IGNORED);
        }
        all.set(tags::FORMAT, tags::FORMAT_VERSION);
        self.write(&all, notation)
    }

    /// PGN's seven tags.
    pub(super) fn roster(&self) -> Tags {
        let mut roster = Tags::default();
        for (name, unknown) in tags::ROSTER {
            let value = self.tags.get(name).unwrap_or(unknown);
            let date = padded_date(value).filter(|_| name == "Date");
            roster.set(name, date.as_deref().unwrap_or(value));
        }
        roster.set(tags::RESULT, self.result.score());
        roster
    }

    pub(super) fn add_other_tags(&self, all: &mut Tags) {
        for (name, value) in self.tags.iter() {
            let is_derived = tags::DERIVED.iter().any(|known| known.eq_ignore_ascii_case(name));
            if !is_derived && all.get(name).is_none() {
                all.set(name, value);
            }
        }
    }

    pub(super) fn write(&self, tags: &Tags, notation: Notation) -> String {
        let mut text = String::new();
        for (name, value) in tags.iter() {
            let value = on_one_line(value).replace('\\', r"\\").replace('"', r#"\""#);
            text += &format!("[{name} \"{value}\"]\n");
        }
        let mut movetext = Movetext { notation, words: Vec::new() };
        movetext.line(&self.line, self.first_number());
        movetext.words.push(self.result.score().to_owned());
        format!("{text}\n{}\n\n", wrapped(&movetext.words))
    }
}

/// `2024.3.1` as `2024.03.01`. A date with its year last could mean two days, and stays.
fn padded_date(date: &str) -> Option<String> {
    let parts = date.split(['.', '-', '/']).map(|part| part.parse::<u16>().ok());
    match parts.collect::<Option<Vec<_>>>()?[..] {
        [year @ 1000..=9999, month @ ..=12, day @ ..=31] => {
            Some(format!("{year}.{month:02}.{day:02}"))
        }
        _ => None,
    }
}

/// The moves as the pieces between which a line may break.
struct Movetext {
    notation: Notation,
    words: Vec<String>,
}

impl Movetext {
    fn line(&mut self, line: &Line, first: MoveNumber) {
        self.comments(&line.comments);
        let mut interrupted = true;
        for (ply, number) in line.plies.iter().zip(first.onwards()) {
            self.ply(ply, (interrupted || number.side == Side::White).then_some(number));
            ply.variations.iter().for_each(|variation| self.variation(variation, number));
            interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
        }
    }

    fn ply(&mut self, ply: &Ply, number: Option<MoveNumber>) {
        let number = number.map(|number| format!("{number} ")).unwrap_or_default();
        let sign = ply.glyphs.first().and_then(|glyph| glyph.sign());
        self.words.push(format!("{number}{}{}", ply.mv.display(self.notation), sign.unwrap_or("")));
        let numeric = ply.glyphs.iter().skip(usize::from(sign.is_some()));
        self.words.extend(numeric.map(|glyph| format!("${}", glyph.0)));
        self.comments(&ply.comments);
    }

    fn variation(&mut self, variation: &Line, first: MoveNumber) {
        let start = self.words.len();
        self.line(variation, first);
        if let Some(opening) = self.words.get_mut(start) {
            opening.insert(0, '(');
            self.words.last_mut().into_iter().for_each(|closing| closing.push(')'));
        }
    }

    /// PGN has no escape for a brace in a comment, so braces become round brackets.
    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            let text = on_one_line(comment).replace('{', "(").replace('}', ")");
            let text = format!("{{{}}}", text.trim()).replace(FIRST_TAG, "[Event\n\"");
            if text.chars().count() < LINE_WIDTH {
                self.words.push(text);
                continue;
            }
            // A line break reads back as one space, and a line that begins with % is dropped.
            let breaks = |(at, _): &(usize, &str)| {
                !text[..*at].ends_with(char::is_whitespace)
                    && !text[at + 1..].starts_with(|c: char| c.is_whitespace() || c == '%')
            };
            let mut start = 0;
            for (at, _) in text.match_indices(' ').filter(breaks) {
                self.words.push(text[start..at].to_owned());
                start = at + 1;
            }
            self.words.push(text[start..].to_owned());
        }
    }
}

fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

fn wrapped(words: &[String]) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for word in words {
        let length = word.chars().count();
        if width > 0 {
            let fits = width + 1 + length <= LINE_WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            width = if fits { width + 1 } else { 0 };
        }
        text += word;
        width += length;
    }
    text
}
