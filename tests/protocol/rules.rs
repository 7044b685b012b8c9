//! Choosing the rules: the text, the options, the defaults, and lines that name their own.

use muehle::{Rules, Switch};

use crate::support::{Dialogue, lines_of, muehle, pipe, run_with_input};

/// White's `d7` closes two mills.
const DOUBLE: &str = "w.w/.w./.w./bb.bb./.../.../... w 5 5 0";

fn printed(arguments: &[&str], defaults: &[(&str, &str)]) -> String {
    let mut command = muehle(arguments);
    lines_of(run_with_input(command.envs(defaults.iter().copied()), "query rules")).join("\n")
}

#[test]
fn the_advertised_options_reach_every_value_of_every_switch() {
    let mut engine = Dialogue::start(&["--strict"]);
    engine.send("uci");
    let options = engine.lines_through("uciok");
    engine.send("setoption name Rules value lasker\nsetoption name Stones value 12");
    let base: Rules = "lasker,stones=12".parse().unwrap();
    for switch in
        Switch::ALL.into_iter().filter(|&it| it.range().is_none() && it != Switch::Repetition)
    {
        let start = format!(
            "option name {} type combo default preset var ",
            switch.name().replace('-', "")
        );
        let line = options.iter().find(|line| line.to_lowercase().starts_with(&start)).unwrap();
        let (name, values) = (line.split(' ').nth(2).unwrap(), line[start.len()..].split(" var "));
        assert_eq!(values.clone().skip(1).collect::<Vec<_>>(), switch.words());
        for value in values.skip(1).chain(["preset"]) {
            engine.send(&format!("setoption name {name} value {value}"));
            let expected = base.with(switch, value).unwrap_or(base);
            assert_eq!(engine.ask("query rules", "response"), format!("{} 100", expected.name()));
        }
    }
    engine.send("setoption name EndgameDraw value 10\nsetoption name Repetition value false");
    let rules = engine.ask("query rules", "response");
    assert_eq!(rules, "lasker,stones=12,endgame-draw=10,repetition=no 100");
}

#[test]
fn a_count_survives_other_rules_unless_their_text_names_one() {
    let set = |name, value| format!("setoption name {name} value {value}\nquery rules\n");
    let input = set("DrawPlies", "30") + &set("Rules", "lasker") + &set("Rules", "house,draw=0");
    assert_eq!(pipe(input), ["response house 30", "response lasker 30", "response house 0"]);
}

#[test]
fn a_bad_text_changes_nothing_and_names_the_values() {
    let lines = pipe("setoption name Rules value lasker,flying=maybe\nquery rules");
    assert!(lines[0].ends_with("Rules: flying takes late, early or no, not \"maybe\""));
    assert_eq!(lines[1], "response house 20");
}

#[test]
fn a_persons_defaults_give_way_to_flags_and_to_gbgp() {
    let defaults = [("MUEHLE_RULES", "tournament"), ("MUEHLE_NOTATION", "wmd")];
    assert_eq!(printed(&[], &defaults), "response tournament 40");
    assert_eq!(printed(&["--draw-plies", "0"], &defaults), "response tournament 0");
    assert_eq!(printed(&["--rules", "twelve"], &defaults), "response twelve 100");
    let best = printed(&["go", "--fen", DOUBLE, "--depth", "1"], &defaults);
    assert!(best.starts_with("d7x") && best.matches('x').count() == 2, "{best}");
    let mut engine = Dialogue::with(muehle(&[]).envs(defaults));
    assert_eq!(engine.ask("gbgp\nquery rules", "response"), "standard 100");
    let output = run_with_input(muehle(&["rules"]).env("MUEHLE_RULES", "chess"), "");
    assert!(!output.status.success() && output.stderr.starts_with(b"muehle: MUEHLE_RULES: "));
}

#[test]
fn a_line_brings_its_rules_unless_they_are_overridden() {
    let line = format!("{DOUBLE} rules=tournament");
    let used = |flags: &[&str], rules: &str| {
        let arguments = [&["go", "--json", "--depth", "1", "--fen", &line], flags].concat();
        printed(&arguments, &[]).contains(&format!(r#""rules":"{rules}""#))
    };
    assert!(used(&[], "tournament") && used(&["--rules", "house"], "tournament"));
    assert!(used(&["--rules", "house", "--override-rules"], "house"));
    assert!(used(&["--draw-plies", "0", "--override-rules"], "tournament,draw=0"));
    let input = "position startpos moves d6 f4 d6-d5 rules=lasker\nsetoption name Hash value 1\n\
                 query rules\nposition startpos\nquery rules";
    assert_eq!(pipe(input), ["response lasker 100", "response house 20"]);
}

#[test]
fn split_captures_come_one_at_a_time() {
    let mut engine = Dialogue::start(&["--rules", "tournament", "--option", "SplitCaptures=true"]);
    engine.send(&format!("position fen {DOUBLE}"));
    assert_eq!(engine.ask("go depth 1 play", "played"), "1:4");
    for (side, choices) in [("w**", 4), ("w*", 3)] {
        assert_eq!(engine.ask("query fen", "response").split(' ').nth(1), Some(side));
        assert_eq!(engine.ask("query moves", "response").split(' ').count(), choices);
        assert_eq!(engine.ask("go depth 1 play", "played").matches('*').count(), 1);
    }
    assert_eq!(engine.ask("query p1turn", "response"), "false");
}

#[test]
fn rules_lists_the_presets_or_explains_a_text() {
    let listing = printed(&["rules"], &[]);
    assert!(listing.contains("  tournament    standard,captures=each,draw=40\n"), "{listing}");
    let meaning = printed(&["rules", "standard,draw=40,captures=each"], &[]);
    assert!(meaning.starts_with("tournament\n") && meaning.contains("a stone for each mill"));
}

#[test]
fn a_game_in_the_terminal_asks_for_each_capture() {
    let flags = ["play", "--side", "both", "--rules", "tournament", "--fen", DOUBLE];
    let screen = lines_of(run_with_input(&mut muehle(&flags), "d7\na4\nb4\n")).join("\n");
    assert!(
        screen.contains("White takes two stones: ") && screen.contains("White takes a stone: ")
    );
    assert!(screen.contains("Last move: 1:4*4:1*4:2"), "{screen}");
}

#[test]
fn a_gui_that_switches_twelve_men_off_and_on_keeps_the_chosen_rules() {
    let mut engine = Dialogue::start(&["--rules", "morabaraba"]);
    for (value, rules) in [("false", "standard 100"), ("true", "morabaraba 100")] {
        engine.send(&format!("gbgp\nsetoption name TwelveMensMorris value {value}"));
        assert_eq!(engine.ask("query rules", "response"), rules);
    }
}

#[test]
fn a_converted_line_keeps_its_guess_its_flag_and_its_set_up() {
    let through = |arguments: &[&str], input: &str| {
        lines_of(run_with_input(&mut muehle(arguments), input)).pop().unwrap()
    };
    let rules_of = |arguments: &[&str]| {
        let answer = through(&[&["go", "--json", "--depth", "1"], arguments].concat(), "");
        serde_json::from_str::<serde_json::Value>(&answer).unwrap()["rules"].take()
    };
    let double = "a7 e5 d7 d1 g4 b4 g1 d6 g7xe5xd1 d2";
    let line = through(&["convert", "-", "--to", "fen"], double);
    assert!(line.ends_with(" rules=tournament?"), "{line}");
    assert_eq!(rules_of(&["--fen", &line]), "tournament");
    assert_eq!(rules_of(&["--fen", &line, "--rules", "standard"]), "standard");
    assert_eq!(through(&["convert", "-", "--to", "fen"], &line), line);
    let line = through(&["convert", "-", "--to", "moves", "--draw-plies", "30"], "d6 f4");
    assert_eq!(rules_of(&["--moves", &line]), "house,draw=30");

    let game = format!("[Rules \"standard\"]\n[FEN \"{}\"]\n1. a1-d1 *", crate::WON);
    let line = through(&["convert", "-", "--to", "moves"], &game);
    let last = through(&["convert", "-", "--to", "fen"], &game);
    assert_eq!(through(&["convert", "-", "--to", "fen"], &line), last);
    let value =
        |line: &str| through(&["probe", "--values"], line).split('\t').nth(1).map(str::to_owned);
    assert_eq!(value(&line), value(&last));
}

#[test]
fn a_sheet_with_the_players_names_keeps_remarks_apart() {
    let sheet = "No,Ute,Max,Note\n1,d6,f4,a7\n2,d2,b4,too slow\n";
    let flags = ["convert", "-", "--to", "moves", "--notation", "wmd"];
    assert_eq!(lines_of(run_with_input(&mut muehle(&flags), sheet)), ["d6 f4 d2 b4"]);
}
