//! What a bot's author meets: `check`, and the same causes in `match` and `meter`.

use crate::workspace::Workspace;

const STARTER: &str = include_str!("../../scripts/starter_bot.py");
const BOT: &str = "cmd=python3 arg=bot.py";
/// Margins that a stalling machine cannot use up.
const CALM: &str = "movetime=10 timemargin=60000 timeout=60";
const MATCH: &str = "match --rounds 1 --pgn out.pgn --engine cmd=MUEHLE depth=1 --engine";
const NO_SET_UPS: (&str, &str) = ("start.split()[2:6] or ", "");

/// A folder with the starter bot as `bot.py`, in which one text is replaced by another.
fn with_bot((text, replacement): (&str, &str)) -> Workspace {
    assert!(STARTER.contains(text), "{text}");
    let here = Workspace::new();
    here.write("bot.py", STARTER.replace(text, replacement));
    here
}

/// The lines that `check` prints on what failed.
fn failures(change: (&str, &str), words: &str) -> String {
    failures_in(&with_bot(change), &format!("{BOT} {words}"))
}

fn failures_in(here: &Workspace, words: &str) -> String {
    let output = here.run(&format!("check {words}"));
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1), "{text}");
    assert!(text.ends_with("bot is not ready for `muehle match` and `muehle meter`.\n"), "{text}");
    text.lines().filter(|line| !line.starts_with("ok")).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part}: {text}"));
}

#[test]
fn muehle_passes_in_every_dialect_and_game() {
    for (words, checks) in [
        ("proto=uci", 10),
        ("proto=ugi --rules morabaraba", 11),
        ("proto=gbgp --rules twelve", 10),
        ("--rules tournament,sliding=early", 10),
    ] {
        let text = Workspace::new().text(&format!("check cmd=MUEHLE depth=1 timeout=60 {words}"));
        assert_eq!(text.matches("ok      ").count(), checks, "{text}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_starter_bot_passes_at_every_limit_and_forfeits_no_game() {
    for rules in ["house", "standard"] {
        let here = with_bot(("", ""));
        let text = here.text(&format!("check {BOT} timemargin=60000 timeout=60 --rules {rules}"));
        assert_holds(&text, &["ok      set-ups", "tc=", "nodes=", "depth=", "bot is ready"]);
        let both = format!("--engine name=a --engine name=b --each {BOT} {CALM}");
        here.text(&format!("match {both} --rounds 8 --rules {rules} --pgn out.pgn"));
        assert!(!here.read("out.pgn").contains("Forfeit"));
    }
    assert_holds(&failures(("", ""), "timeout=60 --rules twelve"), &["house and standard only"]);
}

/// These wait for a timeout, which Python might use up to start on a busy machine.
#[cfg(unix)]
mod in_the_shell {
    use super::*;

    const SH: &str = "cmd=sh arg=bot.sh movetime=10";

    /// A bot that does `cases` first, and sends all its output through `filter`.
    fn bot(cases: &str, filter: &str) -> Workspace {
        let here = Workspace::new();
        let usual = "uci) echo uciok ;; isready) echo readyok ;; go*) echo bestmove d6 ;;";
        here.write(
            "bot.sh",
            format!("while read -r l; do case $l in {cases} {usual} esac; done {filter}"),
        );
        here
    }

    #[test]
    fn a_bot_that_does_not_flush_is_told_so() {
        let here = bot("", "| tail");
        let text = failures_in(&here, &format!("{SH} timeout=1"));
        assert_holds(&text, &["FAILED  the handshake", "flush"]);
        assert!(!text.contains("proto="));
        let good = "--engine cmd=MUEHLE depth=1";
        here.refuses(&format!("match {good} --engine {SH} timeout=1"), "flush");
    }

    #[test]
    fn so_is_one_that_flushes_all_but_its_moves() {
        let text = failures_in(&bot("go*) ;; quit) echo bestmove d6 ;;", ""), SH);
        assert_holds(&text, &["FAILED  the first move", "flush"]);
    }

    #[test]
    fn a_wrong_line_for_the_move_is_quoted() {
        let here = bot("go*) echo 'best move: b4'; echo oops >&2 ;;", "");
        let cause = ["`bestmove MOVE`; its last line was `best move: b4`", "stderr was `oops`"];
        assert_holds(&failures_in(&here, SH), &cause);
        here.text(&format!("{MATCH} {SH}"));
        assert_holds(&here.games("out.pgn")[0].tags["Forfeit"], &cause);
    }

    #[test]
    fn a_slow_bot_and_one_that_waits_for_stop_are_told_apart() {
        let text = failures_in(&bot("go*) sleep 0.3; echo bestmove d6 ;;", ""), SH);
        assert_holds(&text, &["time forfeit: it took", "too slow"]);
        let text = failures_in(&bot("go*) ;; stop) echo bestmove d6 ;;", ""), SH);
        assert_holds(&text, &["only when told to stop, so it does not keep to `go movetime 10`"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn each_rule_that_a_bot_lacks_is_named() {
    for (change, cause) in [
        (("in played.split()", "in []"), "on a fresh board"),
        (("or is_next:", "or not is_next:"), "slides along a line"),
        (("if takes else", "if False else"), "names what it takes"),
        (("p in yours if not in_mill(board, p)]", "p in yours]"), "A stone in a mill is protected"),
        (("rules == \"standard\" or", "True or"), "FAILED  a mill against stones that all stand"),
        (("return random.choice(", "return 1 / 0 + random.choice("), "the first move: crash"),
    ] {
        let text = failures(change, CALM);
        assert_holds(&text, &[cause, "It was told `position"]);
        assert!(!cause.contains("mill") || !text.contains("slide"), "{text}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_cannot_be_told_the_rules_is_tried_on_them() {
    let here = with_bot(("option name Rules type string default house\\n", ""));
    for rules in ["standard", "twelve", "lasker"] {
        here.refuses(&format!("{MATCH} {BOT} {CALM} --rules {rules}"), "as under --rules house");
    }
    let output = here.run(&format!("{MATCH} {BOT} {CALM} --draw-plies 8 -q"));
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_plays_matches_is_told_that_the_meter_needs_set_ups() {
    let text = failures(NO_SET_UPS, CALM);
    assert_holds(&text, &["FAILED  set-ups", "must read set-ups"]);
    assert_eq!(text.matches("FAILED").count(), 1);
    let here = with_bot(NO_SET_UPS);
    here.write(
        "one.tsv",
        "fen,value,moves_that_keep_it\nww./.../.../....../.../b../b.. w 7 7,win,g7xa1",
    );
    here.refuses(&format!("meter measure one.tsv --engine {BOT} {CALM}"), "must read set-ups");
}

#[test]
fn a_program_that_does_not_start_gets_a_hint() {
    let here = with_bot(("", ""));
    let script = "and a script as in cmd=python3 arg=bot.py";
    for (words, hint) in [
        ("cmd=python3~bot.py", "cmd=python3 args='bot.py'"),
        ("cmd=python3 bot.py", "its argument arg=A"),
        ("cmd=bot.py", script),
        ("cmd=./bot.py", script),
        ("cmd=MUEHLE dir=absent", "that folder does not exist"),
    ] {
        here.refuses(&format!("{MATCH} depth=1 {words}"), hint);
    }
}
