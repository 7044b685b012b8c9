//! Seeded random dialogues.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::pipe;
use crate::{SLIDING, WON, kinds};

const WORDS: &str = "uci ugi gbgp isready ucinewgame setoption name value position startpos fen pos \
    moves go depth nodes movetime wtime btime winc movestogo searchmoves ponder infinite play perft \
    stop ponderhit query undo board help Rules standard DrawPlies MultiPV Notation wmd 0 1 -1 11 14 \
    17 22 24 *22 a7 b4-c4xf2 4:2-4:3 $quit $remis w b w* w:w:b:1 99999999999999999999 ü \u{feff} \0";

/// Commands with their answers other than `readyok`: `B` for a best move, `R` for a response.
const COMMANDS: &[(&str, &str)] = &[
    ("go depth 3", "B"),
    ("go nodes 300 play", "B"),
    ("go movetime 2", "B"),
    ("go wtime 30 btime 30", "B"),
    ("go infinite", "B"),
    ("go ponder depth 2", "B"),
    ("go depth 1 nonsense", "B"),
    ("go perft 2", ""),
    ("query fen", "R"),
    ("query nonsense", "R"),
    ("stop", ""),
    ("ponderhit", ""),
    ("isready", ""),
    ("ucinewgame", ""),
    ("gbgp", ""),
    ("uci", ""),
    ("position startpos moves 11 22 14 24 17", ""),
    ("position startpos moves 11 11", ""),
    ("setoption name Threads value 2", ""),
    ("setoption name Hash value 1", ""),
    ("setoption name SplitCaptures value true", ""),
    ("setoption name DrawPlies value 1", ""),
    ("$quit", ""),
    ("undo", ""),
];

fn word() -> impl Strategy<Value = Vec<u8>> {
    let words: Vec<_> = WORDS.split(' ').chain([SLIDING, WON]).collect();
    prop_oneof![20 => select(words).prop_map(Vec::from), 1 => vec(any::<u8>(), 0..9)]
}

/// Mostly a command's first words, so that the words after them reach its parser.
fn line() -> impl Strategy<Value = Vec<u8>> {
    let starts =
        ["", "", "go", "position startpos moves", "position fen", "setoption name", "query"];
    (select(starts.to_vec()), vec(word(), 0..6))
        .prop_map(|(start, words)| [vec![start.into()], words].concat().join(&b' '))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_leave_the_engine_answering(noise in vec(any::<u8>(), 0..4000), lines in vec(line(), 0..80)) {
        let input = [noise, lines.join(&b'\n'), b"stop\nucinewgame\nquery p1turn".to_vec()];
        let answers = pipe(input.join(&b'\n'));
        prop_assert_eq!(answers.last().unwrap(), "response true");
    }

    #[test]
    fn any_interleaving_answers_each_go_once_and_in_order(script in vec(select(COMMANDS), 0..40)) {
        let answers = kinds(&pipe(script.iter().flat_map(|(line, _)| [line, "\n"]).collect::<String>()));
        let order: String = answers.split(' ').filter_map(|kind| match kind {
            "bestmove" | "nomove" => Some('B'),
            "response" => Some('R'),
            _ => None,
        }).collect();
        let expected: String = script.iter().map(|(_, answer)| *answer).collect();
        prop_assert_eq!(order.len(), expected.len());
        prop_assert_eq!(order.matches('R').count(), expected.matches('R').count());
        // A response may overtake only the answer of a search that waits for `stop`.
        let searches: Vec<_> = script.iter().filter(|(_, answer)| *answer == "B").collect();
        for (number, (found, due)) in order.match_indices('R').zip(expected.match_indices('R')).enumerate() {
            let waits = || ["infinite", "ponder"].iter().any(|it| searches[due.0 - number - 1].0.contains(it));
            prop_assert!(found == due || (found.0 + 1 == due.0 && waits()), "{order}");
        }
        let pings = script.iter().filter(|(line, _)| *line == "isready").count();
        prop_assert_eq!(answers.matches("readyok").count(), pings);
    }
}
