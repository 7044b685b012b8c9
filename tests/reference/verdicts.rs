//! Games in which whole tables once gave a false verdict or hid a mate. They need
//! `MUEHLE_FULL_TABLES` to name a folder with `house-20` and `standard-100`.

use std::time::Duration;

use muehle::{Engine, Game, Limits, Move, Notation, Rules, Wdl};

fn engine() -> Engine {
    let mut engine = Engine::default();
    engine.settings.table_path = Some(std::env::var_os("MUEHLE_FULL_TABLES").unwrap().into());
    engine
}

fn game(rules: Rules, start: &str, moves: &str) -> Game {
    let mut game = Game::try_from_position(rules, start.parse().unwrap()).unwrap();
    moves.split_whitespace().for_each(|entry| game.enter(entry.parse().unwrap()).unwrap());
    game
}

fn name(mv: Option<Move>) -> String {
    mv.unwrap().display(Notation::Grid).to_string()
}

#[test]
#[ignore = "needs whole tables"]
fn a_won_line_stays_won() {
    let mut engine = engine();
    let mut game = game(Rules::HOUSE, "w.b/bbw/wbw/w.w.../wwb/b../b.. w 1 1 0", "");
    let mut wdl = Wdl::Win;
    for &mv in engine.search(&game, &Limits::nodes(300_000)).best_line() {
        game.play(mv).unwrap();
        wdl = -wdl;
        assert_eq!(engine.prove(&game).unwrap().wdl(), wdl);
    }
}

#[test]
#[ignore = "needs whole tables"]
fn a_repetition_blocks_a_win_however_short_the_time() {
    let mut engine = engine();
    let moves = "3343 5554 4333 5455 3343 5554 4353 7774 2414 5464";
    let game = game(Rules::STANDARD, "w../.wb/ww./b..ww./..b/.../..b w 0 0 0", moves);
    let hurried = engine.search(&game, &Limits::move_time(Duration::ZERO));
    assert_ne!(hurried.verdict.proven(), Some(Wdl::Win));
    assert_eq!(engine.search(&game, &Limits::depth(1)).verdict.proven(), Some(Wdl::Draw));
}

#[test]
#[ignore = "needs whole tables"]
fn only_the_move_that_avoids_the_repetition_is_called_a_win() {
    let mut engine = engine();
    let moves = "1714 7747 1417 4777 1714 7747 5354 4717 1411 4333";
    let game = game(Rules::STANDARD, "..w/.w./.bw/wbb.w./w../.../..b w 0 0 0", moves);
    let hurried = engine.search(&game, &Limits::move_time(Duration::ZERO));
    assert!(hurried.verdict.proven().is_none() || name(hurried.best_move()) == "5:4-5:3");
    assert_eq!(name(engine.search(&game, &Limits::depth(1)).best_move()), "5:4-5:3");
}

#[test]
#[ignore = "needs whole tables"]
fn a_short_mate_is_found_behind_the_tables() {
    let mut engine = engine();
    let game = game(Rules::STANDARD, ".b./..b/wbw/b.wbw./wwb/.../... b 0 0 0", "");
    assert_eq!(engine.search(&game, &Limits::nodes(200_000)).verdict.mate_in(), Some(5));
}
