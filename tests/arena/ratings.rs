//! The cross table and the rating list.

use serde_json::{Value, json};

use crate::workspace::{TWO, Workspace};

fn rating<'a>(summary: &'a Value, name: &str) -> &'a Value {
    summary["ratings"].as_array().unwrap().iter().find(|rating| rating["name"] == name).unwrap()
}

fn pgn(games: &[(&str, &str, &str)]) -> String {
    let game = |(white, black, result): &(_, _, _)| {
        format!(
            "[Event \"?\"]\n[white \"{white}\"]\n[black \"{black}\"]\n[FEN \"startpos\"]\n\n1. d6 d6 {result}\n\n"
        )
    };
    games.iter().map(game).collect()
}

#[test]
fn three_engines_get_a_cross_table_and_an_anchored_list() {
    let here = Workspace::new();
    let line = format!("{TWO} --engine cmd=MUEHLE name=third depth=1 --rounds 4 --pgn out.pgn");
    let summary = here.json(&format!("{line} --anchor old=1500"));
    assert_eq!(
        [&rating(&summary, "old")["elo"], &rating(&summary, "old")["elo_error"]],
        [1500.0, 0.0]
    );
    for pairing in summary["pairings"].as_array().unwrap() {
        let [engine, opponent] = ["engine", "opponent"].map(|key| pairing[key].as_str().unwrap());
        assert_eq!(rating(&summary, engine)["opponents"][opponent]["wins"], pairing["wins"]);
        assert_eq!(rating(&summary, opponent)["opponents"][engine]["losses"], pairing["wins"]);
    }
    assert_eq!(here.json("report out.pgn --anchor old=1500")["ratings"], summary["ratings"]);
    assert_eq!(here.text("report out.pgn").matches("/8").count(), 6);
    here.refuses(&format!("{line} --anchor nobody"), "one of [\"new\", \"old\", \"third\"]");
}

#[test]
fn any_games_are_rated_together() {
    let here = Workspace::new();
    here.text(&format!("{TWO} --rounds 2 --pgn part-1.pgn"));
    here.text(&format!("{TWO} --rounds 1 --pgn part-2.pgn --seed 9"));
    let club = [
        ("Jö\u{1b}", "old", "1-0"),
        ("old", "Jö\u{1b}", "0-1"),
        ("old", "Jö\u{1b}", "1-0"),
        ("Jö\u{1b}", "old", "1-0"),
    ];
    here.write("club.pgn", pgn(&club) + &pgn(&[("old", "new", "*"), ("?", "new", "1-0")]));
    let line = "report part-*.pgn club.pgn ./club.pgn part-1.pgn --anchor old";
    let list = here.json(line);
    assert_eq!(["games", "duplicate_games", "unrated_games"].map(|key| &list[key]), [10, 10, 2]);
    let guest = rating(&list, "Jö\u{1b}");
    assert_eq!(guest["opponents"], json!({ "old": { "wins": 3, "draws": 0, "losses": 1 } }));
    assert!((guest["elo"].as_f64().unwrap() - 400.0 * 3_f64.log10()).abs() < 1e-6);
    assert!(!here.text(line).contains('\u{1b}'));
    assert!(
        String::from_utf8_lossy(&here.run(line).stderr).contains("its Seed is \"9\", not \"1\"")
    );
}

#[test]
fn what_cannot_be_rated_is_named() {
    let here = Workspace::new();
    let crowd: Vec<_> =
        (0..600).map(|number| pgn(&[("host", &number.to_string(), "1-0")])).collect();
    for (text, cause) in [
        ("my notes\n".to_owned(), "line 1: this is no game in PGN"),
        (pgn(&[("a", "b", "1-0")]).replace("[FEN", "[Result \"0-1\"]\n[FEN"), "but it ends in 1-0"),
        (crowd.concat(), "at most 500 players"),
    ] {
        here.write("games.pgn", text);
        here.refuses("report games.pgn", cause);
    }
    here.refuses("report absent-*.pgn", "absent-*.pgn");
}
