//! Matches between engines that behave.

use muehle::{Game, Rules};
use serde_json::json;

use crate::workspace::{TWO, Workspace};

#[test]
fn each_opening_is_played_with_both_colours_and_the_results_are_the_rules() {
    let here = Workspace::new();
    let summary = here.json(&format!("{TWO} --rounds 6 --pgn out.pgn"));
    let games = here.games("out.pgn");
    assert_eq!(games.len(), 12);
    let (mut wins, mut pair_counts) = (0, [0; 5]);
    for (pair, round) in games.chunks(2).zip(1..) {
        let opening: usize = pair[0].tags["OpeningPlies"].parse().unwrap();
        assert_eq!(pair[0].moves()[..opening], pair[1].moves()[..opening]);
        let mut half_points = 0;
        for (game, (white, win)) in pair.iter().zip([("new", "1-0"), ("old", "0-1")]) {
            let tags =
                ["Round", "White", "Rules", "DrawPlies"].map(|name| game.tags[name].as_str());
            assert_eq!(tags, [&round.to_string(), white, "house", "20"]);
            assert!(!game.tags.contains_key("FEN"));
            assert_eq!(game.movetext.matches("s}").count(), game.moves().len() - opening);
            let mut replay = Game::new(Rules::HOUSE);
            game.moves().iter().for_each(|mv| replay.enter(mv.parse().unwrap()).unwrap());
            let result = replay.outcome().unwrap().score();
            assert_eq!(game.tags["Result"], result);
            wins += u32::from(result == win);
            half_points += if result == win { 2 } else { usize::from(result == "1/2-1/2") };
        }
        pair_counts[half_points] += 1;
    }
    let [new, old] = [0, 1].map(|place| &summary["engines"][place]);
    assert_eq!([&new["wins"], &old["losses"]], [wins, wins]);
    assert_eq!(summary["pairings"][0]["pair_counts"], json!(pair_counts));
    assert!(new["ms_per_move"].as_f64().unwrap() > 0.0);
    assert_eq!(new["value_losing_moves"], json!(null));
}

#[test]
fn every_dialect_plays_the_same_games_under_the_matchs_rules() {
    let here = Workspace::new();
    here.write("set-up.txt", "ww./b../b../....../.../.../... w 7 7 0\n1:1 4:3\n");
    let dialects = ["uci", "ugi", "gbgp", "sanmill option.SplitCaptures=true"];
    let played = dialects.map(|dialect| {
        let each = format!("--each cmd=MUEHLE depth=2 proto={dialect}");
        let rest =
            "--engine name=a --engine name=b --rounds 2 --openings set-up.txt --draw-plies 9";
        let file = format!("{}.pgn", &dialect[..3]);
        here.text(&format!("match {each} {rest} --pgn {file}"));
        assert!(here.games(&file).iter().all(|game| !game.tags.contains_key("Forfeit")));
        here.play_in(&file)
    });
    assert_eq!([&played[1], &played[2]], [&played[0]; 2]);
    assert!(played[3].iter().any(|(_, _, moves)| moves.iter().any(|mv| mv.contains('*'))));
}

#[test]
fn clocks_and_move_times_reach_the_engines() {
    let here = Workspace::new();
    let engines =
        "--engine tc=0.2+0.002 proto=ugi --engine st=0.002 --engine tc=10/0.05 proto=gbgp";
    let summary =
        here.json(&format!("match {engines} --each cmd=MUEHLE timemargin=60000 --rounds 1"));
    assert_eq!(summary["games"], 6);
    for engine in summary["engines"].as_array().unwrap() {
        assert!(engine["ms_per_move"].as_f64().unwrap() < 500.0, "a bare go takes a second");
    }
}

#[test]
fn any_rules_are_played_in_every_dialect_and_travel_with_the_games() {
    let here = Workspace::new();
    let engines = "--engine proto=uci --engine proto=gbgp --engine proto=ugi option.SplitCaptures=true \
                   --engine proto=sanmill option.SplitCaptures=true --each cmd=MUEHLE depth=1 option.Hash=1";
    let many = "twelve,protection=never,captures=each";
    for rules in [many, "lasker,draw=12", "morabaraba", "house,stones=4,flying=no,repetition=no"] {
        let line =
            format!("match {engines} --rules {rules} --rounds 1 --openings random --pgn {rules}");
        let summary = here.json(&line);
        assert_eq!(summary["all_rules"], json!([rules]));
        assert!(!here.read(rules).contains("Forfeit"), "{}", here.read(rules));
        assert_eq!(
            [here.json(&line), here.json(&format!("report {rules}"))],
            [summary.clone(), summary]
        );
    }
    // Two mills at once win here, whatever the network thinks.
    here.write("two.txt", ".bb/w../..w/b....w/.../.w./b.. b 0 1 0\n");
    here.text(&format!("match {engines} --rules {many} --rounds 1 --openings two.txt --pgn two"));
    let captures = here.play_in("two").into_iter().map(|it| it.2.concat().matches('*').count());
    assert_eq!(Vec::from_iter(captures), [2; 12]);
    here.refuses(
        &format!("{TWO} --each option.Flying=no"),
        "give --rules in place of option.Flying",
    );
}

#[test]
fn the_log_has_both_sides_of_each_game() {
    let here = Workspace::new();
    let line = "match --engine name=a --engine name=b proto=gbgp --each cmd=MUEHLE nodes=50 \
                tc=2/900+100 --rounds 1 --openings startpos --pgn out.pgn --log";
    here.refuses(&format!("{line} ./out.pgn"), "a file of its own");
    here.text(&format!("{line} out.log"));
    let (log, games) = (here.read("out.log"), here.games("out.pgn"));
    assert_eq!(
        log.matches(" > bestmove ").count(),
        games.iter().map(|game| game.moves().len()).sum::<usize>()
    );
    assert_eq!(log.matches(" # round 1: b - a\n").count(), 2);
    assert!(log.contains(
        "b(4) < go wtime 1000000 btime 1000000 winc 100000 binc 100000 movestogo 2 nodes 50\n"
    ));
    // Each move adds the increment, and every second a new period.
    let clocks = log.lines().filter_map(|line| line.split_once("a(3) < go wtime ")).take(3);
    let clocks = Vec::from_iter(clocks.map(|(_, words)| {
        let seconds = words.split(' ').next().unwrap().parse::<u32>().unwrap() / 1000;
        (seconds.div_ceil(100), words.contains("movestogo 2"))
    }));
    assert_eq!(clocks, [(10, true), (11, false), (21, true)]);
}

#[test]
fn a_gauntlet_pairs_only_the_first_engine() {
    let third = "--engine cmd=MUEHLE name=third depth=1 --rounds 1 --tournament gauntlet";
    let summary = Workspace::new().json(&format!("{TWO} {third}"));
    assert_eq!([0, 1, 2].map(|place| &summary["engines"][place]["games"]), [4, 2, 2]);
}

#[test]
fn an_sprt_stops_at_the_same_pair_however_many_games_run_at_once() {
    let here = Workspace::new();
    let line = "match --engine depth=4 --engine nodes=1 --each cmd=MUEHLE --sprt elo0=0 elo1=100";
    let [alone, together] =
        [1, 3].map(|games| here.json(&format!("{line} --concurrency {games} --pgn {games}.pgn")));
    assert_eq!(alone["sprt"]["verdict"], "H1");
    assert_eq!(alone["sprt"], together["sprt"]);
    assert!(alone["games"].as_u64().unwrap() < 200 && alone["complete"] == true);
    assert_eq!(here.json(&format!("{line} --pgn 3.pgn")), together);
    assert_eq!(here.json("report 3.pgn"), together);
}

#[test]
fn copies_of_one_pair_give_no_error_bar_and_no_verdict() {
    let here = Workspace::new();
    here.write("one.txt", "ww./.../.../w...../.../bb./b.. w 0 0 0\n");
    let line = format!("{TWO} --openings one.txt --sprt elo0=-100 elo1=-50 --pgn out.pgn");
    let summary = here.json(&line);
    assert_eq!([&summary["distinct_games"], &summary["sprt"]["pair_counts"][2]], [2, 1]);
    let unknown = [
        &summary["sprt"]["verdict"],
        &summary["pairings"][0]["elo_error"],
        &summary["ratings"][0]["elo_error"],
    ];
    assert!(unknown.iter().all(|figure| figure.is_null()), "{summary}");
    assert!(summary["games"].as_u64().unwrap() < 220 && summary["complete"] == true);
    assert!(here.text("report out.pgn").contains("Only 2 of 2"));
}

#[test]
fn copies_do_not_narrow_an_error_bar() {
    let here = Workspace::new();
    let line = format!("{TWO} --openings random plies=1 --pgn out.pgn --rounds");
    let [once, thrice] = [4, 12].map(|rounds| here.json(&format!("{line} {rounds}")));
    assert_eq!([&thrice["games"], &thrice["distinct_games"]], [24, 8]);
    let key = "normalized_elo_error";
    assert!(
        once["pairings"][0][key].is_f64() && once["pairings"][0][key] == thrice["pairings"][0][key]
    );
}

#[cfg(unix)]
#[test]
fn the_date_is_local() {
    let here = Workspace::new();
    let dates = ["AAA-14", "BBB+12"].map(|zone| {
        let mut command = here.command(&format!("{TWO} --rounds 1 --pgn {zone}"));
        assert!(command.env("TZ", zone).output().unwrap().status.success());
        here.games(zone)[0].tags["Date"].clone()
    });
    assert!(dates[0] > dates[1], "{dates:?}");
}

#[test]
fn pair_counts_give_the_figures_of_fastchess() {
    let here = Workspace::new();
    for (words, figure) in [
        ("34,54,63,64,75", "Elo +55.58 +/- 27.65,"),
        ("75,64,63,54,34", "Elo -55.58 +/- 27.65,"),
        ("0,0,0,0,0", "Elo ?, normalized Elo ?"),
        ("0,0,0,0,9", "Elo ?, normalized Elo ?"),
        ("0,0,9,0,0", "Elo +0.00 +/- ?,"),
        ("0,0,1,0,1", "Elo +190.85 +/- ?,"),
        ("365,16618,36229,16974,390 --sprt elo0=0 elo1=2", "LLR 2.25 (-2.94, 2.94), undecided"),
        (
            "223,9863,21279,10037,246 --sprt elo0=0.5 elo1=2.5 model=logistic",
            "-3.07 (-2.94, 2.94), H0",
        ),
    ] {
        assert!(here.text(&format!("report --pairs {words}")).contains(figure), "{figure}");
    }
    for words in ["elo0=5 elo1=5", "elo1=nan", "elo1=1e9", "alpha=0", "alpha=.5 beta=.5", "x=1"] {
        here.refuses(&format!("report --pairs 1,2,3,4,5 --sprt {words}"), "--sprt: ");
    }
}

#[test]
fn a_bad_command_names_its_cause_and_writes_nothing() {
    let here = Workspace::new();
    for (words, cause) in [
        ("--engine cmd=MUEHLE", "needs a limit"),
        ("--each arg=--nonsense", "crash: it ended"),
        ("--each option.Hsah=1", "it refuses an option"),
        ("--engines .", "it holds no bot"),
        ("--engine cmd=MUEHLE depth=1 --sprt", "exactly two engines"),
        ("--engine cmd=MUEHLE name=a\u{2028}b", "control character"),
        ("--shard 0/4", "from 1 to N"),
        ("--tables absent", "\"absent\" is not a folder"),
    ] {
        here.refuses(&format!("{TWO} --pgn out.pgn {words}"), cause);
    }
    let one = "match --engine cmd=MUEHLE depth=1 --pgn out.pgn";
    here.refuses(one, "two engines or more");
    here.refuses(
        &format!("{one} --engine cmd=./absent depth=1"),
        "engine absent: cannot run ./absent",
    );
    assert!(!here.path("out.pgn").exists());
}
