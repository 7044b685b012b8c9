//! A record's tree to and from the page's list of plies, and the outcome of each of its lines.
//!
//! PGN has one result. That of any other line is its last comment: `[%result 1-0 resignation]`.

use std::mem::take;

use super::game::{play_on, set_up, start_text, token};
use super::wire::{self, End, Refusal, Tree};
use crate::record::{DEEPEST_VARIATION, GameResult, Glyph, Line, Ply};
use crate::{Game, Move, Outcome};

const RESULT_COMMAND: &str = "[%result ";

pub fn replay(mut tree: Tree) -> Result<Tree, Refusal> {
    tree.work_out().map(|_| tree)
}

impl Tree {
    /// Plays every line, and notes how each ends. Returns the game at its start, and the moves.
    pub fn work_out(&mut self) -> Result<(Game, Vec<Option<Move>>), Refusal> {
        let start = set_up(&self.rules, self.start.as_deref())?;
        (self.rules, self.start) = (start.rules().to_string(), start_text(&start));
        self.plies.resize_with(self.plies.len().max(1), Default::default);
        let (children, mut moves) = (self.children(), vec![None; self.plies.len()]);
        let (mut game, mut at_repetition) = (start.clone(), None::<Game>);
        let mut pending = vec![(0, 0)];
        while let Some((index, earlier)) = pending.pop() {
            let ply = &mut self.plies[index];
            if index > 0 {
                game = at_repetition.take_if(|it| earlier <= it.moves().len()).unwrap_or(game);
                while game.moves().len() > earlier && game.undo() {}
                at_repetition = play_on(&mut game, &ply.r#move)?.or(at_repetition);
                moves[index] = game.moves().last().copied();
            }
            let outcome = game.outcome().filter(|_| children[index].is_empty());
            ply.outcome = outcome.map(|outcome| Box::new(outcome.into()));
            // Earlier versions of the page stored a resignation without its side.
            if let Some(end) = ply.end.as_mut().filter(|end| end.result.is_empty()) {
                end.result = GameResult::Won(!game.position().side_to_move()).score().into();
            }
            pending.extend(children[index].iter().map(|&child| (child, game.moves().len())));
        }
        Ok((start, moves))
    }

    fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.plies.len()];
        for (index, ply) in self.plies.iter().enumerate().filter(|(at, ply)| ply.parent < *at) {
            children[ply.parent].push(index);
        }
        children
    }

    /// Makes the list out of `line`, whose main line has this `end`.
    pub fn fill(&mut self, mut line: Line, end: Option<End>) {
        self.plies = vec![wire::Ply { comments: take(&mut line.comments), ..Default::default() }];
        let last = self.append(line, 0);
        self.plies[last].end = end.map(Box::new);
        for ply in self.plies.iter_mut().filter(|ply| ply.end.is_none()) {
            ply.end = ply.comments.last().and_then(|text| stated_end(text)).map(Box::new);
            ply.comments.pop_if(|_| ply.end.is_some());
        }
    }

    /// Returns the index of the line's last move.
    fn append(&mut self, Line { comments: mut intro, plies }: Line, mut parent: usize) -> usize {
        for Ply { mv, glyphs, comments, variations } in plies {
            let (index, glyphs) = (self.plies.len(), glyphs.iter().map(|glyph| glyph.0).collect());
            let (r#move, intro, end, outcome) = (token(mv), take(&mut intro), None, None);
            self.plies.push(wire::Ply { parent, r#move, intro, comments, glyphs, end, outcome });
            variations.into_iter().for_each(|variation| _ = self.append(variation, parent));
            parent = index;
        }
        // A variation may be a comment alone.
        self.plies[parent].comments.append(&mut intro);
        parent
    }

    /// The main line with its variations, played out, and the end that is stated for it.
    pub fn unfold(&mut self) -> Result<(Game, Line, Option<End>), Refusal> {
        let ((mut game, moves), children) = (self.work_out()?, self.children());
        let mut last = 0;
        while let Some(&next) = children[last].first() {
            play_on(&mut game, &self.plies[next].r#move)?;
            last = next;
        }
        let agrees =
            |end: &End| game.outcome().map(Outcome::score).is_none_or(|it| it == end.result);
        let end = self.plies[last].end.take().map(|end| *end).filter(agrees);
        for ply in &mut self.plies {
            let Some(End { result, termination }) = ply.end.as_deref() else { continue };
            ply.comments
                .push(format!("{}]", format!("{RESULT_COMMAND}{result} {termination}").trim()));
        }
        let mut line = self.line(&children[0], 0, &children, &moves)?;
        line.comments.splice(..0, take(&mut self.plies[0].comments));
        Ok((game, line, end))
    }

    /// The line that begins with the first of `siblings`.
    fn line<'a>(
        &mut self,
        mut siblings: &'a [usize],
        depth: usize,
        children: &'a [Vec<usize>],
        moves: &[Option<Move>],
    ) -> Result<Line, Refusal> {
        if depth > DEEPEST_VARIATION {
            let limit = DEEPEST_VARIATION.to_string();
            let text = format!("variations may be nested {limit} deep at most");
            return Err(Refusal::new("tooDeep", vec![limit], text));
        }
        let mut line = Line::default();
        while let [first, others @ ..] = siblings
            && let Some(mv) = moves[*first]
        {
            let wire::Ply { intro, comments, glyphs, .. } = take(&mut self.plies[*first]);
            let variations = others.chunks(1).map(|it| self.line(it, depth + 1, children, moves));
            let variations = variations.collect::<Result<_, _>>()?;
            line.plies.last_mut().map_or(&mut line.comments, |ply| &mut ply.comments).extend(intro);
            let glyphs = glyphs.into_iter().map(Glyph).collect();
            line.plies.push(Ply { mv, glyphs, comments, variations });
            siblings = &children[*first];
        }
        Ok(line)
    }
}

fn stated_end(comment: &str) -> Option<End> {
    let words = comment.strip_prefix(RESULT_COMMAND)?.strip_suffix(']')?;
    let (result, termination) = words.split_once(' ').unwrap_or((words, ""));
    GameResult::of_score(result).filter(|&result| result != GameResult::Unfinished)?;
    Some(End { result: result.into(), termination: termination.into() })
}
