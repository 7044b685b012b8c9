//! The review of a line of play.
//!
//! Each position gets one search, of the moves that were not played. The move that was played is
//! worth what the next position is, so values are carried back from the end, proofs included. A
//! side's value can then fall only at one of its own moves, and only where another move was better.
//! Around each such move that is not proven, the searches are repeated with more effort.

use super::judgement::{Candidate, Judgement, distance, is_notably_better};
use super::look::{Look, Searches};
use crate::board::Side;
use crate::engine::Engine;
use crate::rules::{Game, Move, Position, Rules, Wdl};
use crate::search::{Control, Limits, Verdict};

/// A mark rests on its own position, the reply to it, and the mover's next chance.
const POSITIONS_BEHIND_A_MARK: usize = 3;

/// Judges a game's moves, one search at a time. Under a node or depth limit, and with one thread,
/// it gives the same marks each time.
///
/// ```
/// use muehle::{Control, Engine, Game, Limits, Review, Rules, Wdl};
///
/// let start = "ww./bb./..b/....../.../.../..w w 0 0".parse()?;
/// let mut game = Game::try_from_position(Rules::HOUSE, start)?;
/// game.enter("g1-a1".parse()?)?;
/// let (mut review, mut engine) = (Review::new(&game), Engine::default());
/// while review.step(&mut engine, &Limits::nodes(1000), &Control::default()) {}
/// let change = review.judgements()[0].change().expect("g1-g7 would have won");
/// assert_eq!((change.from, change.to, change.proven), (Wdl::Win, Wdl::Loss, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    rules: Rules,
    /// The position before each move, and the last one.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The moves before this one are only history.
    first: usize,
    /// For each position.
    looks: Vec<Option<Look>>,
    /// The positions that are to be looked at, from the back. It is empty only at the end.
    due: Vec<usize>,
}

impl Review {
    /// The usual limit for each position.
    pub const NODES: u64 = 300_000;

    /// A review of all the moves of `game`.
    pub fn new(game: &Game) -> Self {
        Self::from_ply(game, 0)
    }

    /// A review of the moves after the first `ply`.
    pub(super) fn from_ply(game: &Game, ply: usize) -> Self {
        let earlier = game.earlier_positions();
        let since = history_start(game.rules(), &earlier[..earlier.len().min(ply + 1)]).min(ply);
        let positions = [&earlier[since..], &[game.position()]].concat();
        Self {
            rules: game.rules(),
            moves: game.moves()[since..].to_vec(),
            first: ply - since,
            looks: vec![None; positions.len()],
            due: (ply - since..positions.len()).collect(),
            positions,
        }
    }

    /// Makes the next search, and returns whether more are needed. One that `control` stops counts
    /// for nothing. `engine` loses its hash table, and may do other work between two steps.
    pub fn step(&mut self, engine: &mut Engine, limits: &Limits, control: &Control) -> bool {
        let Some(&ply) = self.due.last() else { return false };
        let look = self.look(ply, &mut Searches { engine, limits, control });
        if !control.is_stopped() {
            self.take(look);
        }
        !self.due.is_empty()
    }

    pub(super) fn due(&self) -> &[usize] {
        &self.due
    }

    pub(super) fn look(&self, ply: usize, searches: &mut Searches) -> Look {
        let since = history_start(self.rules, &self.positions[..=ply]);
        let mut game = Game::from_position(self.rules, self.positions[since]);
        // They are the moves of a game.
        self.moves[since..ply].iter().for_each(|&mv| _ = game.play(mv));
        searches.look(&game, self.moves.get(ply).copied(), self.looks[ply].is_some())
    }

    /// Takes in the look at the last of [`Self::due`].
    pub(super) fn take(&mut self, look: Look) {
        let Some(ply) = self.due.pop() else { return };
        self.looks[ply] = Some(look);
        if !self.due.is_empty() {
            return;
        }
        let judged = self.judgements().into_iter().zip(self.first..);
        let marks = judged.filter(|(judgement, _)| judgement.change().is_some_and(|c| !c.proven));
        let mut doubtful: Vec<_> =
            marks.flat_map(|(_, ply)| ply..ply + POSITIONS_BEHIND_A_MARK).collect();
        // All is carried back from the end.
        doubtful.extend(self.moves.last().map(|_| self.moves.len()));
        doubtful.sort_unstable();
        doubtful.dedup();
        let is_open = |look: &Look| {
            let is_estimate = look.rest.is_some_and(|rest| rest.proven().is_none());
            is_estimate && !look.is_close && look.keeping.is_none()
        };
        doubtful.retain(|&ply| self.looks.get(ply).and_then(Option::as_ref).is_some_and(is_open));
        self.due = doubtful;
    }

    /// The judgements of the last moves, as far back as the review has come. They may change until
    /// its last step.
    pub fn judgements(&self) -> Vec<Judgement> {
        let values = self.values();
        let judge = |ply: usize| {
            let (look, before) = (self.looks[ply].as_ref()?, values[ply]?);
            let (mv, verdict) = (self.moves[ply], self.played(ply, &values)?);
            let better = look.best.clone().and_then(|best| match best.verdict.value() {
                value if before.value() <= verdict.value() => (value == before.value()
                    && is_notably_better(best.verdict, verdict))
                .then_some(best),
                value if value == before.value() => Some(best),
                _ => Some(Candidate { verdict: Verdict::guess(before.value()), ..best }),
            });
            let played = Candidate { mv, verdict, distance: distance(look.played), sequel: vec![] };
            let keeping = look.keeping.clone();
            Some(Judgement { position: self.positions[ply], before, played, better, keeping })
        };
        (self.first..self.moves.len()).filter_map(judge).collect()
    }

    /// The worth of the last position for its mover, from the first step on.
    pub fn last_verdict(&self) -> Option<Verdict> {
        *self.values().last()?
    }

    pub(super) fn last_look(&self) -> Option<&Look> {
        self.looks.last()?.as_ref()
    }

    /// The worth of each position that has been looked at, for its mover.
    fn values(&self) -> Vec<Option<Verdict>> {
        let mut values = vec![None; self.positions.len()];
        for (ply, look) in self.looks.iter().enumerate().rev() {
            let Some(look) = look else { break };
            let played = self.played(ply, &values);
            let both = played.zip(look.rest).map(|(played, rest)| better_of(played, rest));
            values[ply] = both.or(played).or(look.rest);
            if let Some((found, known)) = values[ply].zip(self.known(ply))
                && found.proven().is_none()
            {
                self.correct(ply, known.value(), &mut values);
                values[ply] = Some(known);
            }
        }
        values
    }

    /// What the tables prove of a position. Where they end, they know only the move that led to it.
    fn known(&self, ply: usize) -> Option<Verdict> {
        let reached = || Some(-self.looks[ply.checked_sub(1)?].as_ref()?.played?);
        self.looks[ply].as_ref()?.value.or_else(reached).map(Verdict::from)
    }

    /// The worth of the move at `ply`.
    fn played(&self, ply: usize, values: &[Option<Verdict>]) -> Option<Verdict> {
        let next = self.seen_by(self.mover(ply), ply + 1, (*values.get(ply + 1)?)?);
        let proof = self.looks[ply].as_ref()?.played.filter(|_| next.mate_in().is_none());
        Some(proof.map_or(next.delayed(), Verdict::from))
    }

    /// If the estimates from `ply` on give a side less than the `known` value, it has had a move
    /// that they misjudge. That is taken to be where it came nearest to one.
    fn correct(&self, ply: usize, known: Wdl, values: &mut [Option<Verdict>]) {
        let is_mover = values[ply].is_some_and(|found| found.value() < known);
        let (side, due) =
            if is_mover { (self.mover(ply), known) } else { (!self.mover(ply), -known) };
        let is_short = |&at: &usize| {
            let found = values[at].filter(|found| found.proven().is_none());
            found.is_some_and(|found| self.seen_by(side, at, found).value() < due)
        };
        let chance = |at: usize| Some((self.looks[at].as_ref()?.best.as_ref()?.verdict, at));
        let own = (ply..values.len()).take_while(is_short).filter(|&at| self.mover(at) == side);
        let chances = own.filter_map(chance).filter(|(best, _)| best.proven().is_none());
        let Some((_, last)) = chances.max() else { return };
        for (at, value) in (ply..).zip(&mut values[ply..=last]) {
            *value = Some(self.seen_by(side, at, Verdict::guess(due)));
        }
    }

    fn mover(&self, ply: usize) -> Side {
        self.positions[ply].side_to_move()
    }

    /// Turns the verdict of the mover at `ply` into that of `side`, and back.
    fn seen_by(&self, side: Side, ply: usize, verdict: Verdict) -> Verdict {
        if self.mover(ply) == side { verdict } else { -verdict }
    }
}

/// The first of `positions` that the last one's play could repeat.
fn history_start(rules: Rules, positions: &[Position]) -> usize {
    let Some((last, earlier)) = positions.split_last() else { return 0 };
    let is_gone = |at: &Position| !rules.draws_by_repetition() || at.material() != last.material();
    earlier.iter().rposition(is_gone).map_or(0, |at| at + 1)
}

/// The worth of a position with these two choices. A search's noise changes no value.
fn better_of(played: Verdict, rest: Verdict) -> Verdict {
    let is_noise = rest.value() > played.value() && !is_notably_better(rest, played);
    let best = if is_noise { played } else { played.max(rest) };
    let is_proven = best.proven() == Some(Wdl::Win) || played.proven().and(rest.proven()).is_some();
    if is_proven { best } else { best.unproven() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_game;

    fn reviewed(game: &Game, engine: &mut Engine) -> Vec<Judgement> {
        let mut review = Review::new(game);
        while review.step(engine, &Limits::nodes(300), &Control::default()) {}
        review.judgements()
    }

    fn small_engine() -> Engine {
        Engine::new(crate::Settings { hash_mib: 1, ..Default::default() })
    }

    #[test]
    fn the_loser_gets_a_mark_and_a_better_move_however_short_the_searches() {
        let (mut random, mut engine, mut lost) = (fastrand::Rng::with_seed(1), small_engine(), 0);
        while lost < 12 {
            let mut game = random_game(Rules::STANDARD, 2, &mut random);
            while let Some(mv) = engine.search(&game, &Limits::nodes(200)).best_move() {
                game.play(mv).unwrap();
            }
            let Some(winner) = game.outcome().unwrap().winner else { continue };
            lost += 1;
            let judgements = reviewed(&game, &mut engine);
            assert_eq!(judgements.len(), game.moves().len());
            let is_losing = |judged: &&Judgement| {
                judged.position.side_to_move() != winner
                    && judged.change().is_some_and(|change| change.to == Wdl::Loss)
            };
            let mark = judgements.iter().find(is_losing).expect("the empty board is a draw");
            let better = mark.better.as_ref().unwrap();
            assert!(better.mv != mark.played.mv && better.verdict.value() > Wdl::Loss);
            assert_eq!(judgements.last().unwrap().played.verdict.mate_in(), Some(1));
        }
    }

    #[test]
    fn neither_other_work_nor_a_stop_changes_the_marks() {
        let game = random_game(Rules::HOUSE, 30, &mut fastrand::Rng::with_seed(2));
        let (mut review, mut engine) = (Review::new(&game), small_engine());
        let (limits, stopped) = (Limits::nodes(300), Control::default());
        stopped.stop();
        while review.step(&mut engine, &limits, &Control::default()) {
            engine.search(&game, &limits);
            review.step(&mut engine, &limits, &stopped);
        }
        assert_eq!(review.judgements(), reviewed(&game, &mut small_engine()));
    }
}
