//! The engine as keeper and referee of the game.

use crate::support::{Dialogue, pipe};
use crate::{FAULT, ROUND_TRIP, SLIDING, START, WON, kinds};

#[test]
fn a_capture_may_be_joined_or_split_in_either_notation() {
    let mut engine = Dialogue::start(&["--strict"]);
    for moves in ["4:2-4:3*6:6", "424366", "4:2-4:3 6:6", "4243 *66", "b4-c4 xf2", "B4-C4XF2"] {
        let fen =
            engine.ask(&format!("position fen {SLIDING} moves {moves}\nquery fen"), "response");
        assert_eq!(fen, "b.b/.../w../..w.../w../.b./w.. b 0 0 0");
    }
}

#[test]
fn all_three_position_texts_are_read() {
    let mut engine = Dialogue::start(&["--strict"]);
    let own = ".../.w./.../....b./.../.w./... b 7 8 0";
    let sanmill = "********/O*@*O***/******** b p p 2 7 1 8 0 0 -1 -1 -1 -1 0 0 2 ids:nodes";
    for text in [own, own.trim_end_matches(" 0"), sanmill, "b:wd6,d2:bf4:2"] {
        assert_eq!(engine.ask(&format!("position fen {text}\nquery fen"), "response"), own);
    }
}

#[test]
fn undo_takes_back_each_kind_of_step() {
    let mut engine = Dialogue::start(&["--strict"]);
    engine.send(&format!("position fen {SLIDING}"));
    for steps in ["424366", "4243", "4243\n66", "$quit", "$remis", "4243\n$quit\nundo"] {
        assert_eq!(engine.ask(&format!("{steps}\nundo\nquery fen"), "response"), SLIDING);
        assert_eq!(engine.ask("query result", "response"), "none");
    }
}

#[test]
fn each_end_has_its_result_reason_and_value() {
    let blocking = "bbb/.w./.../bw..w./.../.../w.. w 0 0 19";
    let last_ply = SLIDING.replace(" 7", " 19");
    for (start, entries, expected) in [
        (WON, "424311", "1-0 p1win twostones loss"),
        (blocking, "4647", "1-0 p1win blocked loss"),
        (SLIDING, "4243 $quit", "0-1 p2win resignation loss"),
        (START, "$remis", "1/2-1/2 draw agreement draw"),
        (&last_ply, "4222", "1/2-1/2 draw drawcount draw"),
        (SLIDING, &ROUND_TRIP.repeat(2), "1/2-1/2 draw repetition draw"),
    ] {
        let mut engine = Dialogue::start(&[]);
        let result =
            engine.ask(&format!("position fen {start}\n{}", entries.replace(' ', "\n")), "result");
        let answers = ["result", "reason", "value"]
            .map(|what| engine.ask(&format!("query {what}"), "response"))
            .join(" ");
        assert_eq!(format!("{} {answers}", result.split(' ').next().unwrap()), expected);
        assert_eq!(engine.ask("query moves", "response"), "");
        engine.send("$quit\n$remis\n11\ngo play");
        assert_eq!(kinds(&engine.finish().0), "fault fault fault nomove");
    }
}

#[test]
fn draw_plies_follows_the_rules_until_it_is_set() {
    let set = |name, value| format!("setoption name {name} value {value}\nquery rules\n");
    let script = [set("Rules", "standard"), set("drawplies", "0"), set("RULES", "House")].concat();
    assert_eq!(pipe(script), ["response standard 100", "response standard 0", "response house 0"]);
}

#[test]
fn a_new_draw_count_ends_reopens_or_refuses_the_game() {
    let mut engine = Dialogue::start(&[]);
    engine.send(&format!("position fen {SLIDING} moves {ROUND_TRIP}"));
    let with = |plies| format!("setoption name DrawPlies value {plies}\nquery gameover");
    assert_eq!(engine.ask(&with(11), "response"), "true");
    assert_eq!(engine.ask(&with(12), "response"), "false");
    assert_eq!(engine.ask(&with(10), FAULT), "1:4-1:1 (move 4): the game is over");
    assert_eq!(engine.ask("", "response"), "none");
    assert_eq!(engine.ask(&with(20), "response"), "none");
}

#[test]
fn a_refused_option_changes_nothing() {
    let lines =
        pipe("11\nsetoption name Rules value chess\nsetoption name X value 1\nquery history");
    assert_eq!(kinds(&lines), "played fault fault response");
    assert_eq!(lines[3], "response 1:1");
}

#[test]
fn presets_outrank_the_dialect_and_show_as_defaults() {
    let mut engine = Dialogue::start(&["--option", "rules=house", "--option", "Hash=2"]);
    assert!(engine.ask("gbgp", "option name Hash").contains("default 2 "));
    assert_eq!(engine.ask("newgame\nquery rules", "response"), "house 20");
    assert_eq!(engine.ask("11", "played"), "a7");
}
