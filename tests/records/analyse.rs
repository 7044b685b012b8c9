use muehle::record::Record;
use muehle::{Game, Move, Position, Rules, Tables, Wdl};
use serde_json::{Value, json};

use crate::support::{Dialogue, lines_of, muehle, solve_small_tables};
use crate::{RELEASED, THREE_GAMES, run, stderr, stdout};

/// Both sides fly, and both are one stone short of a mill.
const RACE: &str = "ww./bb./..b/....../.../.../..w w 0 0 0";
const QUICK: [&str; 2] = ["--nodes", "3000"];

fn analysis(arguments: &[&str]) -> Value {
    let lines =
        lines_of(muehle(&["analyse", "--json"]).args(QUICK).args(arguments).output().unwrap());
    assert_eq!(lines.len(), 1);
    serde_json::from_str(&lines[0]).unwrap()
}

#[test]
fn a_missed_win_is_a_proven_change() {
    let report = analysis(&["--fen", RACE, "--moves", "77-71", "35-26*11"]);
    let [miss, win] = &report["moves"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(miss["score"], json!({ "mate": -1 }));
    assert_eq!(miss["change"], json!({ "from": "win", "to": "loss", "proven": true }));
    assert!(miss["better"]["move"].as_str().unwrap().starts_with("7:7-1:7*"));
    assert_eq!(miss["better"]["score"], json!({ "mate": 1 }));
    assert_eq!((&win["value"], &win["proven"]), (&json!("win"), &json!(true)));
    assert_eq!((&win["better"], &win["change"]), (&Value::Null, &Value::Null));
    assert_eq!((&report["version"], &report["end"]["result"]), (&json!(1), &json!("0-1")));
}

/// Lines keep their value at every ply, and the JSON and the puzzles name the right moves.
#[test]
fn with_tables_every_error_is_proven() {
    let folder = tempfile::tempdir().unwrap();
    solve_small_tables(folder.path());
    let tables = Tables::new(Some(folder.path()), Rules::HOUSE.with_draw_plies(19));
    let flags: &[&str] = &["--tables", folder.path().to_str().unwrap()];
    let (mut random, mut games) = (fastrand::Rng::with_seed(1), String::new());
    for _ in 0..40 {
        let mut cells: Vec<_> = "wwwbbb..................".chars().collect();
        random.shuffle(&mut cells);
        [21, 18, 15, 9, 6, 3].into_iter().for_each(|at| cells.insert(at, '/'));
        let start = format!("{} w 0 0", String::from_iter(cells)).parse().unwrap();
        let mut game = Game::try_from_position(tables.rules(), start).unwrap();
        for _ in 0..4 {
            random.choice(game.legal_moves()).into_iter().for_each(|mv| game.play(mv).unwrap());
        }
        games += &Record::from(&game).to_pgn(Default::default());
    }
    let output = |format| run("analyse", &[flags, &[format, "--nodes", "300"]].concat(), &games);
    let (mut lines, mut only_moves) = (0, Vec::new());
    for report in lines_of(output("--json")) {
        for judged in serde_json::from_str::<Value>(&report).unwrap()["moves"].as_array().unwrap() {
            let position: Position = judged["fen"].as_str().unwrap().parse().unwrap();
            let keeping = tables.value_keeping_moves(&position).unwrap();
            let names = keeping.iter().map(|mv| mv.display(Default::default()).to_string());
            let names: Vec<_> = names.collect();
            assert_eq!(judged["keeping"], json!(names));
            assert_eq!(judged["distance"].is_null(), judged["value"] == "draw");
            let is_error = !names.iter().any(|name| judged["move"] == *name);
            assert_eq!(judged["change"]["proven"] == true, is_error, "{judged}");
            only_moves.extend((is_error && names.len() == 1).then(|| (position, keeping[0])));
            let mut game = Game::try_from_position(tables.rules(), position).unwrap();
            let mut value = tables.probe(&position).unwrap().wdl();
            for mv in judged["better"]["pv"].as_array().into_iter().flatten() {
                game.enter(mv.as_str().unwrap().parse().unwrap()).unwrap();
                value = -value;
                assert_eq!(tables.probe(&game.position()).unwrap().wdl(), value, "{judged}");
                lines += usize::from(value != Wdl::Draw);
            }
        }
    }
    // Each puzzle comes again in a mirror, with the colours swapped.
    let mirrored = |(position, mv): &(Position, Move)| {
        let (text, keeping) = (position.to_string(), tables.value_keeping_moves(position).unwrap());
        let (rows, rest) = text.split_once(' ').unwrap();
        let text = format!("{} {rest}", Vec::from_iter(rows.split('/').rev()).join("/"));
        let text = text.replace('w', "?").replace('b', "w").replace('?', "b");
        let game = Game::try_from_position(tables.rules(), text.parse().unwrap()).unwrap();
        let only = tables.value_keeping_moves(&game.position()).unwrap();
        assert_eq!((keeping, only.len()), (vec![*mv], 1));
        let wrong = game.legal_moves().into_iter().find(|mv| *mv != only[0]).unwrap();
        format!("[Rules \"{}\"]\n{text}\n{} *\n", tables.rules(), wrong.display(Default::default()))
    };
    let twice = games.clone() + &String::from_iter(only_moves.iter().map(mirrored));
    let puzzles =
        run("analyse", &[flags, &["--puzzles", "--nodes", "300"]].concat(), &twice).stdout;
    let grades = (1..=5).map(|grade| format!("[Difficulty \"{grade}\"]"));
    let graded = grades.map(|tag| str::from_utf8(&puzzles).unwrap().matches(&tag).count());
    assert_eq!(graded.sum::<usize>(), only_moves.len());
    let puzzles = muehle::record::Reader::new(&puzzles[..]).map(|game| game.unwrap().record);
    let puzzles: Vec<_> = puzzles.map(|record| (record.start, record.line.plies[0].mv)).collect();
    assert!(lines > 20 && !puzzles.is_empty());
    assert_eq!(puzzles, only_moves);
    let pgn = output("--pgn");
    assert!(stdout(&pgn).contains("wins (proven)") && !stdout(&pgn).contains("199."));
}

#[test]
fn a_win_that_needs_a_third_repetition_is_a_draw() {
    let start = "bbb/.w./.../w....w/..w/.w./b.. w 0 0 0";
    let moves = "6:4-6:2 7:1-7:4 6:2-6:4 7:4-7:1 6:4-6:2 7:1-7:4";
    let output = muehle(&["analyse", "--json", "--fen", start, "--moves", moves]).output();
    let report: Value = serde_json::from_str(&lines_of(output.unwrap())[0]).unwrap();
    let end = &report["end"];
    assert_eq!(end["value"], "draw", "{end}");
    assert_eq!(report["moves"][4]["change"]["from"], "win", "{report}");
}

#[test]
fn the_summary_counts_each_players_errors() {
    let game = |white, black| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n[FEN \"{RACE}\"]\n77-71 35-26*11\n")
    };
    let games = game("Anna", "Ben\u{9b}") + &game("Anna", "?");
    let text = run("analyse", &QUICK, &games);
    let rows = stdout(&text).lines().rev().take(3);
    let rows: Vec<_> = rows.map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect();
    assert_eq!(rows, ["Black 1 1 0 0 0 0 0 0", "Ben 1 1 0 0 0 0 0 0", "Anna 2 2 2 0 0 2 2 2"]);
    let lines = lines_of(run("analyse", &["--depth", "3", "--summary", "--json"], &games));
    let anna: Value = serde_json::from_str(&lines[0]).unwrap();
    assert_eq!((&anna["errors"]["three_stones"], &anna["wins_missed"]), (&json!(2), &json!(2)));
    assert!(stdout(&run("analyse", &["--depth", "1", "--json"], &games)).contains(r"Ben\u009b"));
}

#[test]
fn the_explorer_lists_symmetric_moves_once_with_their_losing_replies() {
    let start = lines_of(muehle(&["analyse", "--depth", "1", "--moves"]).output().unwrap());
    assert_eq!(start.iter().filter(|line| line.contains("alike")).count(), 4, "{start:?}");
    let report = analysis(&["--moves"]);
    let candidates = report["end"]["candidates"].as_array().unwrap();
    let distinct = candidates.iter().filter(|candidate| candidate["same_as"].is_null());
    assert_eq!((candidates.len(), distinct.count()), (24, 4));

    let position = "w../.b./..w/b...../.../.../... w 7 7 0";
    let (tables, mut shares) = (Tables::new(None, Rules::HOUSE), Vec::new());
    for candidate in analysis(&["--fen", position])["end"]["candidates"].as_array().unwrap() {
        let Some(share) = candidate["losing_replies"].as_f64() else { continue };
        let mut game = Game::try_from_position(Rules::HOUSE, position.parse().unwrap()).unwrap();
        game.enter(candidate["move"].as_str().unwrap().parse().unwrap()).unwrap();
        let replies = tables.probe_moves(&game.position());
        let losing = replies.iter().filter(|(_, value)| value.unwrap().wdl() == Wdl::Loss).count();
        assert!((share - losing as f64 / replies.len() as f64).abs() < 1e-9);
        shares.push(share);
    }
    assert!(shares[0] > 0.0 && shares.is_sorted_by(|one, two| one >= two), "{shares:?}");
}

#[test]
fn a_new_analysis_replaces_the_releases_comments_and_keeps_the_players() {
    let output = run("analyse", &["--pgn", "--depth", "3"], RELEASED);
    let pgn = stdout(&output).replace('\n', " ");
    assert!(RELEASED.matches("%eval").count() > 20 && pgn.matches("%eval").count() < 10, "{pgn}");
    assert!(["{solid}", "{hasty}", "$14", "Zoë"].iter().all(|kept| pgn.contains(kept)), "{pgn}");
}

#[test]
fn what_a_person_added_to_an_analysis_stays() {
    let game = format!(
        "[FEN \"{RACE}\"]\n1. 77-71?? {{[%eval #-1] Black wins (proven); turns White's win into a \
         loss (proven). ANNA: short of time}} (1. 77-17*35 {{[%eval #1] White wins (proven)}} \
         {{COACH: count}}) (1. 77-17*22 {{[%eval #1] White wins (proven)}}) 35-26*11"
    );
    let flags = ["--pgn", "--depth", "3", "--rules", "house"];
    let first = run("analyse", &flags, &game);
    let pgn = stdout(&first).replace('\n', " ");
    assert!(pgn.contains("?? {ANNA: short of time} {[%eval #-1]"), "{pgn}");
    assert!(pgn.contains("(1. 7:7-1:7*3:5 {COACH: count})") && pgn.matches("turns").count() == 1);
    assert_eq!(stdout(&run("analyse", &flags, stdout(&first))), stdout(&first));
}

#[test]
fn variations_are_judged_too() {
    let game = format!("{RACE}\n1. 77-17*22 (1. 77-71 35-26*11 (1... 35-34))");
    let output = |format: &[&str], game| run("analyse", &[&QUICK, format].concat(), game);
    let report: Value = serde_json::from_str(&lines_of(output(&["--json"], &game))[0]).unwrap();
    let line = &report["moves"][0]["variations"][0];
    assert_eq!(line[0]["change"], json!({ "from": "win", "to": "loss", "proven": true }));
    assert_eq!(
        (&line[1]["change"], &line[1]["variations"][0][0]["change"]["from"]),
        (&Value::Null, &json!("win"))
    );
    assert!(stdout(&output(&[], &game)).contains("In a variation, 1... 3:5-3:4 turns Black's win"));
    let pgn = output(&["--pgn"], &game);
    assert_eq!(stdout(&pgn).matches("turns").count(), 2);
    assert_eq!(stdout(&output(&["--pgn"], stdout(&pgn))), stdout(&pgn));
}

#[test]
fn two_mills_take_two_stones_in_playoks_verdicts() {
    let game = "[Site \"PlayOK\"]\nww./b../b../.b...w/.../.../..w w 1 1\n1. 3x4x7";
    let report: Value =
        serde_json::from_str(&lines_of(run("analyse", &["--json", "--depth", "2"], game))[0])
            .unwrap();
    assert_eq!(
        (&report["rules"], &report["moves"][0]["score"]),
        (&json!("tournament"), &json!({ "mate": 1 }))
    );
}

#[test]
fn the_text_marks_the_change() {
    let output = run("analyse", &QUICK, &format!("{RACE}\n77-71 35-26*11"));
    let text = stdout(&output);
    assert!(text.contains("1. 7:7-7:1??         #-1  Black wins (proven)     7:7-1:7*"), "{text}");
    assert!(text.contains("1. 7:7-7:1 turns White's win into a loss (proven)"), "{text}");
}

#[test]
fn a_position_has_every_move_scored_best_first() {
    let report = analysis(&["--fen", RACE]);
    let candidates = report["end"]["candidates"].as_array().unwrap();
    // Three stones fly to 18 points, and the one mill takes any of three stones.
    assert_eq!(candidates.len(), 3 * 18 + 2);
    let wins = candidates.iter().take_while(|candidate| candidate["score"] == json!({ "mate": 1 }));
    assert_eq!(wins.count(), 3);
}

#[test]
fn odd_ends_of_a_record_are_judged() {
    let owing = analysis(&["--fen", RACE, "--moves", "77-17"]);
    assert_eq!(
        (&owing["moves"][0]["value"], &owing["moves"][0]["better"]),
        (&json!("win"), &Value::Null)
    );
    let over = analysis(&["--fen", "www/bb./.../....../.../.../... b 0 0"]);
    assert_eq!((&over["end"]["result"], &over["end"]["value"]), (&json!("1-0"), &json!("loss")));
    let resigned = analysis(&["--moves", "11", "$quit"]);
    assert_eq!((&resigned["result"], &resigned["end"]["result"]), (&json!("1-0"), &Value::Null));
}

#[test]
fn repetitions_count_unless_the_players_ignored_them() {
    let there_and_back = "77-71 35-34 71-77 34-35 ";
    let drawn = analysis(&["--fen", RACE, "--moves", &there_and_back.repeat(2)]);
    assert_eq!(drawn["moves"][7]["change"], json!({ "from": "win", "to": "draw", "proven": true }));
    let ignored = analysis(&["--fen", RACE, "--moves", &there_and_back.repeat(3)]);
    assert_eq!(ignored["moves"].as_array().unwrap().len(), 12);
    assert_eq!(ignored["end"]["score"], json!({ "mate": 1 }));
}

#[test]
fn each_game_is_judged_under_its_own_rules() {
    let game = |rules| {
        format!("[Rules \"{rules}\"]\n[FEN \"ww./bb./..b/....../.../.../..w w 0 0 19\"]\n77-71\n")
    };
    let output = run(
        "analyse",
        &["--json", "--depth", "3", "--threads", "1"],
        &(game("house") + &game("standard")),
    );
    let value =
        |line: &String| serde_json::from_str::<Value>(line).unwrap()["moves"][0]["value"].take();
    assert_eq!(lines_of(output).iter().map(value).collect::<Vec<_>>(), ["draw", "loss"]);
}

#[test]
fn annotated_pgn_keeps_the_record_and_can_be_analysed_again() {
    let game =
        format!("[White \"Anna\"]\n[FEN \"{RACE}\"]\n1. 77-71 {{hasty}} (1. 77-26) 35-26*11");
    let flags = ["--pgn", "--depth", "3", "--rules", "house"];
    let first = run("analyse", &flags, &game);
    let pgn = stdout(&first).replace('\n', " ");
    for kept in ["Anna", "7:7-7:1?? {hasty} {[%eval #-1]", "(1. 7:7-2:6) (1. 7:7-1:7*"] {
        assert!(pgn.contains(kept), "{pgn}");
    }
    let second = run("analyse", &flags, stdout(&first));
    assert_eq!((stdout(&second), stderr(&second)), (stdout(&first), ""));
}

#[test]
fn the_number_of_engines_changes_nothing() {
    let games =
        "1. a7 b6 2. d7 d6 3. g7xb6 b6 4. f6 b4 5. b2 c4 6. a4 e4\n1. d6 f4 2. d2\n".repeat(3);
    let with =
        |threads| lines_of(run("analyse", &["--nodes", "2000", "--threads", threads], &games));
    let alone = with("1");
    assert!(alone.iter().any(|line| line.starts_with("Game 6")));
    assert_eq!(with("3"), alone);
}

#[test]
fn a_faulty_game_is_named_and_the_others_are_analysed() {
    let output = run("analyse", &QUICK, THREE_GAMES);
    let headings = stdout(&output).lines().filter_map(|line| line.strip_prefix("Game ")?.get(..1));
    assert_eq!(headings.collect::<Vec<_>>(), ["1", "3"]);
    assert!(stderr(&output).contains("game 2, line 4"));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn reports_are_written_while_the_input_is_still_open() {
    let mut dialogue = Dialogue::start(&["analyse", "-", "--depth", "1"]);
    dialogue.send(&"[Rules \"house\"]\n1. a7 *\n".repeat(10));
    assert!(dialogue.line().starts_with("Game 1"));
}
