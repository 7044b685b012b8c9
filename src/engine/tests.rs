use std::time::Duration;

use super::*;
use crate::rules::{Game, Rules};
use crate::search::{BestMove, Limits};

const PATIENCE: Duration = Duration::from_secs(60);

fn start(engine: &Engine, limits: Limits) -> Control {
    let job = Job::new(Game::new(Rules::HOUSE), limits);
    let control = job.control.clone();
    engine.send(Request::Search(Box::new(job)));
    control
}

fn best_move_within(engine: &Engine, time: Duration) -> Option<BestMove> {
    loop {
        if let Event::BestMove(best) = engine.events().recv_timeout(time).ok()? {
            return Some(best);
        }
    }
}

#[test]
fn a_queued_search_that_was_stopped_still_answers() {
    let engine = Engine::spawn().unwrap();
    let [first, second] =
        [(); 2].map(|()| start(&engine, Limits { infinite: true, ..Limits::default() }));
    second.stop();
    first.stop();
    for _ in 0..2 {
        assert!(best_move_within(&engine, PATIENCE).unwrap().best.is_some());
    }
}

#[test]
fn an_infinite_search_answers_only_after_stop() {
    let engine = Engine::spawn().unwrap();
    let control = start(&engine, Limits { infinite: true, ..Limits::depth(1) });
    control.ponder_hit();
    assert_eq!(best_move_within(&engine, Duration::from_millis(50)), None);
    control.stop();
    assert!(best_move_within(&engine, PATIENCE).is_some());
}

#[test]
fn pondering_answers_only_after_the_hit() {
    let engine = Engine::spawn().unwrap();
    for limits in [Limits::depth(1), Limits::move_time(Duration::ZERO)] {
        let control = start(&engine, Limits { ponder: true, ..limits });
        std::thread::sleep(Duration::from_millis(30));
        assert!(engine.events().try_iter().all(|event| matches!(event, Event::Info(_))));
        control.ponder_hit();
        assert!(best_move_within(&engine, PATIENCE).is_some());
    }
}

#[test]
fn dropping_the_engine_ends_running_and_queued_searches() {
    let engine = Engine::spawn().unwrap();
    let events = engine.events().clone();
    for _ in 0..3 {
        start(&engine, Limits { infinite: true, ..Limits::default() });
    }
    drop(engine);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::BestMove(_))).count(), 3);
}
