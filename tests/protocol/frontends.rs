//! The dialogues of other people's frontends, with the library as the referee.

use muehle::{Game, Notation, Rules, Side};

use crate::support::{Dialogue, pipe};
use crate::{ROUND_TRIP, SLIDING, field, kinds};

/// Plays `token`, which must be legal, and adds it to `history`.
fn referee(game: &mut Game, history: &mut String, token: &str) {
    game.enter(token.parse().unwrap()).unwrap();
    *history += &format!(" {token}");
}

#[test]
fn cutegames_plays_a_game_with_the_shipped_settings() {
    let settings: serde_json::Value =
        serde_json::from_str(include_str!("../../scripts/cutegames.json")).unwrap();
    let openings = std::fs::read_to_string(settings["openings"]["path"].as_str().unwrap()).unwrap();
    let openings: Vec<_> = openings.lines().filter(|line| !line.starts_with('#')).collect();
    let mut engine = Dialogue::start(&["--strict"]);
    assert_eq!(engine.ask("ugi", "ugiok"), "");
    for (name, value) in settings["engines"][0]["options"].as_object().unwrap() {
        engine.send(&format!("setoption name {name} value {}", value.as_str().unwrap()));
    }
    for opening in &openings {
        engine.ask(&format!("uginewgame\nposition fen {opening}\nisready"), "readyok");
    }
    let (mut game, mut history) = (Game::new(Rules::HOUSE), String::new());
    for token in openings[0].split(' ').skip(2) {
        game.enter(token.parse().unwrap()).unwrap();
    }
    loop {
        let position = format!("position fen {} moves{history}", openings[0]);
        let white = game.position().side_to_move() == Side::White;
        assert_eq!(engine.ask(&format!("{position}\nquery p1turn"), "response"), white.to_string());
        let over = engine.ask(&format!("isready\n{position}\nquery gameover"), "response");
        assert_eq!(over, game.outcome().is_some().to_string());
        if let Some(outcome) = game.outcome() {
            let winner =
                outcome.winner.map(|side| if side == Side::White { "p1win" } else { "p2win" });
            return assert_eq!(engine.ask("query result", "response"), winner.unwrap_or("draw"));
        }
        let best = engine.ask("go p1time 100 p2time 100 p1inc 1 p2inc 1", "bestmove");
        assert!(!best.contains(' '));
        referee(&mut game, &mut history, &best);
    }
}

#[test]
fn nine_morris_3d_plays_a_game() {
    let mut engine = Dialogue::start(&["--strict"]);
    engine.send("gbgp");
    let greeting = engine.lines_through("gbgpok");
    assert!(greeting.contains(&"option name TwelveMensMorris type check default false".into()));
    for option in greeting.iter().filter(|line| line.starts_with("option")) {
        assert!(!field(option, "default").is_empty());
    }
    engine.send("debug on\nnewgame\nisready\nsetoption name TwelveMensMorris value false");
    assert_eq!(engine.line(), "readyok");
    let (mut game, mut history) = (Game::new(Rules::STANDARD), String::new());
    while game.outcome().is_none() {
        let go = format!("position pos w:w:b:1 moves{history}\ngo wtime 4850 btime 4850");
        let best = engine.ask(&go, "bestmove");
        assert!(game.legal_moves().iter().any(|mv| mv.display(Notation::Wmd).to_string() == best));
        referee(&mut game, &mut history, &best);
    }
    engine.send(&format!("position pos w:w:b:1 moves{history}\ngo movetime 100"));
    assert!(engine.line().starts_with("info depth 0 score "));
    assert_eq!(engine.line(), "bestmove none");
    engine.send("stop\nnewgame\nisready\nposition pos w:w:b:1\ngo movetime 7000000");
    assert_eq!(engine.line(), "readyok");
    engine.send("stop\nnewgame\nisready\nquit");
    assert_eq!(kinds(&engine.wait().0), "bestmove readyok");
}

#[test]
fn gbgp_scores_for_white_in_few_lines() {
    let black_leads = "b:wa7,d6,g1,e3:bc5,c3,b4,a1,f2,g7,e5:20";
    let lines = pipe(format!("gbgp\nposition pos {black_leads}\ngo depth 4"));
    let infos: Vec<_> = lines.iter().filter(|line| line.starts_with("info")).collect();
    assert!(infos.len() < 4, "{infos:?}");
    assert!(field(infos[infos.len() - 1], field(infos[infos.len() - 1], "score")).starts_with('-'));
}

#[test]
fn gbgp_scores_stay_on_the_bar() {
    let eval = |moves: &str| -> i32 {
        let lines = pipe(format!("gbgp\nposition startpos moves {moves}\ngo depth 2"));
        field(&lines[lines.len() - 2], "eval").parse().unwrap()
    };
    assert_eq!(eval("d6 d7 d5"), -150);
    assert!((5..=150).contains(&eval("d6 a1 f4 g7 d2 c5 b4 e3 b6 d3 b2xd3")));
}

#[test]
fn gbgp_names_a_ponder_move_if_asked_to() {
    let mut engine = Dialogue::start(&["--strict"]);
    let go = format!("position pos {SLIDING}\ngo depth 6");
    assert!(!engine.ask(&format!("gbgp\n{go}"), "bestmove").contains(' '));
    let answer = engine.ask(&format!("setoption name Ponder value true\n{go}"), "bestmove");
    assert!(answer.contains(" ponder "), "{answer}");
}

#[test]
fn gbgp_switches_between_nine_and_twelve_men() {
    let rules = |preset: &str, twelve: bool| {
        let mut engine = Dialogue::start(&["--strict", "--rules", preset]);
        let lines = format!("gbgp\nsetoption name TwelveMensMorris value {twelve}\nquery rules");
        engine.ask(&lines, "response")
    };
    assert_eq!([rules("house", true), rules("house", false)], ["twelve 100", "house 20"]);
    assert_eq!(
        [rules("twelve-draw", true), rules("twelve", false)],
        ["twelve-draw 100", "standard 100"]
    );
}

#[test]
fn gbgp_does_not_count_a_set_up_toward_a_repetition() {
    let twice = format!("position pos {SLIDING} moves {}\nquery gameover", ROUND_TRIP.repeat(2));
    let mut engine = Dialogue::start(&["--strict"]);
    assert_eq!(engine.ask(&twice, "response"), "true");
    assert_eq!(engine.ask(&format!("gbgp\n{twice}"), "response"), "false");
    assert_eq!(engine.ask("setoption name DrawPlies value 0\nquery gameover", "response"), "false");
    assert_eq!(engine.ask("moves a1-d1\ngo movetime 100", "bestmove"), "none");
}

#[test]
fn sanmills_match_script_plays_a_game_with_split_captures() {
    let presets = ["Rules=standard", "DrawPlies=20", "Notation=wmd", "SplitCaptures=true"];
    let mut engine = Dialogue::start(presets.map(|preset| ["--option", preset]).as_flattened());
    engine.ask("uci", "uciok");
    engine.send("setoption name SkillLevel value 10\nsetoption name NMoveRule value 20\nisready");
    assert_eq!(kinds(&engine.lines_through("readyok")), "fault fault readyok");
    engine.send("ucinewgame");
    let (mut game, mut history) = (Game::new(Rules::STANDARD.with_draw_plies(20)), String::new());
    // White has two ways to a mill, so a capture comes.
    for token in ["a7", "c5", "g1", "e3", "a1", "d6"] {
        referee(&mut game, &mut history, token);
    }
    while game.outcome().is_none() {
        let answer =
            engine.ask(&format!("position startpos moves{history}\ngo depth 4"), "bestmove");
        let best = answer.split(' ').next().unwrap();
        assert_eq!(best.find('x'), game.position().owes_capture().then_some(0));
        referee(&mut game, &mut history, best);
    }
    assert!(history.contains(" x"));
}
