//! Games as their players saved them.

use muehle::Notation;
use muehle::record::{Reader, Record};

use crate::support::{lines_of, muehle, run_with_input};

/// The same record as other systems and people would save it.
fn variants(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        text.to_owned(),
        text.to_uppercase(),
        text.to_lowercase(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\n\n"),
        text.replace(' ', "\u{a0}"),
        format!("\n \n{text}\n\n"),
        format!("Mühle, Partie 12\n{text}"),
        format!("Game 1 (2024-03-01)\n\n{text}"),
    ];
    let encoded = |text: String| {
        let marked = format!("\u{feff}{text}");
        [
            encoding_rs::WINDOWS_1252.encode(&text.replace('→', "?")).0.into_owned(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
            text.into_bytes(),
        ]
    };
    texts.into_iter().flat_map(encoded).collect()
}

fn convert(target: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let mut command = muehle(&["convert", "-", "--to", target, "--notation", "wmd"]);
    let lines = lines_of(run_with_input(&mut command, input));
    lines.iter().map(|line| line.split(" rules=").next().unwrap().to_owned()).collect()
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn public_games_give_their_moves() {
    let (mut all_texts, mut all_moves) = (String::new(), Vec::new());
    for row in crate::rows("public/games/expected.tsv") {
        let (name, moves) = (&row["file"], row["moves"].as_str());
        let text = std::fs::read_to_string(crate::file("public/games").join(name)).unwrap();
        for (index, variant) in variants(&text).iter().enumerate() {
            assert_eq!(convert("moves", variant), [moves], "{name}, variant {index}");
        }
        assert_eq!(convert("moves", convert("pgn", &text).join("\n")), [moves], "{name} as PGN");
        all_texts += &text;
        all_moves.push(moves.to_owned());
    }
    assert_eq!(convert("moves", all_texts), all_moves);
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn hard_records_are_read_rightly_or_refused_with_their_cause() {
    for row in crate::rows("reference/records/expected.tsv") {
        let name = &row["file"];
        let text = std::fs::read_to_string(crate::file("reference/records").join(name)).unwrap();
        for text in [text.replace('\n', "\r\n"), text.to_uppercase(), text] {
            let (games, faults): (Vec<_>, Vec<_>) =
                Reader::new(text.as_bytes()).partition(Result::is_ok);
            let records: Vec<_> = games.into_iter().map(|game| game.unwrap().record).collect();
            let moves_of = |record: &Record| {
                let moves = record.line.moves().map(|mv| mv.display(Notation::Wmd).to_string());
                moves.collect::<Vec<_>>().join(" ")
            };
            let moves = records.iter().map(moves_of).collect::<Vec<_>>().join("|");
            let is_refused =
                records.is_empty() && !faults.is_empty() && !row["moves"].contains('|');
            assert!(moves == row["moves"] || is_refused, "{name}: {moves}");
            for fault in faults.into_iter().map(|fault| fault.unwrap_err().to_string()) {
                let patterns = row["fault"].replace("line [12]", "line 1|line 2").to_lowercase();
                let fits = patterns.split('|').any(|part| fault.to_lowercase().contains(part));
                assert!(fits && row["fault"] != "-", "{name}: {fault}");
            }
            for record in records {
                assert!(["-", &record.start.to_string()].contains(&&*row["setup"]), "{name}");
                assert!(["-", &record.rules.name()].contains(&&*row["rules"]), "{name}");
            }
        }
    }
}
