//! One engine for each core, sharing the searches of the records that are submitted.

use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::{Receiver, bounded};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::explore::{self, Choice};
use super::{Judged, LastPosition, Report, pgn, puzzle};
use crate::analysis::Review;
use crate::analysis::judgement::distance;
use crate::analysis::look::Searches;
use crate::engine::Engine;
use crate::record::{Line, MoveNumber, Record};
use crate::rules::Game;
use crate::search::{Control, Limits, STACK_BYTES, Settings};

/// Its threads end when it is dropped and their work is done.
pub struct Pool {
    threads: ThreadPool,
    shared: Arc<Shared>,
}

struct Shared {
    /// One for each thread.
    engines: Vec<Mutex<Engine>>,
    limits: Limits,
    finds_puzzles: bool,
    progress: Box<dyn Fn(usize) + Send + Sync>,
    warnings: Mutex<Vec<String>>,
}

impl Pool {
    /// `progress` hears how many more moves have had their first search.
    pub fn start(
        engines: usize,
        settings: &Settings,
        limits: Limits,
        finds_puzzles: bool,
        progress: impl Fn(usize) + Send + Sync + 'static,
    ) -> Result<Self, ThreadPoolBuildError> {
        let threads =
            ThreadPoolBuilder::new().num_threads(engines).stack_size(STACK_BYTES).build()?;
        let engines = (0..engines).map(|_| Engine::new(settings.clone()).into()).collect();
        let (progress, warnings) = (Box::new(progress), Mutex::default());
        Ok(Self {
            threads,
            shared: Arc::new(Shared { engines, limits, finds_puzzles, progress, warnings }),
        })
    }

    /// Returns at once; the caller bounds the memory by how many reports it leaves pending.
    pub fn submit(&self, record: Record) -> Receiver<Report> {
        let ((answer, pending), shared) = (bounded(1), self.shared.clone());
        self.threads.spawn_fifo(move || {
            if let Some(report) = shared.report(record) {
                // Nobody may be waiting any more.
                answer.send(report).ok();
            }
        });
        pending
    }
}

impl Shared {
    fn report(&self, mut record: Record) -> Option<Report> {
        pgn::remove_annotations(&mut record.line);
        let mut game = Game::from_position(record.rules, record.start);
        let (mut moves, review) = self.judge(&record.line, &mut game, record.first_number());
        for judged in moves.iter_mut().filter(|_| self.finds_puzzles) {
            judged.puzzle =
                self.with_engine(|with| puzzle::difficulty(&judged.judgement, record.rules, with));
        }
        let (look, verdict) = (review.last_look()?, review.last_verdict()?);
        let only = |candidate| Choice { candidate, twins: Vec::new(), losing_replies: None };
        let choices = match moves.is_empty() {
            true => self.with_engine(|searches| explore::choices(&game, searches)),
            false => look.best.clone().map(only).into_iter().collect(),
        };
        record.line.moves().try_for_each(|mv| game.play(mv)).ok()?;
        let (position, outcome, distance) = (game.position(), game.outcome(), distance(look.value));
        let end = LastPosition { position, outcome, verdict, distance, choices };
        let warnings = std::mem::take(&mut *self.warnings.lock().ok()?);
        Some(Report { record, moves, end, warnings })
    }

    /// Judges `line` and its variations, which go on from `game`, and leaves that as it was. A
    /// variation may go on past a third repetition, and is judged up to there.
    fn judge(&self, line: &Line, game: &mut Game, first: MoveNumber) -> (Vec<Judged>, Review) {
        let (before, mut variations) = (game.moves().len(), Vec::new());
        for (ply, number) in line.plies.iter().zip(first.onwards()) {
            let judged = ply.variations.iter().map(|line| self.judge(line, game, number).0);
            variations.push(judged.collect());
            if game.play(ply.mv).is_err() {
                break;
            }
        }
        let mut review = Review::from_ply(game, before);
        while game.moves().len() > before && game.undo() {}
        let mut is_first_round = true;
        while !review.due().is_empty() {
            let look = |&ply: &usize| {
                (self.progress)(usize::from(is_first_round));
                self.with_engine(|searches| review.look(ply, searches))
            };
            let looks: Vec<_> = review.due().par_iter().map(look).collect();
            looks.into_iter().rev().for_each(|look| review.take(look));
            is_first_round = false;
        }
        let judged = review.judgements().into_iter().zip(variations).zip(first.onwards());
        let judged = judged.map(|((judgement, variations), number)| Judged {
            number,
            judgement,
            variations,
            puzzle: None,
        });
        (judged.collect(), review)
    }

    fn with_engine<T>(&self, work: impl FnOnce(&mut Searches) -> T) -> T {
        let own = &self.engines[rayon::current_thread_index().unwrap_or(0)];
        let engine = &mut *own.lock().unwrap_or_else(PoisonError::into_inner);
        let done =
            work(&mut Searches { engine, limits: &self.limits, control: &Control::default() });
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        warnings.extend(engine.take_warnings().iter().map(ToString::to_string));
        warnings.dedup();
        done
    }
}
