//! The engine as a library: a game and limits go in, and verdicts come out.

mod bench;
#[cfg(not(target_family = "wasm"))]
mod label;
#[cfg(test)]
mod proof_tests;
#[cfg(test)]
mod rules_tests;
#[cfg(test)]
mod skill_tests;
#[cfg(test)]
mod table_tests;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use self::bench::{Measurement, bench};
#[cfg(not(target_family = "wasm"))]
pub use self::label::Label;
use crate::board::Side;
use crate::cpu::with_best_cpu;
use crate::rules::{Game, Move, Rules};
use crate::search::{
    Control, Job, Limits, NO_DEADLINE, Prover, SearchInfo, Searcher, Settings, Warning,
};
use crate::tables::{Tables, Value};

const DRAW_OFFER_NODES: u64 = 50_000;
const CLEARLY_BETTER: i32 = 50;

/// Searches and proves on the calling thread, and keeps what it learns for the next call.
///
/// ```
/// use muehle::{Engine, Game, Limits, Rules, Wdl};
///
/// let mut engine = Engine::default();
/// let mut game = Game::new(Rules::HOUSE);
/// let info = engine.search(&game, &Limits::depth(4));
/// assert_eq!(info.verdict.proven(), Some(Wdl::Draw));
/// game.play(info.best_move().expect("the game is not over"))?;
/// # Ok::<(), muehle::IllegalMove>(())
/// ```
#[derive(Default)]
pub struct Engine {
    /// They may be changed between any two calls.
    pub settings: Settings,
    searcher: Searcher,
    /// The tables last used, with the path that they were opened from.
    tables: Option<(Option<PathBuf>, Tables)>,
}

impl Engine {
    /// Nothing large is allocated or read before a call needs it.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Searches the current position of `game` until one of the `limits` is reached.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> SearchInfo {
        self.search_with(game, limits, &Control::default(), |_| {})
    }

    /// [`Self::search`] that `control` can stop, and that shows `on_info` each iteration.
    ///
    /// ```
    /// use muehle::{Control, Engine, Game, Limits, Rules};
    ///
    /// let (game, control) = (Game::new(Rules::STANDARD), Control::default());
    /// let info = Engine::default().search_with(&game, &Limits::depth(50), &control, |info| {
    ///     if info.depth() == 3 {
    ///         control.stop();
    ///     }
    /// });
    /// assert!(info.depth() < 50);
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_info: impl FnMut(&SearchInfo),
    ) -> SearchInfo {
        let tables = &self.tables(game.rules()).clone();
        let job = Job { game, limits, settings: &self.settings, control, tables };
        with_best_cpu!(|cpu| self.searcher.search(cpu, &job, &mut on_info))
    }

    /// The value of `game` for the side to move, if the tables prove it under the draw count and
    /// the game's repetitions.
    pub fn prove(&mut self, game: &Game) -> Option<Value> {
        Prover::new(game, self.tables(game.rules()), NO_DEADLINE).value()
    }

    /// Each legal move with what [`Self::prove`] knows of it, for its mover.
    ///
    /// ```
    /// use muehle::{Engine, Game, Rules, Wdl};
    ///
    /// let moves = Engine::default().prove_moves(&Game::new(Rules::HOUSE));
    /// assert_eq!(moves.len(), 24);
    /// assert!(moves.iter().all(|(_, value)| value.map(|value| value.wdl()) == Some(Wdl::Draw)));
    /// ```
    pub fn prove_moves(&mut self, game: &Game) -> Vec<(Move, Option<Value>)> {
        let moves = game.legal_moves();
        let mut prover = Prover::new(game, self.tables(game.rules()), NO_DEADLINE);
        let proofs = prover.moves(&moves, moves.len());
        moves.into_iter().zip(proofs).map(|(mv, proof)| (mv, proof.value())).collect()
    }

    /// Whether the engine, playing `side`, takes a draw: unless it wins or stands clearly better.
    pub fn accepts_draw(&mut self, game: &Game, side: Side) -> bool {
        let verdict = self.search(game, &Limits::nodes(DRAW_OFFER_NODES)).verdict;
        let own = if side == game.position().side_to_move() { verdict } else { -verdict };
        game.outcome().is_none() && own.centistones() < CLEARLY_BETTER
    }

    /// The tables that the engine uses under `rules`.
    pub fn tables(&mut self, rules: Rules) -> &Tables {
        let (path, rules) = (&self.settings.table_path, rules.with_repetition(true));
        self.tables.take_if(|(opened, tables)| opened != path || tables.rules() != rules);
        &self.tables.get_or_insert_with(|| (path.clone(), Tables::new(path.as_deref(), rules))).1
    }

    /// A small engine with this one's tables for `rules`, for questions while this one searches.
    pub fn aside(&mut self, rules: Rules) -> Self {
        self.tables(rules);
        let settings = Settings { threads: 1, hash_mib: 1, ..self.settings.clone() };
        Self { tables: self.tables.clone(), ..Self::new(settings) }
    }

    /// Makes the engine as good as new. It then also notices new files among the tables.
    pub fn new_game(&mut self) {
        self.clear_hash();
        if let Some((path, tables)) = &mut self.tables {
            *tables = tables.reopened(path.as_deref());
        }
    }

    /// Forgets what earlier searches have learned, and keeps what was read of the tables.
    pub fn clear_hash(&mut self) {
        self.searcher.clear();
    }

    /// Allocates now what the next search would allocate on its clock.
    pub fn prepare(&mut self) {
        self.searcher.prepare(&self.settings);
    }

    /// What the last search had to do without, and the tables newly found damaged.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        let damaged = self.tables.iter().flat_map(|(_, tables)| tables.take_faults());
        self.searcher.warnings.drain(..).chain(damaged.map(Warning::Table)).collect()
    }
}
