//! A folder of bots, whose field changes between runs.

use serde_json::{Value, json};

use crate::support::MUEHLE;
use crate::workspace::Workspace;

const CONTEST: &str = "match --engines bots --each nodes=1 option.Hash=1 --rounds 2 --pgn";

/// A repeatable bot that always searches so many nodes.
fn bot(nodes: u32) -> String {
    format!(
        "while read -r l; do case $l in go*) l='go nodes {nodes}' ;; esac; echo \"$l\"; done | '{MUEHLE}'\n"
    )
}

fn with_bots(bots: &[(&str, u32)]) -> Workspace {
    let here = Workspace::new();
    bots.iter().for_each(|(file, nodes)| here.write(&format!("bots/{file}"), bot(*nodes)));
    here
}

fn ranking(summary: &Value) -> Vec<(u64, &str, f64)> {
    let rows = summary["ratings"].as_array().unwrap().iter();
    rows.map(|row| {
        (
            row["rank"].as_u64().unwrap(),
            row["name"].as_str().unwrap(),
            row["points"].as_f64().unwrap(),
        )
    })
    .collect()
}

#[test]
fn a_cut_a_late_entry_a_withdrawal_and_a_mended_bot_give_the_final_fields_standings() {
    let here = with_bots(&[("anna.sh", 400), ("ben/bot.sh", 3), ("cem.sh", 60), ("dora.sh", 9)]);
    let line = format!("{CONTEST} out.pgn");
    assert_eq!(here.json(&line)["games"], 24);
    let whole = here.read("out.pgn");
    here.write("out.pgn", &whole[..whole.len() - 9]);
    std::fs::remove_file(here.path("bots/cem.sh")).unwrap();
    here.write("bots/ben/bot.sh", bot(900));
    here.write("bots/abel.sh", bot(25));
    let (disturbed, calm) = (here.json(&line), here.json(&format!("{CONTEST} calm.pgn")));
    assert_eq!(disturbed["ratings"], calm["ratings"]);
    assert_eq!([&disturbed["games"], &disturbed["void_games"]], [24, 19]);
    assert!(here.read("out.pgn").starts_with(&whole[..whole.rfind("[Event").unwrap()]));
    here.text("report out.pgn --pgn merged.pgn");
    for file in ["out.pgn", "merged.pgn", "merged.pgn out.pgn"] {
        let report = here.json(&format!("report {file}"));
        assert_eq!(ranking(&report), ranking(&calm));
        assert_eq!([&report["complete"], &report["void_games"]], [&json!(true), &json!(19)]);
    }
    here.write("converted.pgn", here.text("convert out.pgn"));
    let notes = ["out.pgn", "converted.pgn"].map(|file| here.run(&format!("report {file}")).stderr);
    assert_eq!(notes.map(|note| note.starts_with(b"note: the entrants")), [false, true]);
    let merged = here.read("merged.pgn");
    assert_eq!(here.json(&format!("{CONTEST} merged.pgn"))["ratings"], calm["ratings"]);
    assert_eq!(here.read("merged.pgn"), merged);
}

#[test]
fn the_file_knows_of_a_withdrawal_and_a_return_that_need_no_game() {
    let here = with_bots(&[("a.sh", 400), ("b.sh", 3), ("c.sh", 60)]);
    let line = format!("{CONTEST} out.pgn");
    let all = here.json(&line);
    std::fs::remove_file(here.path("bots/c.sh")).unwrap();
    let two = here.json(&line);
    assert_eq!([&two["games"], &two["void_games"]], [4, 8]);
    assert_eq!(here.json("report out.pgn"), two);
    let converted = here.run("convert out.pgn --to moves");
    assert_eq!(
        (&converted.stderr[..], converted.stdout.split(|&c| c == b'\n').count()),
        (&b""[..], 13)
    );
    here.write("bots/c.sh", bot(60));
    std::fs::rename(here.path("bots"), here.path("moved")).unwrap();
    assert_eq!(here.json(&line.replace("bots", "moved"))["ratings"], all["ratings"]);
    assert_eq!(here.json("report out.pgn")["ratings"], all["ratings"]);
    assert_eq!(here.read("out.pgn").matches("[Event").count(), 12);
}

#[test]
fn no_pair_passes_to_another_shard_when_the_field_changes() {
    let here = with_bots(&[("b.sh", 400), ("c.sh", 3), ("d.sh", 60)]);
    let play = || (1..=2).for_each(|n| _ = here.text(&format!("{CONTEST} {n}.pgn --shard {n}/2")));
    play();
    here.write("bots/a.sh", bot(9));
    std::fs::remove_file(here.path("bots/c.sh")).unwrap();
    play();
    let report = here.json("report 1.pgn 2.pgn");
    assert_eq!(["games", "duplicate_games", "void_games"].map(|key| &report[key]), [12, 0, 8]);
    assert_eq!(report["complete"], true);
}

#[test]
fn what_a_script_takes_in_is_part_of_its_build_and_what_it_writes_is_not() {
    let here = with_bots(&[("a/lib/search.sh", 400), ("b.sh", 3)]);
    here.write("bots/a/run.sh", "echo started >>notes.json\n. ./lib/search.sh\n");
    let void_games = || here.json(&format!("{CONTEST} out.pgn"))["void_games"].clone();
    assert_eq!([void_games(), void_games()], [0, 0]);
    here.write("bots/a/lib/search.sh", bot(401));
    assert_eq!(void_games(), 4);
}

#[test]
#[ignore = "needs Python"]
fn an_imported_module_is_part_of_the_build_and_no_bot() {
    let here = with_bots(&[("b.sh", 3)]);
    here.write(
        "bots/a.py",
        format!("import tricks\n{}", include_str!("../../scripts/starter_bot.py")),
    );
    here.write("bots/tricks.py", "from deep.down import DEPTH\n");
    for (depth, void_games) in [(1, 0), (1, 0), (22, 4)] {
        here.write("bots/deep/down.py", format!("DEPTH = {depth}\n"));
        let summary =
            here.json(&CONTEST.replace("option.Hash=1", "timeout=60").replace("--pgn", "--pgn o"));
        assert_eq!([&summary["games"], &summary["void_games"]], [4, void_games]);
    }
}

#[test]
fn all_source_code_in_a_bots_own_folder_is_part_of_its_build() {
    let here = with_bots(&[("a.sh", 3)]);
    here.write("bots/b/run.sh", bot(9));
    for (code, data, void_games) in [(1, 1, 0), (1, 22, 0), (22, 22, 4)] {
        here.write("bots/b/src/brain.py", format!("DEPTH = {code}\n"));
        here.write("bots/b/learned.json", format!("{data}\n"));
        let summary = here.json(&format!("{CONTEST} out.pgn"));
        assert_eq!([&summary["games"], &summary["void_games"]], [4, void_games]);
    }
}

#[test]
fn a_bot_that_is_replaced_during_the_run_plays_no_game_under_its_old_build() {
    let here = with_bots(&[("a.sh", 400), ("b.sh", 3)]);
    here.write("mended.data", bot(9));
    // Its third start, after the try-out and one game, puts another script in its place.
    let swap = "echo >>../starts; [ $(wc -l <../starts) = 3 ] && mv ../mended.data \"$0\"\n";
    here.write("bots/c.sh", swap.to_owned() + &bot(60));
    let line = format!("{CONTEST} out.pgn --each restart=on");
    here.refuses(&line, "c changed while the match ran");
    let games = here.games("out.pgn");
    let of_c = games.iter().filter(|game| game.tags["White"] == "c" || game.tags["Black"] == "c");
    assert_eq!([games.len(), of_c.count()], [5, 1]);
    let summary = here.json(&line);
    assert_eq!([&summary["games"], &summary["void_games"]], [12, 1]);
}

#[test]
fn a_bot_that_does_not_start_forfeits_until_it_does() {
    let here = with_bots(&[("a.sh", 400), ("b.sh", 3)]);
    here.write("bots/README.md", "Hand in your bots here.");
    here.write(
        "bots/c.sh",
        "[ -e ../library ] || { echo no library >&2; exit 1; }\n".to_owned() + &bot(9),
    );
    let summary = here.json(&format!("{CONTEST} out.pgn"));
    assert_eq!(
        (ranking(&summary)[2], &summary["engines"][2]["forfeits"]["crash"]),
        ((3, "c", 0.0), &json!(8))
    );
    assert!(here.games("out.pgn")[2].tags["Forfeit"].contains("no library"));
    let output = here.run("check --engines bots nodes=1 timeout=60 --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([0, 1, 2].map(|place| &report["engines"][place]["ready"]), [true, true, false]);
    assert_eq!(
        (output.status.code(), &report["engines"][2]["checks"][0]["ok"]),
        (Some(1), &json!(false))
    );
    here.write("library", "");
    let summary = here.json(&format!("{CONTEST} out.pgn"));
    assert_eq!([&summary["void_games"], &summary["engines"][2]["forfeits"]["crash"]], [8, 0]);
}

#[test]
fn a_report_never_takes_two_builds_for_one_player() {
    let here = with_bots(&[("a.sh", 400), ("b.sh", 3)]);
    here.text(&format!("{CONTEST} week-1.pgn"));
    here.write("bots/b.sh", bot(900));
    here.text(&format!("{CONTEST} week-2.pgn"));
    let report = here.json("report week-1.pgn week-2.pgn");
    assert_eq!([0, 1, 2].map(|place| &report["engines"][place]["games"]), [8, 4, 4]);
    assert_eq!(ranking(&report).iter().filter(|row| row.1.starts_with("b (")).count(), 2);
}
