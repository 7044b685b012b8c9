//! A whole search: its memory, its threads and its answer.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::draws::Draws;
use super::root::{RootMove, root_moves};
use super::timer::Timer;
use super::transposition::HashMemory;
use super::worker::{Memory, Shared, Worker};
use super::{BestMove, Event, Job, STACK_BYTES, Settings, Shortage, Skill};
use crate::cpu::with_best_cpu;
use crate::eval::Kernel;
use crate::rules::Rules;
use crate::tables::Tables;

/// Runs searches on the calling thread, and keeps what they learn for the next.
#[derive(Default)]
pub struct Searcher {
    hash: HashMemory,
    /// One for each thread.
    memories: Vec<Memory>,
    /// The rules under which all of this was learned; none while nothing has been.
    rules: Option<Rules>,
}

impl Searcher {
    /// Forgets everything.
    pub fn clear(&mut self) {
        if self.rules.take().is_some() {
            self.hash.clear();
            self.memories.fill_with(Memory::default);
        }
    }

    /// Allocates ahead what a search with `settings` needs.
    pub fn prepare(&mut self, settings: &Settings) {
        if let Err(shortage) = self.allocate(settings) {
            log::debug!("{shortage}");
        }
        self.hash.touch();
    }

    /// Does `job`, and tells `report` of its progress.
    pub fn search(&mut self, job: &Job, report: &mut dyn FnMut(Event)) -> BestMove {
        with_best_cpu!(|cpu| self.search_on(cpu, job, report))
    }

    pub(super) fn search_on(
        &mut self,
        cpu: impl Kernel,
        job: &Job,
        report: &mut dyn FnMut(Event),
    ) -> BestMove {
        let (timer, earlier_table_hits) = (Timer::start(job), job.tables.hits());
        let mut moves = root_moves(job, &timer);
        if !moves.is_empty() {
            if self.rules.is_some_and(|rules| rules != job.game.rules()) {
                self.clear();
            }
            self.rules = Some(job.game.rules());
            if let Err(shortage) = self.allocate(&job.settings) {
                report(Event::Shortage(shortage));
            }
            self.run_threads(cpu, job, timer, earlier_table_hits, &mut moves, report);
        }
        job.control.wait_for_release(&job.limits);
        moves.first().map_or_else(BestMove::default, |chosen| BestMove {
            best: Some(chosen.mv),
            ponder: chosen.line.first().copied(),
        })
    }

    fn allocate(&mut self, settings: &Settings) -> Result<(), Shortage> {
        self.memories.resize_with(useful_threads(settings), Memory::default);
        self.hash.resize(settings.hash_mib.clamp(1, Settings::MAX_HASH_MIB))
    }

    /// Lazy SMP: all threads search the same root, and meet only in the transposition table.
    fn run_threads(
        &mut self,
        cpu: impl Kernel,
        job: &Job,
        timer: Timer,
        earlier_table_hits: u64,
        moves: &mut [RootMove],
        report: &mut dyn FnMut(Event),
    ) {
        // Below a proven root, tables would hide both the mates and the better of two draws.
        let tables = job.allowed_tables().filter(|_| moves.iter().all(|mv| mv.proof.is_none()));
        let shared = &Shared {
            probed_stones: tables.map_or(0, Tables::most_stones),
            earlier_table_hits,
            job,
            timer,
            draws: Draws::new(&job.game),
            transpositions: self.hash.next_table(),
            nodes: 0.into(),
            finished: false.into(),
        };
        let lines = job.settings.multi_pv.clamp(1, moves.len());
        let wanted = self.memories.len();
        let Some((own_memory, helpers)) = self.memories.split_first_mut() else { return };
        thread::scope(|scope| {
            for (index, memory) in helpers.iter_mut().enumerate() {
                if job.control.is_stopped() || shared.timer.is_up() {
                    break;
                }
                let mut moves = moves.to_vec();
                let help = move || Worker::new(cpu, shared, memory).help(&mut moves, lines);
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                if builder.spawn_scoped(scope, help).is_err() {
                    report(Event::Shortage(Shortage::Threads { wanted, used: index + 1 }));
                    break;
                }
            }
            Worker::new(cpu, shared, own_memory).lead(moves, lines, report);
            shared.finished.store(true, Relaxed);
        });
    }
}

/// Threads far beyond the cores would only keep the one that answers from running.
fn useful_threads(settings: &Settings) -> usize {
    if settings.threads <= 1 || settings.skill < Skill::FULL {
        return 1;
    }
    let cores = thread::available_parallelism().map_or(usize::MAX, usize::from);
    settings.threads.min(cores.saturating_mul(2)).min(Settings::MAX_THREADS)
}
