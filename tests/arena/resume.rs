//! Going on from a file: whole, torn, or of something else.

use crate::workspace::{TWO, Workspace};

#[test]
fn a_torn_last_game_is_played_again() {
    let here = Workspace::new();
    let line = format!("{TWO} --rounds 2 --pgn out.pgn");
    here.text(&line);
    let (whole, games) = (here.read("out.pgn"), here.play_in("out.pgn"));
    let last = whole.rfind("[Event").unwrap();
    for cut in [0, 9, last - 2, last - 1, last, last + 3, last + 200, whole.len() - 4] {
        here.write("out.pgn", &whole[..cut]);
        assert_eq!(here.json(&line)["games"], 4);
        assert_eq!(here.play_in("out.pgn"), games, "{cut}");
        assert!(cut < last - 2 || here.read("out.pgn").starts_with(&whole[..last]));
    }
}

#[test]
fn a_complete_match_is_not_played_again_but_can_be_extended() {
    let here = Workspace::new();
    let line = format!("{TWO} --openings random --pgn out.pgn");
    let summary = here.json(&format!("{line} --rounds 2"));
    let text = here.read("out.pgn");
    assert_eq!(here.json(&format!("{line} --rounds 2")), summary);
    assert_eq!(here.read("out.pgn"), text);
    here.text(&format!("{line} --rounds 4 --concurrency 2"));
    here.text(&format!("{TWO} --openings random --rounds 4 --pgn at-once.pgn"));
    assert_eq!(here.play_in("out.pgn"), here.play_in("at-once.pgn"));
}

#[test]
fn any_name_and_event_resume() {
    let here = Workspace::new();
    let line = TWO.replace("name=new", "name=a\u{a0}b~~\"c\"\\\u{ad}")
        + " --event Cup\"1 --pgn out.pgn --rounds";
    here.text(&format!("{line} 1"));
    here.write("out.pgn", here.read("out.pgn") + "[Event \"Cup\\\"");
    let summary = here.json(&format!("{line} 2"));
    assert_eq!(summary["engines"][0]["name"], "a\u{a0}b  \"c\"\\\u{ad}");
    assert_eq!([&summary["games"], &here.json("report out.pgn")["games"]], [4, 4]);
}

/// Version 0.1.0 wrote the file, which ends within the fourth game.
#[cfg(unix)]
#[test]
fn a_match_that_the_first_release_began_is_played_to_its_end() {
    let here = Workspace::new();
    let begun = include_str!("half-played.pgn");
    here.write("out.pgn", begun);
    here.write("bot.sh", "exec muehle\n");
    let mut command = here.command(
        "match --engine cmd=muehle name=new nodes=300 --engine cmd=sh arg=bot.sh nodes=20 \
         --each option.Hash=1 --rounds 3 --pgn out.pgn",
    );
    let folder = std::path::Path::new(crate::support::MUEHLE).parent().unwrap().display();
    let output = command
        .env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()))
        .output()
        .unwrap();
    let news = String::from_utf8(output.stderr).unwrap();
    assert!(
        news.contains("Resuming with 3 games") && !news.contains("bot.sh has changed"),
        "{news}"
    );
    assert!(here.read("out.pgn").starts_with(&begun[..begun.rfind("[Event").unwrap()]));
    let (summary, games) = (here.json("report out.pgn"), here.games("out.pgn"));
    assert!(
        summary["games"] == 6
            && summary["complete"] == true
            && summary["engines"][1]["name"] == "sh"
    );
    assert_eq!(games[2].moves()[..6], games[3].moves()[..6]);
}

#[test]
fn a_changed_command_leaves_the_file_alone() {
    let here = Workspace::new();
    let line = format!("{TWO} --rounds 1 --pgn out.pgn");
    here.text(&line);
    let torn = here.read("out.pgn") + "[Eve";
    here.write("out.pgn", &torn);
    for (changed, cause) in [
        (format!("{line} --seed 2"), "its Seed is \"1\", not \"2\""),
        (format!("{line} --rules standard"), "its Rules is"),
        (format!("{line} --draw-plies 30"), "its DrawPlies is"),
        (format!("{line} --openings random"), "its Openings is"),
        (format!("{line} --engine cmd=MUEHLE depth=1"), "its number of engines is"),
        (line.replace("nodes=20", "nodes=21"), "its Engine2Setup is"),
        (line.replace("name=new", "name=newer"), "its Engine1 is"),
    ] {
        here.refuses(&changed, cause);
        assert_eq!(here.read("out.pgn"), torn);
    }
}

#[test]
fn a_file_of_something_else_is_left_alone() {
    let here = Workspace::new();
    let other = "[Event \"Club night\"]\n\n1. d6 f4";
    here.write("out.pgn", other);
    here.refuses(&format!("{TWO} --pgn out.pgn"), "line 1: this is not a game that muehle match");
    assert_eq!(here.read("out.pgn"), other);
}

#[cfg(unix)]
#[test]
fn a_rebuilt_engine_is_pointed_out() {
    use std::os::unix::fs::PermissionsExt;
    let here = Workspace::new();
    let line = "match --each depth=1 --engine cmd=MUEHLE --engine cmd=./new --pgn out.pgn --rounds";
    for rounds in [1, 2] {
        here.write(
            "new.tmp",
            format!("#!/bin/sh\n# {rounds}\nexec '{}'\n", crate::support::MUEHLE),
        );
        // Copied by another process, as a file that any of our threads has open cannot be run.
        let mut copy = std::process::Command::new("cp");
        assert!(copy.args([here.path("new.tmp"), here.path("new")]).status().unwrap().success());
        std::fs::set_permissions(here.path("new"), PermissionsExt::from_mode(0o755)).unwrap();
        assert_eq!(here.json(&format!("{line} {rounds}"))["engines"][1]["builds"], rounds);
    }
}
