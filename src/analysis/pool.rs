//! One engine for each core, sharing the searches of the games that are submitted.

use std::io;
use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::examiner::{EngineError, Examiner, Finding, Subject};
use super::report::Report;
use crate::protocol::{Go, Options};
use crate::record::Record;

/// The searches that one engine runs in a row. Each row starts with an empty hash table, so
/// results do not depend on the number of engines.
const BATCH: usize = 8;

type Answer = Result<(Vec<Finding>, Vec<String>), EngineError>;

struct Task {
    record: Arc<Record>,
    subjects: Vec<Subject>,
    answer: Sender<Answer>,
}

/// Its threads end when it is dropped and their work is done.
pub struct Pool {
    tasks: Sender<Task>,
}

/// A game whose analysis is under way.
pub struct Pending {
    record: Arc<Record>,
    batches: Vec<Receiver<Answer>>,
}

impl Pool {
    pub fn start(engines: usize, options: &Options, limits: &Go) -> Result<Self, EngineError> {
        let (tasks, queue) = unbounded();
        (0..engines).try_for_each(|_| -> io::Result<()> {
            let (examiner, queue) =
                (Examiner::new(options.clone(), limits.clone())?, queue.clone());
            thread::Builder::new().name("analysis".into()).spawn(|| work(examiner, queue)).map(drop)
        })?;
        Ok(Self { tasks })
    }

    /// Returns at once; the caller bounds the memory by how many games it leaves pending.
    pub fn submit(&self, record: Record) -> Pending {
        let record = Arc::new(record);
        let submit = |subjects: &[Subject]| {
            let (answer, batch) = bounded(1);
            // If the engines are gone, so is `answer`, and the wait for it says so.
            self.tasks
                .send(Task { record: record.clone(), subjects: subjects.to_vec(), answer })
                .ok();
            batch
        };
        let batches = subjects(&record).chunks(BATCH).map(submit).collect();
        Pending { record, batches }
    }
}

impl Pending {
    /// Waits for the report, and tells `progress` how many more searches are done.
    pub fn wait(self, mut progress: impl FnMut(usize)) -> Result<Report, EngineError> {
        let (mut findings, mut warnings) = (Vec::new(), Vec::new());
        for batch in self.batches {
            let (found, warned) = batch.recv().map_err(|_| EngineError::NoAnswer(Vec::new()))??;
            progress(found.len());
            findings.extend(found);
            warnings.extend(warned);
        }
        let report = Report::new(Arc::unwrap_or_clone(self.record), findings);
        report.map(|report| Report { warnings, ..report }).ok_or(EngineError::NoAnswer(Vec::new()))
    }
}

/// How many searches the analysis of `record` takes.
pub fn searches(record: &Record) -> usize {
    subjects(record).len()
}

/// A game from its end to its start, as what is found later helps earlier. In a position with no
/// game, each legal move.
fn subjects(record: &Record) -> Vec<Subject> {
    match record.line.plies.len() {
        0 => (0..record.game().legal_moves().len().max(1)).map(Subject::Opening).collect(),
        plies => (0..=plies).rev().map(Subject::Alternatives).collect(),
    }
}

fn work(mut examiner: Examiner, queue: Receiver<Task>) {
    for Task { record, subjects, answer } in queue {
        examiner.begin(record.rules);
        let findings: Result<_, _> =
            subjects.into_iter().map(|subject| examiner.examine(&record, subject)).collect();
        // Nobody may be waiting any more.
        answer.send(findings.map(|found| (found, std::mem::take(&mut examiner.warnings)))).ok();
    }
}
