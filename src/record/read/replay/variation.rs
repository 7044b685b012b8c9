//! Round brackets: a variation, or else a remark.

use std::ops::Range;

use super::{Replay, Step};
use crate::record::Line;
use crate::record::read::fault::Complaint;
use crate::record::read::token::{Kind, Token, source_text};

/// Deeper variations are kept as comments, which bounds every recursion over a [`Line`].
const DEEPEST_VARIATION: usize = 64;

impl Replay<'_> {
    /// Reads up to the matching bracket. What cannot be played is kept as a comment.
    pub(super) fn read_brackets(&mut self, open: usize) -> Step<usize> {
        let Some(close) = closing_bracket(self.tokens, open) else {
            return Err(self.stumble(open..open + 1, "no ) closes this variation"));
        };
        let mut inside = self.tokens[open + 1..close].iter().map(|token| &token.kind);
        let variation = match inside.find(|kind| !kind.is_text() && !kind.is_number()) {
            Some(Kind::Takes) => Some(self.variation(open..close, true)),
            Some(Kind::Point(_) | Kind::Open) => Some(self.variation(open..close, false)),
            _ => None,
        };
        match (variation, self.line.plies.last_mut()) {
            (Some(Ok((line, doubts))), Some(ply)) => {
                ply.variations.push(line);
                self.doubts.extend(doubts);
            }
            (unplayed, _) => {
                if let Some(Err(mut doubt)) = unplayed {
                    doubt.cause += "; the variation is kept as a comment";
                    self.doubts.push(doubt);
                }
                let text = source_text(&self.tokens[open..=close]);
                self.comment(text[1..text.len() - 1].trim().to_owned());
            }
        }
        Ok(close - open + 1)
    }

    /// The line that replaces the last ply, or only its capture, and the doubts about that line.
    fn variation(
        &self,
        brackets: Range<usize>,
        replaces_capture: bool,
    ) -> Result<(Line, Vec<Complaint>), Complaint> {
        let Range { start: open, end: close } = brackets;
        let refuse = |cause: &str| Complaint::about(&self.tokens[open..=close], cause);
        let (Some((position, turn)), Some(last)) = (self.before, self.line.plies.last()) else {
            return Err(refuse("it follows no move"));
        };
        if self.depth >= DEEPEST_VARIATION {
            return Err(refuse("it is nested too deeply"));
        }
        let fresh = Replay::new(&self.tokens[..close], self.layout, self.rules, position);
        let mut branch = Replay { depth: self.depth + 1, turn, ..fresh };
        if let Some(mill) = last.mv.without_capture().filter(|_| replaces_capture) {
            branch.play(mill, open..open).map_err(|cause| refuse(&cause))?;
        }
        branch.read(open + 1).map_err(|stumble| stumble.complaint)?;
        Ok((branch.line, branch.doubts))
    }
}

fn closing_bracket(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0_usize;
    (open..tokens.len()).find(|&at| {
        depth += usize::from(tokens[at].kind == Kind::Open);
        depth -= usize::from(tokens[at].kind == Kind::Close);
        depth == 0
    })
}
