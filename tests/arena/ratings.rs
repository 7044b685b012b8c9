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
    assert!(!here.text("report out.pgn").contains(" vs "));
    for anchor in ["nobody", "old=x", "old=inf"] {
        here.refuses(&format!("{line} --anchor {anchor}"), "one of [\"new\", \"old\", \"third\"]");
    }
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
}

#[test]
fn standings_have_points_and_shared_ranks_in_one_order_everywhere() {
    let here = Workspace::new();
    let (sum, tag) = ("=1+1", "<b>\u{9b}");
    let games =
        [("Zoe", "Ada", "1/2-1/2"), ("Zoe", sum, "1-0"), (sum, "Ada", "0-1"), (tag, sum, "0-1")];
    here.write("club/spring.pgn", format!("Club championship\n\n{}", pgn(&games[..2])));
    here.write("club/autumn/games.PGN", pgn(&games[2..]));
    here.write("club/program", vec![0; 2 << 20]);
    here.write("club/notes.txt", "Bring the clocks.\n");
    let text = here.text("report club --csv out.csv --html out.html");
    let start = |line: &str, gap| {
        Vec::from_iter(line.split(gap).filter(|it| !it.is_empty()).take(3)).join(" ")
    };
    let rows = ["Rank Name Points", "1 Ada 1.5", "1 Zoe 1.5", "3 =1+1 1.0", r"4 <b>\u{9b} 0.0"];
    assert_eq!(Vec::from_iter(text.lines().skip(2).take(5).map(|line| start(line, ' '))), rows);
    let csv = Vec::from_iter(here.read("out.csv").lines().map(|line| start(line, ',')));
    assert_eq!(csv, rows.map(|row| row.replace('=', "'=")));
    let summary = here.json("report club");
    assert_eq!([0, 1, 2, 3].map(|row| &summary["ratings"][row]["name"]), ["Ada", "Zoe", sum, tag]);
    assert!(!here.text("report club --json").contains('\u{9b}'));
    let page = here.read("out.html");
    assert!(
        page.find("<td>1</td><td>Ada</td><td>1.5").unwrap()
            < page.find("<td>1</td><td>Zoe").unwrap()
    );
    assert_eq!(
        ["<details>", "1. d6 d6", "<a href", ">0.5/1<", "<b>"]
            .map(|part| page.matches(part).count()),
        [4, 4, 8, 2, 0]
    );
}

#[test]
fn a_dated_game_counts_once_within_a_file_and_is_merged_with_its_notes() {
    let here = Workspace::new();
    let game =
        "[Event \"e\"]\n[Date \"2026.03.01\"]\n[White \"a\"]\n[Black \"b\"]\n\n1. d6 f4 1-0\n\n";
    let annotated = game.replace("f4", "f4 {too slow}");
    here.write("thrice.pgn", [game, &annotated, game].concat());
    let summary = here.json("report thrice.pgn --pgn once.pgn");
    assert_eq!([&summary["games"], &summary["duplicate_games"]], [1, 2]);
    assert_eq!(here.read("once.pgn"), annotated);
}

#[test]
fn a_game_is_the_same_however_it_is_written() {
    let here = Workspace::new();
    here.write("a.pgn", "[White \"a \"]\n[Black \"b\"]\n[Result \"1:0\"]\n\n1. d6 f4 {resigns}\n");
    here.write("b.pgn", here.text("convert a.pgn --notation grid"));
    let summary = here.json("report a.pgn b.pgn --pgn all.pgn");
    assert_eq!([&summary["games"], &summary["duplicate_games"]], [1, 1]);
    assert_eq!(here.json("report all.pgn")["ratings"], summary["ratings"]);
}

/// The report on so many wins, draws and losses of each first player against the second.
fn rated(meetings: &[([usize; 2], [usize; 3])], flags: &str) -> Value {
    let here = Workspace::new();
    let games = meetings.iter().flat_map(|(players, counts)| {
        let [white, black] = players.map(|player| player.to_string());
        let results = ["1-0", "1/2-1/2", "0-1"].into_iter().zip(counts);
        results.map(move |(result, &count)| pgn(&[(&white, &black, result)]).repeat(count))
    });
    here.write("games.pgn", String::from_iter(games));
    here.json(&format!("report games.pgn {flags}"))
}

fn figures(summary: &Value, key: &str, players: usize) -> Vec<f64> {
    (0..players).map(|player| rating(summary, &player.to_string())[key].as_f64().unwrap()).collect()
}

#[test]
fn all_wins_and_all_losses_have_finite_ratings_in_the_right_order() {
    let wins = [[0, 1], [0, 2], [1, 3], [1, 4], [2, 4]].map(|players| (players, [10, 0, 0]));
    let summary = rated(&[&wins[..], &[([1, 2], [4, 2, 4]), ([2, 3], [9, 1, 0])]].concat(), "");
    let elos = figures(&summary, "elo", 5);
    assert!(elos.is_sorted_by(|one, next| one > next) && elos[0] - elos[4] < 2000.0, "{elos:?}");
    assert!(elos.iter().sum::<f64>().abs() < 1e-6);
    assert!(figures(&summary, "elo_error", 5).iter().all(|error| (1.0..2000.0).contains(error)));
}

#[test]
fn a_long_ladder_of_clean_wins_converges() {
    let ladder = Vec::from_iter((1..60).map(|rung| ([rung - 1, rung], [99, 1, 0])));
    for two in figures(&rated(&ladder, ""), "elo", 60).windows(2) {
        assert!((two[0] - two[1] - 400.0 * 199_f64.log10()).abs() < 1e-3);
    }
}

#[test]
fn players_who_never_met_are_rated_apart() {
    let summary = rated(&[([0, 1], [3, 0, 1]), ([2, 3], [0, 4, 0])], "--anchor 1=1000");
    assert_eq!(figures(&summary, "group", 4), [1.0, 1.0, 2.0, 2.0]);
    let elos = Vec::from_iter(figures(&summary, "elo", 4).into_iter().map(f64::round));
    assert_eq!(elos, [1191.0, 1000.0, 0.0, 0.0]);
}

#[test]
fn what_cannot_be_rated_is_named() {
    let here = Workspace::new();
    let crowd: Vec<_> =
        (0..600).map(|number| pgn(&[("host", &number.to_string(), "1-0")])).collect();
    for (text, cause) in [
        ("my notes\n".to_owned(), "games.pgn holds no game in PGN"),
        (pgn(&[("a", "b", "1-0")]).replace("[FEN", "[Result \"0-1\"]\n[FEN"), "but it ends in 1-0"),
        (crowd.concat(), "at most 500 players"),
    ] {
        here.write("games.pgn", text);
        here.refuses("report games.pgn", cause);
    }
    here.refuses("report absent-*.pgn", "absent-*.pgn");
}
