//! Our own PGN reads back as it was written.

use super::*;
use crate::board::Side;
use crate::record::{GameResult, PgnReader};
use crate::rules::testing::{random_game, random_rules, random_setup_under};
use crate::rules::{Game, Rules};

#[test]
fn games_read_back_with_their_rules_and_endings() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..2000 {
        let preset = Rules::PRESETS.get(round % 20).map(|&(_, preset)| preset);
        let rules = preset.unwrap_or_else(|| random_rules(&mut random));
        let start = if random.bool() {
            random_setup_under(rules, &mut random)
        } else {
            Game::new(rules).start()
        };
        let mut game = Game::from_position(rules, start);
        for _ in 0..random.usize(..80) {
            let Some(mv) = random.choice(game.legal_moves()) else { break };
            game.play(mv).unwrap();
        }
        // The last mill may still owe some of its captures.
        let mill = game.legal_moves().into_iter().max_by_key(|mv| mv.captures().count());
        let parts = mill.into_iter().flat_map(|mv| mv.parts()).take(random.usize(..3));
        parts.for_each(|part| game.play(part).unwrap());
        [Game::resign, Game::agree_draw, |_: &mut Game| Ok(())][random.usize(..3)](&mut game).ok();
        for notation in Notation::ALL {
            let pgn = Record::from(&game).to_pgn(notation);
            let reading = only_game(&pgn);
            assert_eq!(reading.record.game(), game, "{pgn}");
            assert_eq!(reading.record.to_pgn(notation), pgn);
            let strict = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap();
            assert_eq!(strict.record(), Ok(reading.record.clone()));
            assert_eq!(reading.notes(), "", "{pgn}");
        }
    }
}

#[test]
fn a_set_up_may_owe_a_capture() {
    let text = "[FEN \"www/bb./.../....../.../.../... w* 6 7\"]\n1. *2:2 2:2 2. 7:7";
    assert_eq!(read(text), ["xb6 b6 g1"]);
    assert_eq!(read(only_game(text).record.to_pgn(Notation::Grid)), ["xb6 b6 g1"]);
}

#[test]
fn a_forfeit_and_hostile_text_read_back() {
    let mut record = Record::from(&random_game(Rules::HOUSE, 2, &mut fastrand::Rng::with_seed(4)));
    record.end(GameResult::Won(Side::White), "time forfeit");
    record.tags.set("White", "\"]\\\n[Result \"0-1\"] {");
    record.line.plies[0].comments.push("} 2. a7 {\n[Event \"x\"]".to_owned());
    let read = only_game(&record.to_pgn(Notation::Grid)).record;
    assert_eq!(read.result, GameResult::Won(Side::White));
    assert_eq!(read.tags.get("Termination"), Some("time forfeit"));
    assert_eq!(read.tags.get("White"), Some("\"]\\ [Result \"0-1\"] {"));
    assert_eq!(read.line.plies[0].comments, [") 2. a7 ( [Event \"x\"]"]);
    assert_eq!(read.line.plies.len(), 2);
}

#[test]
fn long_comments_are_wrapped_and_read_back() {
    let comment = "one  two % [Event \"x\"] 1. a7\u{a0}（b6）\n".repeat(40_000);
    let record = only_game(&format!("1. a7 {{{comment}}}")).record;
    assert_eq!(record.line.plies[0].comments, [comment.trim().replace('\n', " ")]);
    let pgn = record.to_pgn(Notation::Wmd);
    assert!(pgn.lines().all(|line| line.chars().count() < 80));
    assert_eq!(only_game(&pgn).record.line, record.line);
    let strict = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap();
    assert_eq!(strict.record().unwrap().line, record.line);
}

#[test]
fn dates_are_padded_where_their_order_is_certain() {
    for (given, written) in [("2024.3.1", "2024.03.01"), ("1.3.2024", "1.3.2024")] {
        let pgn = only_game(&format!("[Date \"{given}\"]\n1. a7")).record.to_pgn(Notation::Wmd);
        assert!(pgn.contains(&format!("[Date \"{written}\"]")), "{pgn}");
    }
}

#[test]
fn the_tags_come_in_a_fixed_order() {
    assert_eq!(
        only_game("[Time \"noon\"][Rules \"house\"]\n[black \"Ben\"]\n11\n$quit")
            .record
            .to_pgn(Notation::Grid),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n\
         [Black \"Ben\"]\n[Result \"1-0\"]\n[Rules \"house\"]\n[DrawPlies \"20\"]\n[Time \"noon\"]\n\
         [Termination \"resignation\"]\n[MuehleFormat \"1\"]\n\n1. 1:1 1-0\n\n"
    );
}
