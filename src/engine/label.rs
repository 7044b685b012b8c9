//! All that the tables prove of a position and its moves.

use std::sync::atomic::AtomicBool;

use crate::rules::{Game, Move, Position, Wdl};
use crate::search::{NO_DEADLINE, Prover};
use crate::tables::{Tables, Value, keeping_moves};

/// The proven values of a position and of its moves, for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// Known also where the tables lack the position, but a move is seen to win.
    pub value: Option<Value>,
    /// Each legal move.
    pub moves: Vec<(Move, Option<Value>)>,
}

impl Label {
    fn new(stored: Option<Value>, moves: Vec<(Move, Option<Value>)>) -> Self {
        let is_whole = moves.iter().all(|(_, value)| value.is_some());
        // No unknown move can win sooner than a placement or a mill does.
        let settles = |mv: Move, value: Value| {
            let is_soonest = value.distance() == 1 || mv.from().is_none() || mv.capture().is_some();
            is_whole || value.wdl() == Wdl::Win && is_soonest
        };
        let settling = moves.iter().filter_map(|&(mv, value)| value.filter(|&it| settles(mv, it)));
        Self { value: stored.or_else(|| settling.max()), moves }
    }

    /// The moves that keep the win, draw or loss, if the value of each is known.
    pub fn keeping_moves(&self) -> Option<Vec<Move>> {
        keeping_moves(&self.moves)
    }
}

impl Game {
    /// Whether a position has stood twice and can come again, so that the game may have another
    /// value than its position.
    pub fn has_repeated(&self) -> bool {
        self.positions_seen_twice().next().is_some()
    }
}

impl Tables {
    /// The label of `game` with its repetitions. Nothing is known of a game under other rules.
    ///
    /// ```
    /// use muehle::{Game, Rules, Tables, Wdl};
    ///
    /// let label = Tables::new(None, Rules::HOUSE).label(&Game::new(Rules::HOUSE));
    /// assert_eq!(label.value.map(|value| value.wdl()), Some(Wdl::Draw));
    /// assert_eq!(label.keeping_moves().map(|moves| moves.len()), Some(24));
    /// ```
    pub fn label(&self, game: &Game) -> Label {
        let (position, moves) = (game.position(), game.legal_moves());
        if game.rules().with_repetition(true) != self.rules().with_repetition(true) {
            return Label { value: None, moves: moves.into_iter().map(|mv| (mv, None)).collect() };
        }
        if !game.has_repeated() && game.outcome().is_none() {
            return Label::new(self.probe(&position), self.probe_moves(&position));
        }
        let mut prover = Prover::new(game, self, NO_DEADLINE);
        let values = prover.moves(&moves, moves.len()).into_iter().map(|proof| proof.value());
        Label { moves: moves.into_iter().zip(values).collect(), value: prover.value() }
    }

    /// What `keep` takes from the label of each position, as by [`Self::probe_all`].
    pub fn label_all<T: Send>(
        &self,
        positions: &[Position],
        stop: &AtomicBool,
        keep: impl Fn(Label) -> T + Sync,
    ) -> Vec<T> {
        self.probe_all(positions, stop, |_, value, moves| {
            keep(Label::new(value.ok(), moves.into()))
        })
    }
}
