//! What is said to an engine in each dialect, and what is made of its words.

use crate::workspace::Workspace;

const SANMILL: &str = "PiecesCount HasDiagonalLines MayMoveInPlacingPhase MayFly SkillLevel \
    MayRemoveFromMillsAlways MayRemoveMultiple BoardFullAction RestrictRepeatedMillsFormation \
    NMoveRule EndgameNMoveRule ThreefoldRepetitionRule";
const MATCH: &str = "match --rounds 1 --pgn out.pgn --log log --engine cmd=MUEHLE depth=1 \
                     --engine cmd=sh arg=bot.sh timemargin=60000";

/// With an engine of that `name` and `options`, which gives one `answer` to every `go`.
fn with_engine(name: &str, options: &str, answer: &str) -> Workspace {
    let here = Workspace::new();
    let greeting = format!(
        "echo id name {name}; echo option name Clear Hash type button; \
         for o in {options}; do echo option name $o type string; done; echo ${{l}}ok"
    );
    let cases =
        format!("uci|ugi|gbgp) {greeting};; isready) echo readyok;; go*) printf '{answer}\\n';;");
    here.write("bot.sh", format!("while read -r l; do case $l in {cases} esac; done"));
    here
}

/// The options that the engine gets, or the reason why it cannot play.
fn options_or_fault(here: Workspace, words: &str) -> String {
    let output = here.run(&format!("{MATCH} depth=1 {words}"));
    let log = here.read("log");
    let sent = log.lines().filter(|line| line.contains(" bot("));
    let sent = sent
        .filter_map(|line| Some(line.split_once("< setoption name ")?.1.replace(" value ", "=")));
    Vec::from_iter(sent).join(" ") + &String::from_utf8(output.stderr).unwrap()
}

#[test]
fn sanmill_is_set_to_the_game_or_the_switch_is_named() {
    for (rules, part) in [
        ("standard", "SkillLevel=30 PiecesCount=9"),
        ("standard --each option.Clear~Hash=true", "ThreefoldRepetitionRule=true Clear Hash"),
        ("tournament", "MayRemoveMultiple=true"),
        ("standard,draw=150", " NMoveRule=150 EndgameNMoveRule=150"),
        ("lasker,flying=late", "=10 HasDiagonalLines=false MayMoveInPlacingPhase=true MayFly=true"),
        ("morabaraba", "=4 RestrictRepeatedMillsFormation=true NMoveRule=100 EndgameNMoveRule=10"),
        ("standard,flying=no,protection=never", "MayFly=false MayRemoveFromMillsAlways=true"),
        ("lasker", "to flying=early of lasker; give --rules lasker,flying=late"),
        ("house --engine cmd=MUEHLE depth=1", "to protection=unless-last of house"),
        ("standard,stones=6,draw=0", "to stones=6 and draw=0 of"),
        ("morabaraba,sliding=early", "to mill-return=no of"),
    ] {
        let here = with_engine("TGF Mill Rust", SANMILL, "bestmove none");
        let said = options_or_fault(here, &format!("--rules {rules}"));
        assert!(said.contains(part) && !said.contains("forfeits its"), "{rules}: {said}");
    }
    let here = with_engine("TGF Mill Rust", SANMILL, "");
    let said = options_or_fault(here, "option.MayFly=false --rules standard");
    assert!(said.contains("give --rules in place of option.MayFly"), "{said}");
}

#[test]
fn so_is_a_gbgp_engine() {
    for (options, rules, part) in [
        ("TwelveMensMorris", "twelve", "TwelveMensMorris=true"),
        ("TwelveMensMorris", "twelve-draw", "cannot be set to full-board=draw of"),
        ("Hash", "tournament", "cannot be set to captures=each and draw=40 of"),
        ("Rules DrawPlies", "house,draw=9", "Rules=house DrawPlies=9"),
    ] {
        let here = with_engine("Other", options, "bestmove none");
        let said = options_or_fault(here, &format!("proto=gbgp --rules {rules}"));
        assert!(said.contains(part), "{rules}: {said}");
    }
}

#[test]
fn each_dialect_has_its_words_for_captures_clocks_and_scores() {
    let clock = "go wtime 6000 btime 6000 winc 100 binc 100 movestogo 40";
    let for_ugi = "go p1time 6000 p2time 6000 p1inc 100 p2inc 100 movestogo 40";
    let points = "info depth 3 multipv 1 score cp 5\\ninfo depth 4 multipv 2 score cp 7\\n\
                  info string my bestmove is a secret\\nbestmove a1 ponder a4";
    let mate = "info depth 6 score mate 2 proven win nodes 9 bestmove a1";
    for (dialect, captures, go, comments) in [
        ("uci", "g7xb6xd6", clock, ["+0.05/3 ", "+M2/6 "]),
        ("ugi", "g7xb6xd6", for_ugi, ["+0.05/3 ", "+M2/6 "]),
        ("gbgp", "g7xb6xd6", clock, ["-0.50/3 ", "-M2/6 "]),
        ("sanmill", "g7 xb6 xd6", "go movetime 75", ["-1.00 ", "0."]),
    ] {
        for (answer, comment) in [points, mate].into_iter().zip(comments) {
            let here = with_engine("Other", "Rules", answer);
            here.write("two.txt", "a7 b6 d7 d6 g4 c5 g1 d5 g7xb6xd6");
            let setting = "--rules tournament --openings two.txt --notation wmd";
            here.text(&format!("{MATCH} tc=40/5.9+0.1 proto={dialect} {setting}"));
            let (log, moves) =
                (here.read("log"), here.games("out.pgn")[0].movetext.replace('\n', " "));
            assert!(
                log.contains(&format!(" d5 {captures}\n")) && log.contains(&format!("< {go}\n"))
            );
            assert!(moves.contains(&format!("g7xb6xd6 a1 {{{comment}")), "{dialect}: {moves}");
        }
    }
}

#[test]
fn a_wrong_line_for_a_move_is_told_from_chatter() {
    let wrong =
        ["best move: b4", "Bestmove b4", "bestmove:b4", "b4-c4xf2", "move=2:4", "I play d6."];
    let lines = wrong.map(|line| (line, "illegal move"));
    let lines =
        [&lines[..], &["readyok", "depth 11", "info pv b4"].map(|line| (line, "hang"))].concat();
    std::thread::scope(|scope| {
        for (line, reason) in lines {
            scope.spawn(move || {
                let here = with_engine("Other", "Rules", line);
                here.text(&format!("{MATCH} movetime=1 timemargin=1000 --concurrency 2"));
                assert_eq!(here.games("out.pgn")[0].tags["Termination"], reason, "{line}");
            });
        }
    });
}

#[test]
fn an_engines_words_override_those_of_each_and_are_written_in_one_way() {
    let here = with_engine("Other", "Rules Hash", "bestmove none");
    let limits = [
        ("tc=10s+0.1s", "tc=10+0.1 nodes=9 option.Hash=1"),
        ("tc=1:30", "tc=90+0 nodes=9 option.Hash=1"),
        ("st=0.05 plies=4", "movetime=50 nodes=9 depth=4 option.Hash=1"),
        ("nodes=5 option.hash=2 name=bot-2", "nodes=5 option.hash=2"),
    ];
    let engines = limits.map(|(words, _)| format!("--engine {words}")).join(" ");
    let each = "--each cmd=sh args=bot.sh~'a~b' nodes=9 option.Hash=1";
    let summary = here.json(&format!("match {engines} {each} --rounds 1 --tournament gauntlet"));
    for (place, name) in ["bot", "bot-3", "bot-4", "bot-2"].into_iter().enumerate() {
        let setup = format!("cmd=sh arg=bot.sh arg=a b proto=uci {}", limits[place].1);
        assert_eq!(["name", "setup"].map(|key| &summary["engines"][place][key]), [name, &setup]);
    }
    for (words, cause) in [
        ("node=5", "engine 2: node=5: unknown key"),
        ("cmd=", "engine 2: cmd=PROGRAM is missing"),
        ("option.rules=standard", "give --rules"),
        ("depth=1 --each name=same", "two engines are named same"),
    ] {
        here.refuses(&format!("{MATCH} {words}"), cause);
    }
    for value in ["", "0", "-1", "1+", "1+-1", "0/10", "1e30", "nan", "10~s", "1,5"] {
        ["tc", "st", "nodes"].iter().for_each(|key| {
            here.refuses(&format!("{MATCH} {key}={value}"), &format!("engine 2: {key}="))
        });
    }
}

#[test]
fn an_engine_is_named_after_its_script_however_that_is_run() {
    let here = Workspace::new();
    ["bot.py", "bot.log", "Main.class"].iter().for_each(|file| here.write(file, ""));
    let line = "check --json --engine cmd=venv/bin/python3.12 args=-m~bot --engine cmd=./Java.exe \
                args=-cp~.~Main --engine cmd=./sh arg=-c arg=exec~python3~bot.py \
                --engine cmd=./tgf.exe args=bot.log~bot.py";
    let report: serde_json::Value = serde_json::from_slice(&here.run(line).stdout).unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|place| &report["engines"][place]["name"]),
        ["bot", "Main", "bot-2", "tgf"]
    );
}
