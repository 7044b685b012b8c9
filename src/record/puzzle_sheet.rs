//! Puzzles as one page to print, with their solutions at the end.

use super::tree::Record;
use crate::files::html;
use crate::notation::Notation;
use crate::rules::Game;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Puzzles</title>
<style>
body { font-family: sans-serif; max-width: 18cm; margin: auto }
figure { display: inline-block; width: 44%; margin: 1% 2%; vertical-align: top; break-inside: avoid }
svg { display: block; width: 100%; height: 6.6cm }
figcaption { text-align: center; font-size: 10pt }
h2 { break-before: page }
</style>
<h1>Puzzles</h1>
"#;

impl Record {
    /// Whether the record asks for its moves: it has a set-up, and a difficulty or a
    /// task in its event or its first comment.
    pub fn is_puzzle(&self) -> bool {
        let texts = self.line.comments.iter().map(String::as_str).chain(self.tags.get("Event"));
        let is_task = |text: &str| {
            ["puzzle", "aufgabe", "to move", "to play", "am zug"]
                .iter()
                .any(|task| text.to_lowercase().contains(task))
        };
        self.start != self.rules.start()
            && (self.difficulty().is_some() || texts.into_iter().any(is_task))
    }

    fn difficulty(&self) -> Option<u8> {
        self.tags.get("Difficulty")?.trim().parse().ok()
    }
}

/// An HTML page with the first position of each record, easiest first, and their moves at the end.
pub fn puzzle_sheet(mut puzzles: Vec<Record>, notation: Notation) -> String {
    puzzles.sort_by_key(Record::difficulty);
    let (mut figures, mut solutions) = (String::new(), String::new());
    for (puzzle, number) in puzzles.iter().zip(1..) {
        let picture = Game::from_position(puzzle.rules, puzzle.start).to_svg(notation);
        let mut remarks = puzzle.line.comments.clone();
        remarks.extend(puzzle.difficulty().map(|grade| format!("difficulty {grade}")));
        remarks.push(format!("{} rules", puzzle.rules));
        let remarks = html(&remarks.join(" · "));
        figures += &format!(
            "<figure>{picture}<figcaption><b>{number}.</b> {remarks}</figcaption></figure>\n"
        );
        let moves = puzzle.line.moves().map(|mv| mv.display(notation).to_string());
        solutions += &format!("<li>{}</li>\n", Vec::from_iter(moves).join(" "));
    }
    format!("{HEAD}{figures}<h2>Solutions</h2>\n<ol>\n{solutions}</ol>\n</html>\n")
}
