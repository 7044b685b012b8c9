//! A position as an SVG picture.

use crate::board::{Bitboard, Point, Side};
use crate::notation::Notation;
use crate::rules::Game;

/// The distance between neighbouring rows and columns.
const STEP: u32 = 50;
const INK: &str = "#33291c";
const MARK: &str = "#c8372d";

impl Game {
    /// The board as a standalone SVG image, with the last move, the stones in hand, and whose turn
    /// it is.
    ///
    /// ```
    /// use muehle::{Game, Notation, Rules};
    ///
    /// let mut game = Game::new(Rules::TWELVE);
    /// game.enter("d6".parse()?)?;
    /// assert!(game.to_svg(Notation::Wmd).contains("Black to move"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self, notation: Notation) -> String {
        let (position, caption) = (self.position(), self.caption());
        let lines: String = self.rules().board().mills().iter().map(|&mill| line(mill)).collect();
        let mut parts = vec![
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="450" "#.to_owned()
                + r#"viewBox="0 0 400 450" role="img" font-family="sans-serif" font-size="14" "#
                + &format!(r#"text-anchor="middle" fill="{INK}">"#),
            format!("<title>{caption}: {position}</title>"),
            r##"<rect width="400" height="450" rx="8" fill="#f0dcb0"/>"##.to_owned(),
            format!(r#"<path d="{lines}" stroke="{INK}" stroke-width="2.5"/>"#),
        ];
        for (index, file) in (1..=7).zip('a'..) {
            let (row, column) = match notation {
                Notation::Grid => (index, index.to_string()),
                Notation::Wmd => (8 - index, file.to_string()),
            };
            parts.push(format!(r#"<text x="16" y="{}">{row}</text>"#, index * STEP + 5));
            parts.push(format!(r#"<text x="{}" y="390">{column}</text>"#, index * STEP));
        }
        for point in Point::READING_ORDER {
            let stone = |fill| format!(r#"r="18" fill="{fill}" stroke="{INK}" stroke-width="2""#);
            parts.push(match position.stone_at(point) {
                Some(Side::White) => circle(point, &stone("#fff")),
                Some(Side::Black) => circle(point, &stone("#1b1b1b")),
                None => circle(point, r#"r="4.5""#),
            });
        }
        if let Some(last) = self.moves().last() {
            let dashed = format!(r#"r="13" fill="none" stroke="{MARK}" stroke-dasharray="4""#);
            parts.extend(last.to().map(|to| circle(to, &format!(r#"r="5" fill="{MARK}""#))));
            parts.extend(
                last.from().into_iter().chain(last.captures()).map(|at| circle(at, &dashed)),
            );
        }
        parts.push(format!(r#"<text x="200" y="417" font-weight="bold">{caption}</text>"#));
        if !position.hands_are_empty() {
            let [white, black] = Side::BOTH.map(|side| position.in_hand(side));
            parts.push(format!(
                r#"<text x="200" y="437">In hand: White {white}, Black {black}</text>"#
            ));
        }
        parts.join("\n") + "\n</svg>\n"
    }

    fn caption(&self) -> String {
        let side = self.position().side_to_move();
        match self.outcome() {
            Some(outcome) => format!("{}: {outcome}", outcome.score()),
            None if self.position().captures_owed() > 1 => {
                format!("{side} to take {} stones", self.position().captures_owed())
            }
            None if self.position().owes_capture() => format!("{side} to take a stone"),
            None => format!("{side} to move"),
        }
    }
}

fn centre(point: Point) -> (u32, u32) {
    (u32::from(point.column()) * STEP, u32::from(point.row()) * STEP)
}

/// The path from one end of a mill to the other.
fn line(mill: Bitboard) -> String {
    let centres = || mill.into_iter().map(centre);
    let ends = centres().min().zip(centres().max());
    ends.map(|((x, y), (to_x, to_y))| format!("M{x} {y}L{to_x} {to_y}")).unwrap_or_default()
}

fn circle(point: Point, attributes: &str) -> String {
    let (x, y) = centre(point);
    format!(r#"<circle cx="{x}" cy="{y}" {attributes}/>"#)
}
