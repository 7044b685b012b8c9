//! Putting points and signs together into moves, with the position as the guide.

use super::Replay;
use crate::board::Point;
use crate::record::problem::Problem;
use crate::record::read::token::{Digits, Gap, Kind, Spot, Step, Token};
use crate::record::tree::{Glyph, Ply};
use crate::rules::{IllegalMove, Move};

/// What `→` becomes in an encoding that lacks it.
const LOST_ARROW: Kind = Kind::Glyph(Glyph(2));

impl Replay<'_> {
    /// Reads a placement, a slide or a capture, and returns how many tokens it takes.
    pub(super) fn read_move(&mut self, at: usize) -> Step<usize> {
        if let (Kind::Point(Spot::Dotted(number, _)), Digits::PlayOk) =
            (&self.tokens[at].kind, self.layout.digits)
        {
            self.read_number(at, u32::from(*number), false)?;
        }
        if let Some(number) = self.undotted_number(at) {
            return self.read_number(at, number, false).map(|()| 1);
        }
        let (length, mv) = self.move_at(self.tokens, at);
        let mv = mv.map_err(|problem| self.stumble(at, length, problem))?;
        let is_unsigned = mv.to().is_none() && length == 1;
        if mv.to().is_some() || self.line.plies.is_empty() {
            self.begin_ply(at, length)?;
        }
        let owes = self.game.position().owes_capture();
        self.play(mv).map_err(|problem| match problem {
            // With no sign, it is more likely the next move.
            Problem::Illegal(IllegalMove::NotOpposingStone(_), _) if is_unsigned => {
                self.stumble(at, length, self.illegal(IllegalMove::CaptureOwed))
            }
            // The capture belongs to a move whose turn is over.
            _ if mv.to().is_none() && !owes && !self.line.plies.is_empty() => {
                let mut stumble = self.stumble(at, length, problem);
                stumble.note.turn = Some(self.turns[1]);
                stumble
            }
            _ => self.stumble(at, length, problem),
        })?;
        if is_unsigned && self.could_be_placement(&self.tokens[at]) {
            self.marks.unclear_capture = Some(at);
        }
        Ok(length)
    }

    /// The `2` of `1. d6 f4 2 d2`: a number where one is due, before a move in another spelling.
    fn undotted_number(&self, at: usize) -> Option<u32> {
        let [Token { kind: Kind::Point(Spot::Digits(number)), .. }, next, ..] = &self.tokens[at..]
        else {
            return None;
        };
        let (mut numbering, side) = (self.numbering, self.turns[0].side);
        let is_due = next.is_named_point() && numbering.is_due(self.plies());
        Some(u32::from(*number))
            .filter(|&number| is_due && numbering.accepts(number, false, self.plies(), side))
    }

    /// Whether a capture with no sign stands where a numbered list has room for the next ply.
    fn could_be_placement(&self, capture: &Token) -> bool {
        self.numbering.count > 0
            && !self.numbering.is_due(self.plies())
            && !self.numbering.is_dense
            && !self.marks.omits_capture_signs
            && (capture.gap > Gap::Nothing || self.layout.is_glued)
            && self.game.position().may_place()
            && self.game.outcome().is_none()
    }

    /// Holds a new ply against the numbers and the colours.
    fn begin_ply(&mut self, at: usize, length: usize) -> Step {
        let (opens_line, plies) = (self.tokens[at].opens_line(), self.plies());
        self.marks.omits_capture_signs |= self.marks.unclear_capture.take().is_some();
        self.marks.ply = at;
        if self.game.outcome().is_some() || self.game.position().owes_capture() && plies > 0 {
            return Ok(());
        }
        if opens_line && self.numbering.count > 1 && self.numbering.is_due(plies) {
            return Err(self.stumble(at, length, Problem::Unnumbered));
        }
        if !self.numbering.accepts_ply(plies) {
            return Err(self.stumble(self.marks.number, 1, Problem::Misnumbered));
        }
        let label = self.marks.colour.filter(|&(_, is_used)| !(is_used && opens_line));
        self.marks.colour = label.map(|(side, _)| (side, true));
        match label {
            Some((side, _)) if side != self.turns[0].side => {
                Err(self.stumble(at, length, Problem::WrongColour(side)))
            }
            _ => Ok(()),
        }
    }

    /// Plays a move, or the capture of the last one.
    pub fn play(&mut self, mv: Move) -> Result<(), Problem> {
        if let Err(reason) = self.game.play(mv) {
            // Why the last move took nothing says more than that nothing is owed.
            let last = self.game.earlier_positions().last().zip(self.game.moves().last());
            let why = last.zip(mv.capture()).and_then(|((before, last), at)| {
                before.try_move(last.with_capture(at), self.game.rules()).err()
            });
            let why = why.filter(|_| reason == IllegalMove::NoCaptureOwed);
            return Err(self.illegal(why.unwrap_or(reason)));
        }
        let made = self.game.moves().last().copied().unwrap_or(mv);
        match self.line.plies.last_mut().filter(|_| mv.to().is_none()) {
            Some(mill) => mill.mv = made,
            None => {
                let variations = std::mem::take(&mut self.marks.early_variations);
                self.line.plies.push(Ply { variations, ..made.into() });
            }
        }
        if !self.game.position().owes_capture() {
            self.turns = [self.turns[0].next(), self.turns[0]];
        }
        Ok(())
    }

    /// The move at `at`, legal or not, and how many tokens it takes.
    pub(super) fn move_at(&self, tokens: &[Token], at: usize) -> (usize, Result<Move, Problem>) {
        let position = self.game.position();
        let slide = |from, to| Ok(Move::slide(self.point(from)?, self.point(to)?));
        let capture = |stone| self.point(stone).map(Move::capture_alone);
        let touches = |token: &Token| token.gap == Gap::Nothing;
        // Where sliding is early, a move from one of the mover's stones is a slide.
        let slides_from = |from| {
            let is_own = |at| position.mover().contains(at) && self.game.rules().slides_early();
            !position.may_place() || self.point(from).is_ok_and(is_own)
        };
        let is_arrow = |from, sign: &Token, to| match sign.kind {
            // While stones are placed, `d6 - f4` is a move of each side.
            Kind::To => {
                slides_from(from)
                    || !self.layout.has_numbers
                    || sign.text() != "-"
                    || touches(sign)
                    || touches(to)
            }
            _ => sign.kind == LOST_ARROW && slides_from(from) && touches(sign) && touches(to),
        };
        match &tokens[at..] {
            [sign, stone, ..] if sign.kind == Kind::Takes && stone.is_point() => {
                (2, capture(stone))
            }
            [from, sign, to, ..]
                if from.is_point() && to.is_point() && is_arrow(from, sign, to) =>
            {
                (3, slide(from, to))
            }
            [stone, ..] if position.owes_capture() || self.ends_entry(tokens, at) => {
                (1, capture(stone))
            }
            [from, to, ..] if slides_from(from) && to.is_point() && !to.opens_line() => {
                (2, slide(from, to))
            }
            _ => (1, self.point(&tokens[at]).map(Move::place)),
        }
    }

    /// Whether the point at `at` belongs to the same typed entry as the move before it.
    fn ends_entry(&self, tokens: &[Token], at: usize) -> bool {
        let layout = self.layout;
        let one_word = tokens[at].gap == Gap::Nothing && !layout.has_numbers && !layout.is_glued;
        let one_line = layout.one_entry_a_line
            && !tokens[at].opens_line()
            && tokens.get(self.marks.ply).is_some_and(Token::opens_line)
            && tokens.get(at + 1).is_none_or(Token::opens_line);
        at > 0 && tokens[at - 1].is_point() && (one_word || one_line)
    }

    fn point(&self, token: &Token) -> Result<Point, Problem> {
        let Kind::Point(spot) = token.kind else { return Err(Problem::NotAMove) };
        spot.point(self.layout.digits).ok_or_else(|| Problem::NoSuchPoint(token.text().to_owned()))
    }
}
