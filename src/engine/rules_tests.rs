//! The engine under any rules.

use super::tests::{engine, run};
use super::*;
use crate::rules::testing::{many_rules, naive, random_game, random_setup_under};
use crate::rules::{Position, Wdl};

/// Whether the mover gets at least `wdl` by the end of the game within `plies`, if `wdl` is a
/// win, or escapes a loss for so long, if it is a draw.
fn gets(wdl: Wdl, position: &Position, rules: Rules, plies: u32) -> bool {
    if let Some(outcome) = position.outcome(rules) {
        return outcome.wdl(position.side_to_move()) >= wdl;
    }
    let Some(rest) = plies.checked_sub(1) else { return wdl == Wdl::Draw };
    let denied = if wdl == Wdl::Win { Wdl::Draw } else { Wdl::Win };
    naive::successors(position, rules).iter().any(|(_, next)| !gets(denied, next, rules, rest))
}

#[test]
fn every_mate_is_one_and_no_mate_in_one_is_missed() {
    let (mut random, mut engine, mut mates) =
        (fastrand::Rng::with_seed(1), engine(Settings::default()), 0);
    for rules in many_rules(60) {
        let setups = std::iter::repeat_with(|| random_setup_under(rules, &mut random));
        let is_close = |at: &Position| at.outcome(rules).is_none() && at.waiter_total() <= 4;
        for position in setups.filter(is_close).take(12) {
            let info = run(&mut engine, &Game::from_position(rules, position), &Limits::depth(2));
            let story = format!("{position} under {rules}: {info:?}");
            assert_eq!(
                info.verdict.mate_in() == Some(1),
                gets(Wdl::Win, &position, rules, 1),
                "{story}"
            );
            match info.verdict.mate_in() {
                Some(turns @ (1 | 2)) => {
                    assert!(gets(Wdl::Win, &position, rules, 2 * turns as u32 - 1), "{story}")
                }
                Some(-1) => assert!(!gets(Wdl::Draw, &position, rules, 2), "{story}"),
                _ => continue,
            }
            mates += 1;
        }
    }
    assert!(mates > 50, "{mates}");
}

#[test]
fn every_line_is_legal_and_its_moves_are_whole() {
    let (mut random, mut engine) = (fastrand::Rng::with_seed(2), engine(Settings::default()));
    for rules in many_rules(120) {
        let game = random_game(rules, random.usize(..60), &mut random);
        if game.outcome().is_none() {
            assert!(run(&mut engine, &game, &Limits::nodes(3_000)).best_move().is_some());
        }
    }
}

fn proven(rules: &str, position: &str) -> Option<Wdl> {
    let game = Game::set_up(rules.parse::<Rules>().unwrap(), Some(position)).unwrap();
    engine(Settings::default()).prove(&game).map(Value::wdl)
}

#[test]
fn an_embedded_value_is_used_exactly_where_it_holds() {
    let start = Position::START.to_string();
    for (rules, expected) in [
        ("standard,draw=40", Some(Wdl::Draw)),
        ("standard,draw=500,endgame-draw=10", Some(Wdl::Draw)),
        ("house,draw=10", Some(Wdl::Draw)),
        ("house,draw=21", None),
        ("tournament", Some(Wdl::Draw)),
        ("tournament,draw=41", None),
        ("standard,mill-return=no", None),
        ("standard,sliding=early", None),
        ("standard,flying=no", None),
    ] {
        assert_eq!(proven(rules, &start), expected, "{rules}");
    }
    // A longer count in the endgame keeps a win, but may spoil a draw.
    let openings =
        ["w../.../.../....../.../.../... b 11 12", ".w./.../.../....../.../.../... b 11 12"];
    for (rules, expected) in [
        ("morabaraba", [Some(Wdl::Loss), Some(Wdl::Draw)]),
        ("morabaraba,endgame-draw=0", [Some(Wdl::Loss), None]),
        ("morabaraba,endgame-draw=8", [None, Some(Wdl::Draw)]),
    ] {
        assert_eq!(openings.map(|opening| proven(rules, opening)), expected, "{rules}");
    }
    let endgame = "..b/b../w../..w.b./..w/..w/.w. w 0 0";
    for (rules, expected) in [
        ("tournament", Some(Wdl::Win)),
        ("lasker", Some(Wdl::Win)),
        ("standard,mill-return=no,stones=6", Some(Wdl::Win)),
        ("standard,flying=no", None),
        ("standard,protection=never", None),
        ("standard,protection=always", None),
    ] {
        assert_eq!(proven(rules, endgame), expected, "{rules}");
    }
}

/// Where all of a position's moves have a value too, the best of them must be its own.
#[test]
fn embedded_values_agree_with_their_successors_under_any_rules() {
    let (mut random, mut compared) = (fastrand::Rng::with_seed(3), 0);
    for rules in many_rules(100) {
        let tables = Tables::new(None, rules);
        let setups = std::iter::repeat_with(|| random_setup_under(rules, &mut random));
        let is_small = |at: &Position| at.material() <= 8 && at.outcome(rules).is_none();
        for position in setups.filter(is_small).take(4) {
            let moves = tables.probe_moves(&position).into_iter().map(|(_, value)| value);
            let best = moves.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max());
            if let (Some(value), Some(best)) = (tables.probe(&position), best) {
                assert_eq!(value, best, "{position} under {rules}");
                compared += 1;
            }
        }
    }
    assert!(compared > 150, "{compared}");
}
