//! Finding the rules of a record.

use super::*;
use crate::record::GameResult;
use crate::rules::testing::random_game;
use crate::rules::{EndReason, Rules, RulesChoice};

/// Black's last move closes a mill while all of White's stones stand in one.
const ALL_IN_MILLS: &str = "a7 b6 d7 d6 g7xb6 b6 a1 c3 a4xc3 f6";
const DOUBLE_MILL: &str = "a7 e5 d7 d1 g4 b4 g1 d6 g7xe5xd1 d2";

#[track_caller]
fn chosen(text: &str, asked: &str, overrides: bool) -> Record {
    let choice = RulesChoice { asked: asked.parse().unwrap(), overrides, usual: None };
    Reader::new(text.as_bytes()).choosing(choice).next().unwrap().unwrap().record
}

#[test]
fn the_rules_are_those_under_which_the_game_is_legal() {
    for (text, rules) in [
        (format!("{ALL_IN_MILLS}xa7 g1"), Rules::STANDARD),
        (format!("{ALL_IN_MILLS} g1"), Rules::HOUSE),
        (DOUBLE_MILL.to_owned(), Rules::TOURNAMENT),
    ] {
        let reading = only_game(&text);
        assert_eq!((reading.record.rules, reading.record.known_rules()), (rules, None));
        assert_eq!(reading.notes(), format!("no rules are named; read under {rules} rules\n"));
    }
}

#[test]
fn named_rules_are_binding() {
    assert!(read(format!("[Rules \"house\"]\n{ALL_IN_MILLS}xa7"))[0].contains("protected"));
    assert!(read(format!("{DOUBLE_MILL} rules=standard"))[0].contains("move 5 of White"));
}

#[test]
fn the_record_wins_and_the_choice_fills_the_rest_or_overrides() {
    let (nine, twelve) = ("[Variant \"Nine Men's Morris\"]", "[Variant \"Twelve Men's Morris\"]");
    for (head, asked, overrides, rules) in [
        ("[Rules \"standard\"]", "house", false, "standard"),
        ("[Rules \"standard\"]", "draw=40", false, "standard"),
        ("[Rules \"standard\"]", "draw=40", true, "standard,draw=40"),
        ("[Rules \"standard\"][DrawPlies \"7\"]", "lasker", true, "lasker"),
        ("[Rules \"flying=no\"]", "standard", false, "standard,flying=no"),
        ("[DrawPlies \"7\"]", "lasker", false, "lasker,draw=7"),
        (nine, "draw=40", false, "standard,draw=40"),
        (nine, "house", false, "standard"),
        (twelve, "twelve-draw", false, "twelve-draw"),
        ("[Variant \"Dooz\"]", "twelve", true, "twelve"),
        ("[Site \"PlayOK\"]", "standard", false, "standard"),
        ("[RulesGuess \"house\"]", "standard", false, "standard"),
    ] {
        let (record, rules) =
            (chosen(&format!("{head}\n1. a7"), asked, overrides), rules.parse().ok());
        assert_eq!(record.known_rules(), rules, "{head} {asked}");
        assert_eq!(chosen(&record.to_pgn(Notation::Wmd), "house", false).known_rules(), rules);
    }
}

#[test]
fn what_was_left_open_stays_open_in_pgn() {
    let pgn = |text: &str| only_game(text).record.to_pgn(Notation::Grid);
    let variant = "[Variant \"Morabaraba\"]";
    assert_eq!(chosen(&pgn(&format!("{variant} a7")), "draw=40", false).rules.draw_plies(), 40);
    let counted = pgn(&format!("{variant}[DrawPlies \"100\"] a7"));
    assert_eq!(chosen(&counted, "draw=40", false).rules, Rules::MORABARABA);
    let playok = pgn("1. 5 14 2. 20 11");
    assert_eq!(only_game(&playok).record.rules, Rules::TOURNAMENT);
    assert_eq!(chosen(&playok, "house", false).rules, Rules::HOUSE);
}

#[test]
fn the_rules_follow_the_evidence() {
    let old_fen = "O*******/@*******/******** w p p 1 8 1 8 0 0 2";
    for (text, rules, is_known) in [
        ("[Variant \"Nine Men's Morris\"]\n1. a7", "standard", true),
        ("[Site \"Sanmill\"]\n1. a7", "standard", true),
        ("[Site \"Sanmill\"][Variant \"Custom\"]\n1. a7", "standard", false),
        ("[Variant \"Custom\"]\n1. g7 d7 2. f6 d6 3. e5xd6 d5", "twelve", false),
        (&format!("[FEN \"{old_fen}\"]\n2. a7"), "standard", true),
        ("O*****@*/*****O@*/******@* w o r 2 0 3 0 0 0 -1 -1 -1 -1 0 0 52", "standard", true),
        ("1. 5 14 2. 20 11", "tournament", false),
        (&format!("[Variant \"Mühle\"]\n{ALL_IN_MILLS} g1"), "house", false),
        ("[Site \"PlayOK\"]\n1. 1 9 2. 2 23 3. 15 11 4. 24 5 5. 3x9x23 20", "tournament", true),
        ("1 Place to d6 Place to f4", "standard", false),
        ("[Variant \"TWELVE_MENS_MORRIS\"]\n1. a7 d7 2. b6 d6 3. c5xd6", "twelve", true),
        ("Twelve Men’s Morris, game 2\n1. a7", "twelve", true),
        ("Zwölfer-Mühle\n1. a7 d6 2. b6 f4 3. c5xd6 g4", "twelve", true),
        ("w../.../.../....../.../.../... b 11 12\nd7", "twelve", false),
        ("[Variant \"Lasker Morris\"]\n1. d6 f4 2. d6-d5", "lasker,flying=late", true),
        ("[Event \"Lasker Morris\"]\n1. d6 f4 2. d6d5 f4 - e4", "lasker", true),
        ("Lasker-Mühle\n1. d6 - f4", "lasker", true),
        ("[Event \"Dooz night\"][Rules \"house\"]\n1. a7", "house", true),
        ("[Site \"Sanmill\"][Variant \"Morabaraba\"]\n1. a7", "morabaraba", true),
    ] {
        let record = only_game(text).record;
        assert_eq!(
            (&*record.rules.to_string(), record.known_rules().is_some()),
            (rules, is_known),
            "{text}"
        );
    }
    let usual = Rules::STANDARD.with_draw_plies(7);
    let reading = Reader::new(&b"a7"[..]).preferring(usual).next().unwrap().unwrap();
    assert_eq!(reading.record.rules, usual);
}

#[test]
fn sanmills_other_presets_are_refused_by_name() {
    let names =
        "Dooz,Russian Mill,Cham Gonu,Zhi Qi,Cheng San Qi,Da San Qi,Mul-Mulan,Nerenchi,El Filja";
    for (name, tag) in names.split(',').flat_map(|name| [(name, "Variant"), (name, "Event")]) {
        assert!(
            read(format!("[{tag} \"{name}\"]\n1. a7"))[0].ends_with(&format!("variant {name}"))
        );
    }
}

#[test]
fn each_line_may_name_its_own_rules() {
    let at = "w../.../.../....../.../.../... b 8 9 0";
    let text = format!(
        "a7 b6 d7\nd6 f4 d6-d5 rules=lasker,stones=6\n1:1 rules=twelve\n{at} rules=standard\n{at}\n\
         {at} rules=tournament\nposition fen {at} rules=house,draw=3 moves d7"
    );
    let known =
        Reader::new(text.as_bytes()).map(|game| game.unwrap().record.line_rules().to_string());
    let expected =
        ["house?", "lasker,stones=6", "twelve", "standard", "house?", "tournament", "house,draw=3"];
    assert_eq!(Vec::from_iter(known), expected);
    assert_eq!(only_game(DOUBLE_MILL).record.line_rules().to_string(), "tournament?");
}

#[test]
fn more_stones_show_in_their_placements() {
    let mut random = fastrand::Rng::with_seed(1);
    for rules in [Rules::TWELVE, Rules::LASKER].repeat(30) {
        let game = random_game(rules, 150, &mut random);
        let text = moves_of(&Record::from(&game), Notation::Wmd).join(" ");
        let is_read = read(&text) == [text.as_str()];
        assert!(is_read || !game.position().hands_are_empty(), "{text}");
    }
    let tenth_stone = GAME.split(" a4-a1").next().unwrap().to_owned() + " a1";
    assert!(read(tenth_stone)[0].contains("no stone is left in hand"));
}

#[test]
fn sanmill_draws_a_block_on_the_last_counted_ply() {
    let game = |count| {
        format!("[Variant \"9mm\"]\nbbb/.w./.../w....b/..w/..w/..w w 0 0 {count}\nf2-f4 1/2-1/2")
    };
    assert_eq!(only_game(&game(99)).record.result, GameResult::Drawn);
    assert!(read(game(98))[0].contains("the result is 1/2-1/2, but"));
}

#[test]
fn a_game_may_outlast_every_draw_count() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut game = random_game(Rules::HOUSE.with_draw_plies(0), 18, &mut random);
    for (quiet_plies, rules) in [(21, Rules::STANDARD), (101, game.rules())] {
        while game.position().quiet_plies() < quiet_plies {
            game.play(random.choice(game.legal_moves()).unwrap()).unwrap();
            if game.outcome().is_some() || game.position().quiet_plies() == 0 {
                game.undo();
            }
        }
        let text = moves_of(&Record::from(&game), Notation::Wmd).join(" ");
        assert_eq!(only_game(&text).record.rules, rules);
        assert!(read(format!("[Rules \"house\"]\n{text}"))[0].contains("the game is over"));
    }
}

#[test]
fn players_may_have_ignored_a_repetition() {
    let twice = format!("{GAME}{}", " d1-d2 g1-d1 d2-d3 d1-g1 d3-d2 g1-d1 d2-d3 d1-g1 d3-d2");
    assert_eq!(only_game(&twice).record.game().outcome().unwrap().reason, EndReason::Repetition);
    let further = format!("{twice} g1-d1 d2-d3 d1-g1");
    assert_eq!(read(&further), [further.as_str()]);
    assert!(only_game(&further).notes().contains("does not end in a draw"));
    assert_eq!(only_game(&further).record.game().moves().len(), 37);
    assert_eq!(only_game(&format!("{twice} 1-0")).record.game().outcome(), None);
    assert_eq!(read(only_game(&further).record.to_pgn(Notation::Grid)), [further.as_str()]);
    assert!(read(format!("[Rules \"house\"]\n{further}"))[0].contains("third time"));
}
