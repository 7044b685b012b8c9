//! Threads that share a queue of jobs, each with engine processes of its own.

use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};

use super::stop::Stop;

/// Does `jobs` on up to `threads` threads, and hands each result to `on_result` as it comes.
///
/// `new_worker` makes a thread's function, which gives `None` for a job that `stop` cut short.
/// The first error stops all threads; results that are complete by then are still handed over.
pub fn run<Job, Done: Send, Work: FnMut(Job) -> Result<Option<Done>>>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    stop: &Stop,
    new_worker: impl Fn() -> Work + Sync,
    mut on_result: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().ok().filter(|_| !stop.is_requested())?.next();
    let (sender, results) = crossbeam_channel::bounded(threads);
    let mut first_error = None;
    let mut fail = |error| {
        stop.request();
        first_error.get_or_insert(error);
    };
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let (next_job, new_worker) = (&next_job, &new_worker);
            let spawned = thread::Builder::new().spawn_scoped(scope, move || {
                let done = std::iter::from_fn(next_job).map(new_worker());
                done.filter_map(Result::transpose).try_for_each(|done| sender.send(done).ok())
            });
            spawned.context("cannot start a thread").err().into_iter().for_each(&mut fail);
        }
        results.iter().filter_map(|done| done.and_then(&mut on_result).err()).for_each(&mut fail);
    });
    first_error.map_or(Ok(()), Err)
}
