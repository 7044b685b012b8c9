//! Comments, prose and round brackets. They are kept as text only if no move or position hides in
//! them.

use super::Replay;
use crate::board::Side;
use crate::notation::Notation;
use crate::record::problem::{Note, Problem};
use crate::record::read::prose::is_stray_word;
use crate::record::read::scan::Scan;
use crate::record::read::token::{Gap, Kind, Step, Token};
use crate::record::read::words::is_among;
use crate::record::tree::Line;
use crate::rules::{Game, Move};

/// Words that open a line about moves that have not been played.
const SUPPOSING: &str = "after if nach bestmove info";

/// More variations and comments than any position has moves.
const MOST_SIBLINGS: usize = 1000;

type NotedLine = (Line, Vec<Note>);

impl Replay<'_> {
    pub(super) fn read_remark(&mut self, at: usize) -> Step {
        let token = &self.tokens[at];
        let read = match self.bracketed_capture(token) {
            Some(capture) => self.play(capture),
            None if token.kind == Kind::Brackets => self.read_brackets(at),
            None => self.check_text(at).map(|()| self.comment(token.content())),
        };
        read.map_err(|problem| self.stumble(at, 1, problem))
    }

    /// `g1 (xd2)`, while that capture is owed.
    fn bracketed_capture(&self, token: &Token) -> Option<Move> {
        let is_owed = self.game.position().owes_capture() && !self.header.is_ours;
        let inside = is_owed.then(|| Scan::inside(token))?;
        let is_capture = matches!(&inside[..], [sign, _] if sign.kind == Kind::Takes);
        is_capture.then(|| self.move_at(&inside, 0).1.ok())?
    }

    fn check_text(&mut self, at: usize) -> Result<(), Problem> {
        let token = &self.tokens[at];
        let is_title = self.plies() == 0 && self.branch.is_none();
        if token.kind == Kind::Comment && (!is_title || self.header.is_ours) {
            // Braces are a comment by every custom, but square brackets may be meant as moves.
            if token.text().starts_with('[')
                && Scan::inside(token).iter().any(Token::is_named_point)
            {
                self.notes.push(token.note(Problem::KeptAsComment));
            }
            return Ok(());
        }
        let inside = Scan::inside(token);
        let points = inside.iter().filter(|token| token.is_named_point()).count();
        if is_title && !self.header.has_set_up() && looks_like_position(token, &inside, points) {
            return Err(Problem::PositionInText);
        }
        if token.kind == Kind::Comment {
            return Ok(());
        }
        let (waiter, text) = (!self.turns[0].side, token.text().to_lowercase());
        let says = |verb| text.contains(&format!("{waiter} {verb}").to_lowercase());
        if is_title && ["to move", "to play", "starts", "begins"].into_iter().any(says) {
            return Err(Problem::WrongColour(waiter));
        }
        let is_live = self.results.is_empty() && self.game.outcome().is_none();
        let is_typed = !self.layout.has_numbers && token.gap == Gap::Lines(0);
        if is_live && !is_title && is_typed && is_stray_word(token) {
            return Err(Problem::NotAMove);
        }
        if is_live
            && if is_title { self.would_open(&inside) } else { self.would_go_on(token, &inside) }
        {
            return Err(Problem::WordsAmongMoves);
        }
        self.marks.interruption = self.marks.interruption.or((!is_title).then_some(at));
        self.notes.extend((points > 0).then(|| token.note(Problem::KeptAsComment)));
        Ok(())
    }

    /// Whether prose, read without its words, would go on with the game: then two readings fit.
    fn would_go_on(&self, prose: &Token, inside: &[Token]) -> bool {
        let (plies, position) = (self.plies(), self.game.position());
        let is_next_number = |at: usize| {
            let Kind::Number { number, black } = inside[at].kind else { return false };
            let (mut numbering, side) = (self.numbering, position.side_to_move());
            let opens_move = at == 0 || inside.get(at + 1).is_some_and(Token::is_point);
            opens_move && numbering.count > 0 && numbering.accepts(number, black, plies, side)
        };
        let is_legal = |mv| position.try_move(mv, self.game.rules()).is_ok();
        let is_apart = self.layout.has_numbers && prose.gap > Gap::Lines(0);
        let first = self.first_point(inside).filter(|_| !is_apart && !self.numbering.is_due(plies));
        let is_supposed = inside.first().is_some_and(|word| is_among(word.text(), SUPPOSING));
        let is_next_move = first.is_some_and(|at| self.move_at(inside, at).1.is_ok_and(is_legal));
        !is_supposed && (is_next_move || (0..inside.len()).any(is_next_number))
    }

    /// Whether the text above a bare list may be its first move with a remark. `The a7 opening`,
    /// `Game 11` and `11 March 2024` are titles.
    fn would_open(&self, inside: &[Token]) -> bool {
        let is_year = |two: &[Token]| two.iter().all(Token::is_point) && two[1].gap == Gap::Nothing;
        let is_last = |at: usize| at + 1 == inside.len() && inside[at].is_named_point();
        let first = self.first_point(inside).filter(|&at| inside[at].is_our_point());
        let is_at_edge = first.is_some_and(|at| at == 0 || is_last(at));
        is_at_edge && !self.layout.has_numbers && !inside.windows(2).any(is_year)
    }

    fn first_point(&self, inside: &[Token]) -> Option<usize> {
        let digits_count = self.layout.notation == Notation::Grid;
        inside.iter().position(|token| token.is_named_point() || digits_count && token.is_point())
    }

    /// A variation, or else a remark. One that cannot be played is kept as a comment.
    fn read_brackets(&mut self, at: usize) -> Result<(), Problem> {
        let token = &self.tokens[at];
        if token.text()[1..].trim_start().starts_with(';') && token.text().contains('[') {
            return Err(Problem::OtherFormat("SGF"));
        }
        let inside = Scan::inside(token);
        let first = inside.iter().find(|token| !token.is_text() && !token.is_number());
        let opens_moves =
            |first: &Token| matches!(first.kind, Kind::Point(_) | Kind::Takes | Kind::Brackets);
        if first.is_some_and(opens_moves) {
            let has_words = inside.iter().any(|token| token.kind == Kind::Word);
            let is_figure = !inside.iter().any(|token| token.is_named_point() || token.is_number());
            let is_early = self.is_early(at, &inside);
            let variation = self.variation(&inside, is_early);
            let last = self.line.plies.last_mut().map(|ply| &mut ply.variations);
            match (variation, if is_early { Some(&mut self.marks.early_variations) } else { last })
            {
                (Some(Ok((line, notes))), Some(variations)) => {
                    variations.push(line);
                    self.notes.extend(notes);
                    return Ok(());
                }
                (Some(Err(note)), _) if !(is_figure && (has_words || inside.len() == 1)) => {
                    let problem = Problem::BadVariation(Box::new(note.problem.clone()));
                    self.notes.push(Note { problem, ..*note });
                }
                (None, _)
                    if !has_words
                        && (!is_figure || inside.len() > 1 && !token.text().contains(':')) =>
                {
                    return Err(Problem::StrayVariation);
                }
                _ => {}
            }
        }
        self.comment(token.content());
        Ok(())
    }

    /// Whether a variation has the number of the move that follows it, as Sanmill nests them.
    fn is_early(&self, at: usize, inside: &[Token]) -> bool {
        let first = inside.iter().find(|token| !token.is_text());
        let Some(&Kind::Number { number, black }) = first.map(|first| &first.kind) else {
            return false;
        };
        let (mut numbering, side) = (self.numbering, self.turns[0].side);
        black == (side == Side::Black)
            && !self.game.position().owes_capture()
            && numbering.accepts(number, black, self.plies(), side)
            && self.tokens[at..].iter().take(MOST_SIBLINGS).any(Token::is_point)
    }

    /// The line that replaces the next ply; or the last one or only its capture, if there is one.
    fn variation(&self, tokens: &[Token], is_early: bool) -> Option<Result<NotedLine, Box<Note>>> {
        let (position, last) =
            (self.game.position(), self.game.moves().last().filter(|_| !is_early));
        let before = if is_early { position } else { *self.game.earlier_positions().last()? };
        let game = Game::from_position(self.game.rules().with_repetition(false), before);
        let turn = self.turns[usize::from(!is_early && !position.owes_capture())];
        let mut branch = Replay {
            branch: Some(self.plies() - usize::from(!is_early)),
            turns: [turn; 2],
            numbering: self.numbering,
            ..Replay::new(tokens, self.layout, game, self.header)
        };
        let first = tokens.iter().find(|token| !token.is_text() && !token.is_number())?;
        if let Some(mill) =
            last.and_then(|mv| mv.without_capture()).filter(|_| first.kind == Kind::Takes)
        {
            branch.play(mill).ok()?;
        }
        let read = branch.read().map_err(|stumble| Box::new(stumble.note));
        // A text may hold very many short variations.
        branch.line.plies.shrink_to_fit();
        Some(read.map(|()| (branch.line, branch.notes)))
    }
}

/// Whether text above the moves holds a board, or lists stones.
fn looks_like_position(text: &Token, inside: &[Token], points: usize) -> bool {
    let is_board =
        |token: &Token| token.kind == Kind::SetUp && token.text().len() > "startpos".len();
    let names_colour = inside.iter().any(|token| matches!(token.kind, Kind::Colour(_)));
    let lists_stones = text.kind == Kind::Prose && !inside.iter().any(Token::is_number);
    inside.iter().any(is_board) || lists_stones && points >= if names_colour { 2 } else { 4 }
}
