//! Playing a game's tokens out under one layout and one set of rules.

mod variation;

use std::ops::Range;

use super::fault::{Complaint, Stage, Stumble};
use super::prose::is_stray_word;
use super::token::{Kind, Token};
use super::turn::Layout;
use crate::notation::EntryError;
use crate::record::{GameResult, Line, MoveNumber};
use crate::rules::{EndReason, IllegalMove, Move, Outcome, Position, Rules};

type Step<T = ()> = Result<T, Box<Stumble>>;

/// A line of play as far as it has been read.
pub struct Replay<'a> {
    tokens: &'a [Token],
    layout: Layout,
    rules: Rules,
    depth: usize,
    pub line: Line,
    pub position: Position,
    /// The turn of `position`.
    turn: MoveNumber,
    /// The position and the turn before the last ply, where its variations begin.
    before: Option<(Position, MoveNumber)>,
    /// The tokens of each ply.
    pub places: Vec<Range<usize>>,
    /// Each move number's token, with the plies before it.
    pub numbers: Vec<(usize, usize)>,
    /// Prose that no move number has followed yet.
    interruption: Option<usize>,
    pub result: Option<GameResult>,
    /// The end by `$quit` or `$remis`.
    pub declared: Option<Outcome>,
    /// What was read as a comment, although it may have been meant as moves.
    pub doubts: Vec<Complaint>,
}

impl<'a> Replay<'a> {
    pub fn new(tokens: &'a [Token], layout: Layout, rules: Rules, position: Position) -> Self {
        Self {
            tokens,
            layout,
            rules,
            depth: 0,
            line: Line::default(),
            position,
            turn: MoveNumber::first(position.side_to_move()),
            before: None,
            places: Vec::new(),
            numbers: Vec::new(),
            interruption: None,
            result: None,
            declared: None,
            doubts: Vec::new(),
        }
    }

    /// Reads the tokens from `at` to the end.
    pub fn read(&mut self, mut at: usize) -> Step {
        while let Some(token) = self.tokens.get(at) {
            at += match token.kind {
                Kind::Point(_) | Kind::Takes => self.read_move(at)?,
                Kind::Open => self.read_brackets(at)?,
                _ => self.read_other(at).map(|()| 1)?,
            };
        }
        Ok(())
    }

    /// Plays a move or a capture. Repetitions are left to the caller.
    pub fn play(&mut self, mv: Move, place: Range<usize>) -> Result<(), String> {
        if let Some(outcome) = self.position.outcome(self.rules) {
            return Err(format!("{} ({outcome})", IllegalMove::GameOver));
        }
        let next = self.position.try_move(mv, self.rules.set());
        let next = next.map_err(|reason| reason.display(self.layout.notation).to_string())?;
        match (self.line.plies.last_mut(), mv.capture()) {
            (Some(mill), Some(at)) if mv.to().is_none() => mill.mv = mill.mv.with_capture(at),
            _ => {
                self.before = Some((self.position, self.turn));
                self.line.plies.push(mv.into());
                self.places.push(place);
            }
        }
        self.position = next;
        if !next.owes_capture() {
            self.turn = self.turn.next();
        }
        Ok(())
    }

    fn read_move(&mut self, at: usize) -> Step<usize> {
        if let Some(prose) = self.interruption {
            let stumble = self.stumble(prose..prose + 1, EntryError::Malformed);
            return Err(Box::new(Stumble { at, ..*stumble }));
        }
        let (length, mv) = self.layout.turn(&self.tokens[at..], &self.position);
        let place = at..at + length;
        let played = mv.and_then(|mv| self.play(mv, place.clone()));
        played.map(|()| length).map_err(|cause| self.stumble(place, cause))
    }

    fn read_other(&mut self, at: usize) -> Step {
        let (token, side) = (&self.tokens[at], self.position.side_to_move());
        match &token.kind {
            Kind::Tag(..) | Kind::SetUp(_) => {}
            Kind::Number { .. } => {
                self.interruption = None;
                self.numbers.push((at, self.line.plies.len()));
            }
            Kind::Glyph(glyph) => {
                if let Some(ply) = self.line.plies.last_mut() {
                    ply.glyphs.push(*glyph);
                }
            }
            Kind::Comment(text) => {
                if text.contains('{') {
                    self.doubt(at..at + 1, "this comment holds a {, so a } may be missing");
                }
                self.comment(text.clone());
            }
            Kind::Prose { names_moves } => self.read_prose(at, *names_moves)?,
            Kind::Result(_) | Kind::Resign | Kind::Draw if self.depth > 0 => {
                self.comment(token.text().to_owned())
            }
            Kind::Result(result) => self.result = self.result.or(Some(*result)),
            Kind::Resign => self.declared = Some(Outcome::loss_of(side, EndReason::Resignation)),
            Kind::Draw => self.declared = Some(Outcome::draw(EndReason::Agreement)),
            Kind::To if self.is_idle_dash(at) => {}
            Kind::Damaged(cause) => return Err(self.stumble(at..at + 1, cause)),
            Kind::Close => return Err(self.stumble(at..at + 1, "no ( opens this variation")),
            _ => return Err(self.stumble(at..at + 1, EntryError::Malformed)),
        }
        Ok(())
    }

    /// Whether a dash stands between moves or before a capture, and so leads to no destination.
    fn is_idle_dash(&self, at: usize) -> bool {
        let (dash, next) = (&self.tokens[at], self.tokens.get(at + 1));
        let attached = at > 0 && self.tokens[at - 1].touches(dash)
            || next.is_some_and(|next| dash.touches(next));
        !attached || next.is_some_and(|next| next.kind == Kind::Takes)
    }

    fn read_prose(&mut self, at: usize, names_moves: bool) -> Step {
        let token = &self.tokens[at];
        let is_live = self.result.is_none() && self.declared.is_none();
        if is_live && !self.line.plies.is_empty() && self.interruption.is_none() {
            if is_stray_word(token) {
                return Err(self.stumble(at..at + 1, EntryError::Malformed));
            }
            self.interruption = Some(at);
        }
        if names_moves {
            self.doubt(at..at + 1, "read as a comment, not as moves");
        }
        self.comment(token.text().to_owned());
        Ok(())
    }

    fn comment(&mut self, text: String) {
        let last = self.line.plies.last_mut().map(|ply| &mut ply.comments);
        last.unwrap_or(&mut self.line.comments).extend((!text.is_empty()).then_some(text));
    }

    fn doubt(&mut self, place: Range<usize>, cause: &str) {
        self.doubts.push(Complaint::about(&self.tokens[place], cause));
    }

    fn stumble(&self, place: Range<usize>, cause: impl ToString) -> Box<Stumble> {
        let stage = match self.position.outcome(self.rules) {
            Some(_) => Stage::Over,
            None if self.position.mover_hand() == 0 => Stage::Moving,
            None => Stage::Placing,
        };
        let complaint = Complaint {
            turn: Some(self.turn),
            ..Complaint::about(&self.tokens[whole_words(self.tokens, &place)], cause)
        };
        Box::new(Stumble { at: place.start, plies: self.line.plies.len(), stage, complaint })
    }
}

/// `place`, widened over the points and signs that touch it.
fn whole_words(tokens: &[Token], place: &Range<usize>) -> Range<usize> {
    let in_move = |token: &Token| matches!(token.kind, Kind::Point(_) | Kind::To | Kind::Takes);
    let joined = |two: &&[Token]| two.iter().all(in_move) && two[0].touches(&two[1]);
    let before = tokens[..=place.start].windows(2).rev().take_while(joined).count();
    let after = tokens[place.end - 1..].windows(2).take_while(joined).count();
    place.start - before..place.end + after
}
