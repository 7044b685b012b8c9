//! A whole search: its memory, its threads and its answer.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::deepening::Deepening;
use super::draws::Draws;
use super::root::Root;
use super::timer::Timer;
use super::transposition::HashMemory;
use super::worker::{Memory, Shared, Worker};
use super::{Job, STACK_BYTES, SearchInfo, Settings, Skill, Verdict, Warning, traps};
use crate::eval::Kernel;
use crate::rules::Rules;

/// Runs searches on the calling thread, and keeps what they learn for the next.
#[derive(Default)]
pub struct Searcher {
    hash: HashMemory,
    /// One for each thread.
    memories: Vec<Memory>,
    /// The rules under which all of this was learned; none while nothing has been.
    rules: Option<Rules>,
    /// What the system has refused to the last search.
    pub warnings: Vec<Warning>,
}

impl Searcher {
    /// Forgets everything.
    pub fn clear(&mut self) {
        if self.rules.take().is_some() {
            self.hash.clear();
            // The old ones go first, so that the new can have their room.
            let threads = std::mem::take(&mut self.memories).len();
            self.memories.resize_with(threads, Memory::default);
        }
    }

    /// Allocates ahead what a search with `settings` needs. That search reports any shortage.
    pub fn prepare(&mut self, settings: &Settings) {
        self.allocate(settings);
        self.hash.touch();
    }

    /// Does `job`, and tells `report` of each iteration. The last is also the answer.
    pub fn search(
        &mut self,
        cpu: impl Kernel,
        job: &Job,
        report: &mut dyn FnMut(&SearchInfo),
    ) -> SearchInfo {
        let (mut timer, earlier_table_hits) = (Timer::start(job), job.tables.hits());
        if let Some(outcome) = job.game.outcome() {
            return SearchInfo::of(Verdict::finished(outcome, job.game.position().side_to_move()));
        }
        let mut root = Root::new(job, &|| timer.is_late_for_tables());
        if self.rules.is_some_and(|rules| rules != job.game.rules()) {
            self.clear();
        }
        self.rules = Some(job.game.rules());
        self.warnings = self.allocate(job.settings).into_iter().collect();
        self.memories.iter_mut().for_each(|it| it.evaluator.load_nearest(job.game.rules()));
        let mut answer = SearchInfo::of(root.verdict());
        loop {
            if root.verdict().proven().is_some() {
                timer.save_time();
            }
            let probes = job.may_use_tables()
                && job.limits.mate.is_none()
                && root.needs_tables()
                && !timer.is_late_for_tables();
            let shared = Shared {
                probed_stones: if probes { job.tables.most_stones() } else { 0 },
                earlier_table_hits,
                job: *job,
                timer: &timer,
                draws: Draws::new(job.game),
                transpositions: self.hash.next_table(),
                nodes: answer.nodes.into(),
                depth: 0.into(),
                finished: false.into(),
            };
            let report = &mut |info| {
                report(&info);
                answer = info;
            };
            let rules = job.game.rules();
            let run = if rules == rules.classic() {
                run_threads::<_, true>
            } else {
                run_threads::<_, false>
            };
            if run(cpu, &shared, &mut self.memories, &mut root, &mut self.warnings, report) {
                return answer;
            }
        }
    }

    fn allocate(&mut self, settings: &Settings) -> Option<Warning> {
        self.memories.resize_with(useful_threads(settings), Memory::default);
        self.hash.resize(settings.hash_mib.clamp(1, Settings::MAX_HASH_MIB)).err()
    }
}

#[cfg(feature = "train")]
impl Searcher {
    /// Its first thread judges with `evaluator`, until it is cleared.
    pub fn with_evaluator(evaluator: crate::eval::Evaluator<'static>) -> Self {
        Self { memories: vec![Memory { evaluator, history: Box::default() }], ..Self::default() }
    }

    /// Empties the journal of the first thread's evaluator.
    pub fn take_journal(&mut self) -> Vec<(crate::rules::Position, i32)> {
        self.memories[0].evaluator.journal.as_mut().map(std::mem::take).unwrap_or_default()
    }
}

/// Lazy SMP: all threads search the same root, and meet only in the transposition table. Returns
/// what [`Deepening::lead`] does.
fn run_threads<C: Kernel, const CLASSIC: bool>(
    cpu: C,
    shared: &Shared,
    memories: &mut [Memory],
    root: &mut Root,
    warnings: &mut Vec<Warning>,
    report: &mut dyn FnMut(SearchInfo),
) -> bool {
    let wanted = memories.len();
    let Some((own_memory, helpers)) = memories.split_first_mut() else { return true };
    traps::reward(cpu, &shared.job, shared.timer, &mut own_memory.evaluator, root);
    if helpers.is_empty() {
        return Deepening { worker: Worker::<C, CLASSIC>::new(cpu, shared, own_memory), root }
            .lead(report);
    }
    thread::scope(|scope| {
        for (index, memory) in helpers.iter_mut().enumerate() {
            if shared.timer.is_up() {
                break;
            }
            let mut root = root.clone();
            let help = move || {
                Deepening {
                    worker: Worker::<C, CLASSIC>::new(cpu, shared, memory),
                    root: &mut root,
                }
                .help(index)
            };
            if thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).is_err() {
                warnings.push(Warning::Threads { wanted, used: index + 1 });
                break;
            }
        }
        let is_done =
            Deepening { worker: Worker::<C, CLASSIC>::new(cpu, shared, own_memory), root }
                .lead(report);
        shared.finished.store(true, Relaxed);
        is_done
    })
}

/// Threads far beyond the cores would only keep the one that answers from running.
fn useful_threads(settings: &Settings) -> usize {
    if settings.threads <= 1 || settings.skill < Skill::FULL {
        return 1;
    }
    let cores = thread::available_parallelism().map_or(usize::MAX, usize::from);
    settings.threads.min(cores.saturating_mul(2)).min(Settings::MAX_THREADS)
}
