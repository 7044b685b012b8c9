//! Writing a record as PGN.

use super::{Line, MoveNumber, Ply, Record, Tags, tags};
use crate::board::Side;
use crate::notation::Notation;
use crate::rules::Position;

const LINE_WIDTH: usize = 79;

impl Record {
    /// The game as PGN, ending in an empty line so that games can be appended to one another.
    pub fn to_pgn(&self, notation: Notation) -> String {
        let mut text = String::new();
        for (name, value) in self.all_tags().iter() {
            let value = on_one_line(value).replace('\\', r"\\").replace('"', r#"\""#);
            text += &format!("[{name} \"{value}\"]\n");
        }
        let mut movetext = Movetext { notation, words: Vec::new() };
        movetext.line(&self.line, self.first_number());
        movetext.words.push(self.result.score().to_owned());
        format!("{text}\n{}\n\n", wrapped(&movetext.words))
    }

    fn all_tags(&self) -> Tags {
        let mut all = Tags::default();
        for (name, unknown) in tags::ROSTER {
            all.set(name, self.tags.get(name).unwrap_or(unknown));
        }
        all.set(tags::RESULT, self.result.score());
        all.set(tags::RULES, self.rules.set());
        all.set(tags::DRAW_PLIES, self.rules.draw_plies());
        if self.start != Position::START {
            // A set-up in another program's form stays so, for that program to read again.
            let given = self.tags.get(tags::FEN).filter(|text| text.parse() == Ok(self.start));
            all.set(tags::SET_UP, 1);
            all.set(tags::FEN, given.map_or_else(|| self.start.to_string(), str::to_owned));
        }
        for (name, value) in self.tags.iter() {
            if all.get(name).is_none() && !name.eq_ignore_ascii_case(tags::FEN) {
                all.set(name, value);
            }
        }
        all.set(tags::FORMAT, tags::FORMAT_VERSION);
        all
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
            self.words.push(format!("{{{text}}}"));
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
