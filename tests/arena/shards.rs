//! Matches in parts.

use serde_json::{Value, json};

use crate::workspace::{TWO, Workspace};

fn in_four_shards(line: &str) -> Workspace {
    let here = Workspace::new();
    for shard in 1..=4 {
        here.text(&format!("{line} --shard {shard}/4 --pgn {shard}.pgn"));
    }
    here
}

fn results(summary: &Value) -> [&Value; 3] {
    [&summary["games"], &summary["pairings"], &summary["complete"]]
}

#[test]
fn shards_and_concurrency_give_the_games_of_one_run() {
    let line = format!("{TWO} --engine cmd=MUEHLE depth=2 --rounds 3 --seed 5 --openings random");
    let here = in_four_shards(&line);
    let whole = here.json(&format!("{line} --pgn whole.pgn"));
    let concurrent = here.json(&format!("{line} --pgn concurrent.pgn --concurrency 3"));
    let merged = here.json("report 4.pgn 2.pgn 3.pgn 1.pgn --pgn merged.pgn");
    assert_eq!(whole["games"], 18);
    assert_eq!([results(&merged), results(&concurrent)], [results(&whole); 2]);
    assert_eq!(here.play_in("merged.pgn"), here.play_in("whole.pgn"));
    assert_eq!(here.play_in("concurrent.pgn"), here.play_in("whole.pgn"));
    here.refuses("report 1.pgn --pgn 2.pgn", "exists already");
}

#[test]
fn no_pair_counts_twice_and_the_missing_are_named() {
    let line = format!("{TWO} --rounds 8");
    let here = in_four_shards(&line);
    here.text(&format!("{line} --shard 1/2 --pgn odd.pgn"));
    let twice = here.json("report odd.pgn 1.pgn 2.pgn 3.pgn 4.pgn 4.pgn");
    assert_eq!(results(&twice), results(&here.json("report 1.pgn 2.pgn 3.pgn 4.pgn")));
    assert_eq!(twice["duplicate_games"], 12);

    let fourth = here.read("4.pgn");
    here.write("joined.pgn", fourth[..fourth.len() - 30].to_owned() + &here.read("2.pgn"));
    here.write("empty.pgn", "");
    let partial = here.json("report 1.pgn joined.pgn empty.pgn");
    let rounds = json!([{ "engines": ["new", "old"], "rounds": [[3, 3], [7, 8]] }]);
    let missing = json!({ "pairs": 3, "shards": ["3/4", "4/4"], "pairings": rounds });
    assert_eq!([&partial["missing"], &partial["games"]], [&missing, &json!(11)]);
    assert!(here.text("report 1.pgn joined.pgn").contains("new vs old, rounds: 3, 7-8"));
}

#[test]
fn games_of_different_matches_all_count_and_are_merged() {
    let here = Workspace::new();
    here.text(&format!("{TWO} --rounds 1 --pgn 1.pgn"));
    here.text(&format!("{TWO} --rounds 1 --pgn 2.pgn --seed 9"));
    let both = here.json("report 1.pgn 2.pgn --pgn all.pgn");
    assert_eq!([&both["games"], &both["duplicate_games"]], [4, 0]);
    assert_eq!(here.json("report all.pgn"), both);
    here.refuses("report 1.pgn absent\u{1b}.pgn", r"absent\u{1b}.pgn");
}

#[test]
#[ignore = "needs Python"]
fn two_runs_of_one_match_between_random_bots_both_count() {
    let here = Workspace::new();
    here.write("bot.py", include_str!("../../scripts/starter_bot.py"));
    let line =
        "match --engine name=a --engine name=b --each cmd=python3 arg=bot.py depth=1 --rounds 2";
    let weeks = [1, 2].map(|week| here.json(&format!("{line} --pgn w{week}.pgn")));
    let points = weeks.iter().map(|week| week["engines"][0]["points"].as_f64().unwrap());
    let season = here.json("report w1.pgn w2.pgn --pgn season.pgn");
    assert_eq!([&season["games"], &season["distinct_games"]], [8, 8]);
    assert_eq!(season["engines"][0]["points"], points.sum::<f64>());
    for files in ["w2.pgn w1.pgn", "season.pgn", "."] {
        assert_eq!(results(&here.json(&format!("report {files}"))), results(&season));
    }
}
