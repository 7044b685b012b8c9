//! Finding the rules of a record that names none.

use super::*;
use crate::rules::testing::random_game;
use crate::rules::{EndReason, Rules};

/// Black's last move closes a mill while all of White's stones stand in one.
const ALL_IN_MILLS: &str = "a7 b6 d7 d6 g7xb6 b6 a1 c3 a4xc3 f6";

#[test]
fn the_set_is_the_one_under_which_the_game_is_legal() {
    for (ending, rules) in [("xa7 g1", Rules::STANDARD), (" g1", Rules::HOUSE), ("", Rules::HOUSE)]
    {
        let reading = only_game(&format!("{ALL_IN_MILLS}{ending}"));
        assert_eq!(reading.record.rules, rules);
        assert_eq!(
            reading.notes(),
            format!("no rules are named; read under {} rules\n", rules.name())
        );
    }
}

#[test]
fn named_rules_are_binding() {
    assert!(read(format!("[Rules \"house\"]\n{ALL_IN_MILLS}xa7"))[0].contains("protected"));
}

#[test]
fn a_site_or_the_caller_can_tip_the_balance() {
    assert_eq!(only_game("[Site \"Sanmill\"]\n1. a7").record.rules, Rules::STANDARD);
    let rules = Rules::STANDARD.with_draw_plies(7);
    let reading = Reader::new(&b"a7"[..]).preferring(rules).next().unwrap().unwrap();
    assert_eq!(reading.record.rules, rules);
}

#[test]
fn the_rules_follow_the_evidence() {
    let old_fen = "O*******/@*******/******** w p p 1 8 1 8 0 0 2";
    for (text, rules) in [
        ("[Variant \"Nine Men's Morris\"]\n1. a7", Rules::STANDARD),
        ("[Variant \"Custom\"]\n1. a7", Rules::STANDARD),
        (&format!("[FEN \"{old_fen}\"]\n2. a7"), Rules::STANDARD),
        ("O*****@*/*****O@*/******@* w o r 2 0 3 0 0 0 -1 -1 -1 -1 0 0 52", Rules::STANDARD),
        ("1. 5 14 2. 20 11", Rules::STANDARD),
        ("1 Place to d6 Place to f4", Rules::STANDARD),
        ("[Variant \"TWELVE_MENS_MORRIS\"]\n1. a7 d7 2. b6 d6 3. c5xd6", Rules::TWELVE),
        ("Twelve Men’s Morris, game 2\n1. a7", Rules::TWELVE),
        ("w../.../.../....../.../.../... b 11 12\nd7", Rules::TWELVE),
        ("[Rules \"twelve-draw\"]\n1. a7", Rules::TWELVE_DRAW),
    ] {
        assert_eq!(only_game(text).record.rules, rules, "{text}");
    }
}

#[test]
fn twelve_men_show_in_their_placements() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let record = Record::from(&random_game(Rules::TWELVE, 40, &mut random));
        let text = moves_of(&record, Notation::Wmd).join(" ");
        assert_eq!(only_game(&text).record.line, record.line);
    }
    let tenth_stone = GAME.split(" a4-a1").next().unwrap().to_owned() + " a1";
    assert!(read(tenth_stone)[0].contains("no stone is left in hand"));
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
