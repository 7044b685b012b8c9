//! One engine for each core, sharing the positions of the games that are submitted.

use std::ops::Range;
use std::sync::Arc;
use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::judge::Judge;
use super::report::{Judgement, LastPosition, Report};
use crate::engine::Engine;
use crate::record::Record;
use crate::rules::Game;
use crate::search::{Limits, STACK_BYTES, Settings};

/// The positions that one engine searches in a row, the last first, as what is found later helps
/// earlier. Each row starts with an empty hash table, so results do not depend on the number of
/// engines.
const ROW: usize = 12;

struct Task {
    record: Arc<Record>,
    /// The positions after so many plies.
    plies: Range<usize>,
    answer: Sender<Findings>,
}

#[derive(Default)]
struct Findings {
    moves: Vec<Judgement>,
    end: Option<LastPosition>,
    warnings: Vec<String>,
}

/// Its threads end when it is dropped and their work is done.
pub struct Pool {
    tasks: Sender<Task>,
}

/// A game whose analysis is under way.
pub struct Pending {
    record: Arc<Record>,
    rows: Vec<Receiver<Findings>>,
}

impl Pool {
    pub fn start(engines: usize, settings: &Settings, limits: &Limits) -> io::Result<Self> {
        let (tasks, queue) = unbounded();
        for _ in 0..engines {
            let judge = Judge { engine: Engine::new(settings.clone()), limits: limits.clone() };
            let (builder, queue) = (thread::Builder::new().stack_size(STACK_BYTES), queue.clone());
            builder.name("analysis".into()).spawn(|| work(judge, queue))?;
        }
        Ok(Self { tasks })
    }

    /// Returns at once; the caller bounds the memory by how many games it leaves pending.
    pub fn submit(&self, record: Record) -> Pending {
        let (positions, record) = (record.line.plies.len() + 1, Arc::new(record));
        let submit = |first: usize| {
            let ((answer, row), plies) = (bounded(1), first..positions.min(first + ROW));
            // If the engines are gone, so is `answer`, and the wait for it says so.
            self.tasks.send(Task { record: record.clone(), plies, answer }).ok();
            row
        };
        Pending { rows: (0..positions).step_by(ROW).map(submit).collect(), record }
    }
}

impl Pending {
    /// Waits for the report, and tells `progress` how many more positions are done. There is none
    /// only if the engines are gone.
    pub fn wait(self, mut progress: impl FnMut(usize)) -> Option<Report> {
        let mut all = Findings::default();
        for row in self.rows {
            let found = row.recv().ok()?;
            progress(found.moves.len() + usize::from(found.end.is_some()));
            all.moves.extend(found.moves.into_iter().rev());
            all.warnings.extend(found.warnings);
            all.end = found.end;
        }
        let record = Arc::unwrap_or_clone(self.record);
        Some(Report { record, moves: all.moves, end: all.end?, warnings: all.warnings })
    }
}

fn work(mut judge: Judge, queue: Receiver<Task>) {
    // Rows come in order, so one game is kept and only ever played on or taken back a little.
    let mut current: Option<(Arc<Record>, Game)> = None;
    for Task { record, plies, answer } in queue {
        current.take_if(|(known, _)| !Arc::ptr_eq(known, &record));
        let begin = || (record.clone(), Game::from_position(record.rules, record.start));
        let (_, game) = current.get_or_insert_with(begin);
        let played = &record.line.plies;
        let ahead = &played[game.moves().len()..plies.end - 1];
        if ahead.iter().try_for_each(|ply| game.play(ply.mv)).is_err() {
            continue;
        }
        judge.engine.clear_hash();
        let (mut found, first) = (Findings::default(), record.first_number());
        for index in plies.rev() {
            match played.get(index) {
                Some(ply) => found.moves.extend(judge.played(game, first.after(index), ply.mv)),
                None => found.end = Some(judge.last_position(game)),
            }
            game.undo();
        }
        found.warnings = judge.engine.take_warnings().iter().map(ToString::to_string).collect();
        // Nobody may be waiting any more.
        answer.send(found).ok();
    }
}
