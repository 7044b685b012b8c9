//! Critical positions, in which some move loses value, and the file that lists them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::arena::words::Word;
use crate::files::{Layout, Row, Rows};
use crate::notation::{MoveText, Notation};
use crate::rules::{Game, Move, Position, Rules, Wdl};

pub const COLUMNS: [&str; 3] = ["fen", "value", "moves_that_keep_it"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Critical {
    pub position: Position,
    /// For the side to move.
    pub value: Wdl,
    pub keeping: Vec<Move>,
}

/// A [`Critical`] as text.
#[derive(Serialize)]
pub struct CriticalRow {
    fen: String,
    value: Wdl,
    moves_that_keep_it: Vec<String>,
}

impl Critical {
    fn parse([fen, value, moves]: [&str; 3], rules: Rules) -> Result<Self> {
        let hint = || format!("under {} rules; does it need other --rules?", rules);
        let position =
            Position::parse(fen, rules).with_context(|| format!("no position {}", hint()))?;
        let legal = Game::from_position(rules, position).legal_moves();
        ensure!(!position.owes_capture(), "the position owes a capture");
        ensure!(!legal.is_empty(), "the game is over {}", hint());
        let legal_move = |token: &str| {
            let mv =
                token.parse::<MoveText>().with_context(|| format!("{token:?}"))?.resolve(&position);
            ensure!(legal.contains(&mv), "{token} is not a whole legal move {}", hint());
            Ok(mv)
        };
        let keeping = moves.split_whitespace().map(legal_move).collect::<Result<Vec<_>>>()?;
        ensure!(!keeping.is_empty(), "no move keeps the value");
        let values = Wdl::ALL.map(|wdl| (wdl.name(), wdl));
        let value = Word { key: COLUMNS[1], value }.choice(&values).context("the value")?;
        Ok(Self { position, value, keeping })
    }

    pub fn row(&self, notation: Notation) -> CriticalRow {
        let moves_that_keep_it =
            self.keeping.iter().map(|mv| mv.display(notation).to_string()).collect();
        CriticalRow { fen: self.position.to_string(), value: self.value, moves_that_keep_it }
    }
}

/// The cells of [`COLUMNS`], separated by tabs.
impl std::fmt::Display for CriticalRow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}\t{}\t{}", self.fen, self.value, self.moves_that_keep_it.join(" "))
    }
}

pub fn read_positions(path: &Path, rules: Rules) -> Result<Vec<Critical>> {
    let positions = File::open(path).map_err(Into::into).and_then(|file| parse(file, rules));
    positions.with_context(|| path.display().to_string())
}

fn parse(source: impl Read, rules: Rules) -> Result<Vec<Critical>> {
    let read = |row: Row| {
        let [fen, value, moves] = COLUMNS.map(|name| row.get(name));
        let missing = || format!("a position stands above the header, which needs {COLUMNS:?}");
        let cells = fen.zip(value).zip(moves).with_context(missing);
        cells.and_then(|((fen, value), moves)| Critical::parse([fen, value, moves], rules))
    };
    let rows = Rows::new(source, Layout::POSITIONS);
    let positions = rows.map(|(number, row)| {
        row.map_err(Into::into).and_then(read).with_context(|| format!("line {number}"))
    });
    let positions = positions.collect::<Result<Vec<_>>>()?;
    ensure!(!positions.is_empty(), "it holds no position");
    Ok(positions)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Phase;

    const FILE: &str = "fen\tvalue\tmoves_that_keep_it\n\
                        ww./b../.../....../.../.../... b 7 8 0\tdraw\tg7\n\
                        ww./ww./.../....../.../bb./bb. w 0 0 3\twin\td7-g7 d6-f6\n\
                        ww./w../.../....../.../bb./bb. b 0 0 0\tdraw\td1-g1\n";

    fn read(text: &str) -> Result<Vec<Critical>> {
        parse(text.as_bytes(), Rules::HOUSE)
    }

    #[test]
    fn a_file_is_written_as_it_was_read() {
        let positions = read(FILE).unwrap();
        let phases: Vec<_> = positions.iter().map(|critical| critical.position.phase()).collect();
        assert_eq!(phases, [Phase::Placing, Phase::Sliding, Phase::ThreeStones]);
        let rows: Vec<_> = positions.iter().map(|one| one.row(Notation::Wmd).to_string()).collect();
        assert_eq!(rows, Vec::from_iter(FILE.lines().skip(1)));
    }

    #[test]
    fn a_spreadsheet_may_have_saved_it() {
        let saved = FILE.replace('\t', ";").replace('\n', ";\r\n").to_uppercase();
        let saved = format!("\u{feff}My positions\r\n{saved};;;\r\n");
        assert_eq!(read(&saved).unwrap(), read(FILE).unwrap());
        let quoted =
            FILE.lines().map(|row| format!("\"a, b\",\"{}\"\n", row.replace('\t', "\",\"")));
        assert_eq!(read(&String::from_iter(quoted)).unwrap(), read(FILE).unwrap());
    }

    #[test]
    fn nothing_is_passed_over() {
        let (header, rows) = FILE.split_once('\n').unwrap();
        for (text, cause) in [
            (FILE.replace("d6-f6", "d6-f4"), "line 3: d6-f4 is not a whole legal move"),
            (FILE.replace(" d6-f6", "\td6-f6"), "line 3: it has more cells than the header"),
            (format!("{FILE}\t\t\tg7\n"), "line 5: it has more cells"),
            (format!("{rows}{header}\n{rows}"), "line 1: a position stands above the header"),
            (FILE.replace(" 7 8 ", " 10 11 "), "line 2: no position under house rules"),
        ] {
            let fault = format!("{:#}", read(&text).unwrap_err());
            assert!(fault.starts_with(cause), "{fault}");
        }
    }
}
