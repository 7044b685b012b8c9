//! Matches against engines that are slow, silent, illegal, flooding and dying.

use crate::workspace::Workspace;

const GOOD: &str = "match --rounds 1 --pgn out.pgn --engine cmd=MUEHLE name=good depth=1";

/// Checks that a mock loses both games for one of `reasons`, and returns the last explanation.
fn forfeits(mock: &str, reasons: &[&str]) -> String {
    let here = Workspace::new();
    let summary = here.json(&format!("{GOOD} --engine name=bad MOCK {mock}"));
    let games = here.games("out.pgn");
    assert_eq!([&games[0].tags["Result"], &games[1].tags["Result"]], ["1-0", "0-1"]);
    for game in &games {
        assert!(reasons.contains(&game.tags["Termination"].as_str()), "{game:?}");
    }
    let count = |engine: usize| {
        let counts = summary["engines"][engine]["forfeits"].as_object().unwrap();
        counts.values().map(|count| count.as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!([count(0), count(1)], [0, 2]);
    games[1].tags["Forfeit"].clone()
}

fn plays_on(mock: &str) -> Vec<bool> {
    let here = Workspace::new();
    here.write("late.txt", "w../.w./.../w...../.../.b./b.b w 0 0 16");
    here.text(&format!("{GOOD} --openings late.txt --engine name=odd MOCK {mock}"));
    here.games("out.pgn").iter().map(|game| !game.tags.contains_key("Forfeit")).collect()
}

#[test]
fn a_slow_engine_loses_on_time_unless_its_margin_covers_it() {
    // On a machine that stalls, a late answer cannot be told from none.
    forfeits("arg=slow movetime=10 timemargin=50", &["time forfeit", "hang"]);
    forfeits("arg=slow tc=0.3 timemargin=0", &["time forfeit", "hang"]);
    assert_eq!(plays_on("arg=slow movetime=10 timemargin=60000"), [true; 2]);
}

#[test]
fn one_margin_covers_a_whole_clock() {
    // Each move alone is within the margin.
    forfeits("arg=slow tc=0.1 timemargin=600", &["time forfeit", "hang"]);
}

#[test]
fn a_silent_engine_hangs_under_any_limit() {
    assert!(forfeits("arg=silent movetime=10", &["hang"]).ends_with("its last line was `readyok`"));
    assert!(forfeits("arg=silent nodes=10 timeout=3", &["hang"]).contains("timeout of 3s"));
}

#[test]
fn an_illegal_move_is_named() {
    let explanation = forfeits("arg=illegal depth=1", &["illegal move"]);
    assert!(explanation.contains("a1-g7") && explanation.contains("must be placed"));
    forfeits("arg=garbage depth=1", &["illegal move"]);
}

#[test]
fn a_mill_without_its_capture_is_illegal_in_gbgp_only() {
    let here = Workspace::new();
    here.write("mill.txt", "ww./.../.../w...../.../bb./b.. w 0 0 0");
    for (dialect, reason) in [("uci", "two stones"), ("gbgp", "illegal move")] {
        let each = format!("--each cmd=MUEHLE depth=2 option.SplitCaptures=true proto={dialect}");
        let rest = "--engine name=a --engine name=b --rounds 1 --openings mill.txt";
        here.text(&format!("match {each} {rest} --pgn {dialect}"));
        assert_eq!(here.games(dialect)[0].tags["Termination"], reason);
    }
}

#[test]
fn a_flood_is_no_answer() {
    for flood in ["flood", "flood-answers", "flood-one-line", "flood-stderr"] {
        forfeits(&format!("arg={flood} movetime=10"), &["hang"]);
    }
    assert_eq!(plays_on("arg=chatty depth=1"), [true; 2]);
}

#[test]
fn a_flood_does_not_fill_the_log() {
    let here = Workspace::new();
    here.text(&format!("{GOOD} --engine name=bad MOCK arg=flood movetime=10 --log out.log"));
    let log = here.read("out.log");
    assert!(log.lines().count() < 10_000 && log.contains(" # hang: no move"));
}

#[test]
fn a_gbgp_engines_score_is_scaled_and_its_ponder_move_passed_over() {
    let here = Workspace::new();
    here.text(&format!(
        "{GOOD} --openings startpos --engine MOCK arg=pondering proto=gbgp depth=1"
    ));
    assert!(here.games("out.pgn")[1].movetext.starts_with("1. 2:4 {+1.50/3 "));
}

#[test]
fn a_crash_loses_one_game_and_the_engine_is_restarted() {
    assert!(forfeits("arg=dying depth=1", &["crash"]).contains("it ended"));
    assert_eq!(plays_on("arg=dying-once arg=has-died depth=1"), [false, true]);
}

#[test]
fn an_engine_that_never_greets_is_an_error_of_the_command() {
    let mute = "--engine cmd=sleep arg=600 depth=1 timeout=0.1";
    let good = "--engine cmd=MUEHLE depth=1";
    Workspace::new().refuses(&format!("match {good} {mute}"), "no answer to uci within 100ms");
}
