//! The scripts around matches. They need more than Rust, so `.ci/run` asks for them.

use serde_json::json;

use crate::support::{MUEHLE, isolated, lines_of, run_with_input};
use crate::workspace::{TWO, Workspace};

fn run_script(here: &Workspace, name: &str, arguments: &[&str]) -> String {
    let mut script = isolated(&format!("{}/scripts/{name}", env!("CARGO_MANIFEST_DIR")));
    script.args(arguments).current_dir(here.path("")).env("MUEHLE", MUEHLE);
    lines_of(run_with_input(script.env("PARALLEL_HOME", here.path("")), "")).join("\n")
}

#[test]
#[ignore = "needs GNU parallel"]
fn four_shards_under_parallel_give_the_games_of_one_run() {
    let here = Workspace::new();
    let line = format!("{TWO} --rounds 6");
    here.text(&format!("{line} --pgn whole.pgn"));
    let flags = line.split_whitespace().skip(1).map(|word| word.replace("MUEHLE", MUEHLE));
    let flags: Vec<_> = flags.collect();
    let arguments = ["4", "parts", "-j2", "--"].into_iter().chain(flags.iter().map(String::as_str));
    assert!(
        run_script(&here, "parallel-match.sh", &Vec::from_iter(arguments)).starts_with("12 games")
    );
    let parts = [1, 2, 3, 4].map(|shard| format!("parts/part-{shard}-of-4.pgn")).join(" ");
    here.text(&format!("report {parts} --pgn merged.pgn"));
    assert_eq!(here.play_in("merged.pgn"), here.play_in("whole.pgn"));
}

#[test]
#[ignore = "needs Python"]
fn the_plot_has_a_line_for_each_engine() {
    let here = Workspace::new();
    let rows = [("a<b", 1.5, 9), ("a<b", 40.0, 0), ("c", 110.0, 30)].map(|(engine, time, errors)| {
        json!({ "engine": engine, "ms_per_move": time, "errors": errors, "positions": 100 })
    });
    here.write("errors.json", json!({ "version": 1, "measurements": rows }).to_string());
    let plot = run_script(&here, "plot_errors.py", &["errors.json"]);
    assert_eq!(
        ["<polyline", "<circle", "a&lt;b"].map(|part| plot.matches(part).count()),
        [2, 5, 1]
    );
}
