//! Putting points and signs together into a move, with the position as the guide.

use super::token::{Digits, Kind, Spot, Token};
use crate::board::Point;
use crate::notation::{EntryError, Notation};
use crate::record::Glyph;
use crate::rules::{Move, Position};

/// What `→` becomes in an encoding that lacks it.
const LOST_ARROW: Kind = Kind::Glyph(Glyph(2));

/// The habits of a record as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub digits: Digits,
    pub has_numbers: bool,
    /// Whether `d6d7` is both sides' placements.
    joins_placements: bool,
    pub one_entry_a_line: bool,
    /// The notation to name points in when something is wrong.
    pub notation: Notation,
}

impl Layout {
    pub fn of(tokens: &[Token], digits: Digits) -> Self {
        let has_numbers = tokens.iter().any(|token| token.kind.is_number());
        let first: Vec<_> = tokens.iter().filter(|token| token.kind.is_point()).take(3).collect();
        let lettered =
            first.first().is_some_and(|token| token.text().starts_with(char::is_alphabetic));
        Self {
            digits,
            has_numbers,
            joins_placements: digits == Digits::Grid
                && (has_numbers || matches!(first[..], [a, b, ..] if a.touches(b))),
            one_entry_a_line: !has_numbers
                && first.len() > 1
                && first.iter().all(|token| token.opens_line),
            notation: if lettered { Notation::Wmd } else { Notation::Grid },
        }
    }

    /// The move that `tokens` begin with, and how many of them it takes. Its capture may be
    /// missing, and follow later as a move of its own.
    pub fn turn(self, tokens: &[Token], position: &Position) -> (usize, Result<Move, String>) {
        let step = self.step_length(tokens, position);
        let length = step + self.capture_length(tokens, step, position);
        let points = tokens[..length].iter().filter_map(|token| match token.kind {
            Kind::Point(spot) => Some(self.point(spot, token)),
            _ => None,
        });
        let mv = points.collect::<Result<Vec<_>, _>>().and_then(|points| match points[..] {
            [at] if step == 0 => Ok(Move::capture_alone(at)),
            [to] => Ok(Move::place(to)),
            [to, at] if step == 1 => Ok(Move::place(to).with_capture(at)),
            [from, to] => Ok(Move::slide(from, to)),
            [from, to, at] => Ok(Move::slide(from, to).with_capture(at)),
            _ => Err(EntryError::Malformed.to_string()),
        });
        (length.max(1), mv)
    }

    /// How many tokens make the placement or slide: none if a capture comes first.
    fn step_length(self, tokens: &[Token], position: &Position) -> usize {
        let placing = position.mover_hand() > 0;
        match tokens {
            [first, ..] if !first.kind.is_point() => 0,
            [from, sign, to, ..] if sign.kind == Kind::To && to.kind.is_point() => {
                let spaced = !from.touches(sign) && !sign.touches(to) && sign.text() == "-";
                if placing && spaced && self.has_numbers { 1 } else { 3 }
            }
            _ if position.owes_capture() => 0,
            _ if placing => 1,
            [from, sign, to, ..]
                if sign.kind == LOST_ARROW
                    && from.touches(sign)
                    && sign.touches(to)
                    && to.kind.is_point() =>
            {
                3
            }
            [from, to, ..] if to.kind.is_point() && from.shares_line_with(to) => 2,
            _ => 1,
        }
    }

    /// How many tokens after the step say that it captures, be that legal or not.
    fn capture_length(self, tokens: &[Token], step: usize, position: &Position) -> usize {
        let (before, rest) = tokens.split_at(step);
        match (before.last(), rest) {
            (_, [sign, at, ..]) if sign.kind == Kind::Takes && at.kind.is_point() => 2,
            (None, [at, ..]) => usize::from(at.kind.is_point()),
            (Some(last), [at, more @ ..]) if at.kind.is_point() => {
                let ends_line = more.first().is_none_or(|next| !next.shares_line_with(at));
                let one_entry = self.one_entry_a_line && before[0].opens_line && ends_line;
                let one_word =
                    last.touches(at) && !self.joins_placements && position.mover_hand() > 0;
                usize::from(one_word || one_entry && last.shares_line_with(at))
            }
            _ => 0,
        }
    }

    fn point(self, spot: Spot, token: &Token) -> Result<Point, String> {
        spot.point(self.digits)
            .ok_or_else(|| EntryError::NoSuchPoint(token.text().to_owned()).to_string())
    }
}
