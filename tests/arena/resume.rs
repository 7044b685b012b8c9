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

/// `muehle` with the words of `line`, for engines that are called `muehle` too.
#[cfg(unix)]
fn news_with_path(here: &Workspace, line: &str) -> String {
    let folder = std::path::Path::new(crate::support::MUEHLE).parent().unwrap().display();
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    let output = here.command(line).env("PATH", path).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// A program that wrote `MatchFormat` 1 played the two shards, and the second ends within a game.
#[cfg(unix)]
#[test]
fn shards_in_format_1_are_merged_and_played_to_their_end() {
    let here = Workspace::new();
    let parts = [include_str!("format-1-shard-1.pgn"), include_str!("format-1-shard-2.pgn")];
    ["a.sh", "b.sh", "c.sh"].iter().for_each(|script| here.write(script, "exec muehle\n"));
    here.write("1.pgn", parts[0]);
    here.write("2.pgn", parts[1]);
    let before = here.json("report 1.pgn 2.pgn");
    assert_eq!(
        (before["games"].as_u64(), &before["missing"]["shards"][0]),
        (Some(5), &"2/2".into())
    );
    let line = "match --engine arg=a.sh --engine arg=b.sh --engine arg=c.sh --each cmd=sh depth=1 \
                --rounds 1 --draw-plies 4";
    for (shard, news) in [(1, "Resuming with 4 games"), (2, "Resuming with 1 games")] {
        let told = news_with_path(&here, &format!("{line} --shard {shard}/2 --pgn {shard}.pgn"));
        assert!(told.starts_with(news), "{told}");
    }
    assert_eq!(here.read("1.pgn"), parts[0]);
    let after = here.json("report 1.pgn 2.pgn --pgn all.pgn");
    assert!(after["games"] == 6 && after["complete"] == true && after["void_games"] == 0);
    assert_eq!(here.games("all.pgn").len(), 6);
}

/// Version 0.1.0 wrote the file, and was itself the engine `new`.
#[cfg(unix)]
#[test]
fn an_upgraded_engine_plays_again_and_a_nameless_one_keeps_its_name() {
    let here = Workspace::new();
    let begun = include_str!("half-played.pgn");
    here.write("out.pgn", begun);
    here.write("bot.sh", "exec muehle\n");
    let line = "match --engine cmd=muehle name=new nodes=300 --engine cmd=sh arg=bot.sh nodes=20 \
                --each option.Hash=1 --rounds 3 --pgn out.pgn";
    let news = news_with_path(&here, line);
    assert!(news.starts_with("new has changed") && !news.contains("sh has"), "{news}");
    assert!(here.read("out.pgn").starts_with(&begun[..begun.rfind("[Event").unwrap()]));
    let (summary, games) = (here.json("report out.pgn"), here.games("out.pgn"));
    assert!(summary["games"] == 6 && summary["void_games"] == 3 && summary["complete"] == true);
    assert_eq!(summary["engines"][1]["name"], "sh");
    assert_eq!(games[0].moves()[..6], games[3].moves()[..6]);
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
        (format!("{line} --draw-plies 30"), "its Rules is"),
        (format!("{line} --openings random"), "its Openings is"),
        (line.replace("Hash=1", "Hash=2"), "it has none of these engines, but new as"),
    ] {
        here.refuses(&changed, cause);
        assert_eq!(here.read("out.pgn"), torn);
    }
}

#[test]
fn only_what_a_match_has_written_is_ever_cut() {
    let here = Workspace::new();
    let line = format!("{TWO} --event Club --rounds 1 --pgn out.pgn");
    here.text(&line);
    let own = here.read("out.pgn");
    let club = "[Event \"Club\"]\n[Site \"?\"]\n[White \"Anna\"]\n";
    for text in [
        club.to_owned(),
        format!("{club}\n1. d6 f4 {{adjourned}}\n\n{club}\n1. a7 g1\n"),
        format!("{own}{club}\n1. d6 f4\n"),
        format!("{own}Ask Ben about round 1.\n"),
        format!("{}\n\nAsk Ben about round 1.\n", &own[..own.len() - 20]),
    ] {
        here.write("out.pgn", &text);
        here.refuses(&line, "muehle match has not written this");
        assert_eq!(here.read("out.pgn"), text);
    }
}

#[test]
fn no_output_harms_another_file() {
    let here = Workspace::new();
    here.write("op.txt", "d6 f4\n");
    let line = format!("{TWO} --rounds 1 --openings op.txt");
    for flag in ["--log", "--pgn", "--csv", "--html"] {
        here.refuses(&format!("{line} {flag} op.txt"), "op.txt");
    }
    assert_eq!(here.read("op.txt"), "d6 f4\n");
    here.refuses(&format!("{line} --pgn out --csv ./out"), "a file of its own");
    here.refuses(&format!("{line} --html out --csv ./out"), "a file of its own");
    (0..2).for_each(|_| _ = here.text(&format!("{line} --log log --csv csv --html html")));
    assert_eq!(here.read("log").matches("# round 1: old - new").count(), 4);
    for (file, note) in [("csv", "my grades,1,2\n"), ("html", "<p>Well played!</p>\n")] {
        let text = here.read(file) + note;
        here.write(file, &text);
        here.refuses(&format!("{line} --{file} {file}"), "exists already");
        assert_eq!(here.read(file), text);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn games_that_could_not_be_reported_stay() {
    let here = Workspace::new();
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = here.command(&format!("{TWO} --rounds 1 -q")).stdout(full).output().unwrap();
    let news = String::from_utf8(output.stderr).unwrap();
    let path = news.strip_prefix("The games are in ").unwrap().split(';').next().unwrap();
    assert_eq!((output.status.code(), here.games(path).len()), (Some(1), 2));
}
