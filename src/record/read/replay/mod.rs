//! Playing a game's tokens out under one layout and one set of rules. Every token is either
//! played, checked, or kept as a comment.

mod moves;
mod remarks;

use super::header::Header;
use super::numbering::Numbering;
use super::token::{Digits, Gap, Kind, Step, Stumble, Token, joined};
use crate::board::Side;
use crate::notation::Notation;
use crate::record::problem::{Note, Problem};
use crate::record::tree::{GameResult, Line, MoveNumber};
use crate::rules::{Game, IllegalMove};

/// The habits of a record as a whole.
#[derive(Clone, Copy)]
pub struct Layout {
    pub digits: Digits,
    pub has_numbers: bool,
    /// Whether the first two moves run together, as in `d6d7`.
    is_glued: bool,
    pub one_entry_a_line: bool,
    /// The notation to name points in when something is wrong.
    notation: Notation,
}

impl Layout {
    pub fn of(tokens: &[Token], digits: Digits) -> Self {
        let has_numbers = tokens.iter().any(Token::is_number);
        let first: Vec<_> = tokens.iter().filter(|token| token.is_point()).take(3).collect();
        let lettered = first.iter().any(|token| token.is_lettered_point());
        Self {
            digits,
            has_numbers,
            is_glued: matches!(first[..], [one, two, ..]
                if two.gap == Gap::Nothing && one.span.end == two.span.start),
            one_entry_a_line: !has_numbers
                && first.len() > 1
                && first.iter().all(|token| token.opens_line()),
            notation: if lettered { Notation::Wmd } else { Notation::Grid },
        }
    }
}

/// A line of play as far as it has been read.
pub struct Replay<'a> {
    tokens: &'a [Token],
    layout: Layout,
    header: &'a Header,
    pub game: Game,
    pub line: Line,
    /// The plies before this line, if it is a variation.
    branch: Option<usize>,
    /// The turn that is due, and the one before it.
    turns: [MoveNumber; 2],
    numbering: Numbering,
    marks: Marks,
    pub results: Vec<GameResult>,
    pub notes: Vec<Note>,
}

/// What later tokens are held against. Each number is the index of a token.
#[derive(Default)]
struct Marks {
    /// The last move number.
    number: usize,
    /// The beginning of the last ply.
    ply: usize,
    /// The side that a label has named, and whether a move has followed that.
    colour: Option<(Side, bool)>,
    /// A capture with no sign that no later move has yet shown to be one.
    unclear_capture: Option<usize>,
    omits_capture_signs: bool,
    /// Prose among the moves that no move number has followed yet.
    interruption: Option<usize>,
    /// Variations that stand before the move that they replace.
    early_variations: Vec<Line>,
}

impl<'a> Replay<'a> {
    pub fn new(tokens: &'a [Token], layout: Layout, game: Game, header: &'a Header) -> Self {
        let turns = [MoveNumber::first(game.position().side_to_move()); 2];
        let numbering = Numbering::new(header.has_set_up());
        let (line, branch, marks, results, notes) = Default::default();
        Self { tokens, layout, header, game, line, branch, turns, numbering, marks, results, notes }
    }

    pub fn read(&mut self) -> Step {
        let mut at = 0;
        while let Some(token) = self.tokens.get(at) {
            at += match token.kind {
                Kind::Point(_) | Kind::Takes => self.read_move(at)?,
                _ => self.read_other(at).map(|()| 1)?,
            };
        }
        if let Some(prose) = self.marks.interruption.filter(|&prose| prose < self.marks.ply) {
            // It may as well be the title of another game, so no cut can settle this.
            let stumble = self.stumble(prose, 1, Problem::WordsAmongMoves);
            return Err(Box::new(Stumble { at, ..*stumble }));
        }
        self.settle_capture()?;
        self.check_last_point()
    }

    /// Below lettered moves, `1:1` is more likely the score than a change of notation.
    fn check_last_point(&self) -> Step {
        let is_lettered = self.layout.notation == Notation::Wmd && self.branch.is_none();
        let mut points = self.tokens.iter().enumerate().rev().filter(|(_, token)| token.is_point());
        match points.next().filter(|(_, last)| is_lettered && !last.is_lettered_point()) {
            Some((at, last))
                if (last.opens_line() || self.layout.has_numbers)
                    && points.all(|(_, it)| it.is_lettered_point()) =>
            {
                Err(Box::new(Stumble {
                    plies: self.line.plies.len(),
                    ..*Stumble::at(self.tokens, at, Problem::ScoreOrPoint)
                }))
            }
            _ => Ok(()),
        }
    }

    fn read_other(&mut self, at: usize) -> Step {
        let token = &self.tokens[at];
        match &token.kind {
            Kind::Tag(_) | Kind::SetUp if self.branch.is_none() && self.marks.ply == 0 => {}
            Kind::Filler => {}
            Kind::To if self.is_idle_dash(at) => {}
            &Kind::Number { number, black } => self.read_number(at, number, black)?,
            Kind::Colour(side) => self.marks.colour = Some((*side, false)),
            Kind::Glyph(glyph) => match self.line.plies.last_mut() {
                Some(ply) => ply.glyphs.push(*glyph),
                None => self.comment(token.text().to_owned()),
            },
            Kind::Comment | Kind::Brackets | Kind::Prose => self.read_remark(at)?,
            _ if token.is_ending() && self.branch.is_some() => self.comment(token.text().into()),
            Kind::Result(result) => self.results.push(*result),
            Kind::Resign | Kind::Draw => {
                let (is_draw, won) =
                    (token.kind == Kind::Draw, GameResult::Won(!self.turns[0].side));
                // After an end on the board they are no more than a result.
                let _ = if is_draw { self.game.agree_draw() } else { self.game.resign() };
                self.results.push(if is_draw { GameResult::Drawn } else { won });
            }
            Kind::Damaged(problem) => return Err(self.stumble(at, 1, *problem.clone())),
            _ => return Err(self.stumble(at, 1, what_it_is(token.text()))),
        }
        Ok(())
    }

    fn read_number(&mut self, at: usize, number: u32, black: bool) -> Step {
        (self.marks.interruption, self.marks.colour, self.marks.number) = (None, None, at);
        let side = self.turns[0].side;
        if self.game.position().owes_capture() && !self.line.plies.is_empty() {
            let next = self.tokens.get(at + 1).filter(|next| next.kind != Kind::Takes);
            return next.map_or(Ok(()), |_| {
                Err(self.stumble(at, 1, self.illegal(IllegalMove::CaptureOwed)))
            });
        }
        if !black {
            self.settle_capture()?;
        }
        // `2.` for Black is some lists' habit, but opens a variation only for White's move.
        let opens_variation = self.branch.is_some() && self.line.plies.is_empty();
        let is_white = !black && opens_variation && !self.numbering.is_dense;
        let names_other_side = if side == Side::White { black } else { is_white };
        if !self.numbering.accepts(number, black, self.plies(), side) || names_other_side {
            return Err(self.stumble(at, 1, Problem::Misnumbered));
        }
        Ok(())
    }

    fn settle_capture(&self) -> Step {
        self.marks.unclear_capture.map_or(Ok(()), |at| {
            let mut stumble = self.stumble(at, 1, Problem::UnclearCapture);
            stumble.note.turn = Some(self.turns[1]);
            Err(stumble)
        })
    }

    /// Whether a dash stands between moves or before a capture, and so leads to no destination.
    fn is_idle_dash(&self, at: usize) -> bool {
        let next = self.tokens.get(at + 1);
        let is_attached = |token: &Token| token.gap == Gap::Nothing;
        !is_attached(&self.tokens[at]) && !next.is_some_and(is_attached)
            || next.is_some_and(|next| next.kind == Kind::Takes)
    }

    fn plies(&self) -> usize {
        self.branch.unwrap_or(0) + self.line.plies.len()
    }

    fn comment(&mut self, text: String) {
        let last = self.line.plies.last_mut().map(|ply| &mut ply.comments);
        last.unwrap_or(&mut self.line.comments).extend((!text.is_empty()).then_some(text));
    }

    fn illegal(&self, reason: IllegalMove) -> Problem {
        let illegal = Problem::Illegal(reason, self.layout.notation);
        self.game.outcome().map_or(illegal, Problem::GameOver)
    }

    /// A stop at `length` tokens. Its quote takes in the points and signs that touch them.
    fn stumble(&self, at: usize, length: usize, problem: Problem) -> Box<Stumble> {
        let in_move = |token: &Token| matches!(token.kind, Kind::Point(_) | Kind::To | Kind::Takes);
        let touch = |two: &&[Token]| two.iter().all(in_move) && two[1].gap == Gap::Nothing;
        let before = self.tokens[..=at].windows(2).rev().take_while(touch).count();
        let after = self.tokens[at + length - 1..].windows(2).take_while(touch).count();
        let word = joined(&self.tokens[at - before..at + length + after], Kind::Word);
        let note = Note { turn: Some(self.turns[0]), ..word.note(problem) };
        Box::new(Stumble { at, plies: self.line.plies.len(), note })
    }
}

/// The problem with a word that has no place in a record.
fn what_it_is(word: &str) -> Problem {
    match word.to_ascii_lowercase().as_bytes() {
        b")" => Problem::Unopened('('),
        b"}" => Problem::Unopened('{'),
        [b'1'..=b'7', b'a'..=b'g'] | [b'1'..=b'7', b'a'..=b'g', b'-' | b'x' | b'1'..=b'7', ..] => {
            Problem::DigitFirst
        }
        _ => Problem::NotAMove,
    }
}
