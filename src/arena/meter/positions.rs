//! Critical positions, in which some move loses value, and the file that lists them.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::arena::judge::Prospect;
use crate::arena::words::Word;
use crate::notation::{MoveText, Notation};
use crate::record::Lines;
use crate::rules::{Game, Move, Position, Rules};

const COLUMNS: [&str; 3] = ["fen", "value", "moves_that_keep_it"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Critical {
    pub position: Position,
    /// For the side to move.
    pub value: Prospect,
    pub keeping: Vec<Move>,
}

impl Critical {
    fn parse([fen, value, moves]: [&str; 3], rules: Rules) -> Result<Self> {
        let position: Position = fen.parse()?;
        let legal = Game::from_position(rules, position).legal_moves();
        let hint = || format!("under {} rules; does it need other --rules?", rules.set());
        ensure!(!position.owes_capture(), "the position owes a capture");
        ensure!(!legal.is_empty(), "the game is over {}", hint());
        let legal_move = |token: &str| {
            let mv = token.parse::<MoveText>().context(token.to_owned())?.resolve(&position);
            ensure!(legal.contains(&mv), "{token} is not a whole legal move {}", hint());
            Ok(mv)
        };
        let keeping = moves.split_whitespace().map(legal_move).collect::<Result<Vec<_>>>()?;
        ensure!(!keeping.is_empty(), "no move keeps the value");
        let value =
            Word { key: COLUMNS[1], value }.choice(&Prospect::NAMED).context("the value")?;
        Ok(Self { position, value, keeping })
    }
}

pub fn write_positions(positions: &[Critical], mut sink: impl Write) -> io::Result<()> {
    writeln!(sink, "{}", COLUMNS.join("\t"))?;
    for Critical { position, value, keeping } in positions {
        let moves: Vec<_> =
            keeping.iter().map(|mv| mv.display(Notation::Wmd).to_string()).collect();
        writeln!(sink, "{position}\t{}\t{}", value.name(), moves.join(" "))?;
    }
    sink.flush()
}

pub fn read_positions(path: &Path, rules: Rules) -> Result<Vec<Critical>> {
    let positions = File::open(path).map_err(Into::into).and_then(|file| parse(file, rules));
    positions.with_context(|| path.display().to_string())
}

/// The header gives the separator and the order of the columns. What stands above it is skipped.
fn parse(source: impl Read, rules: Rules) -> Result<Vec<Critical>> {
    let lines = Lines::new(source).collect::<Result<Vec<_>, _>>()?;
    let mut lines = lines.iter().zip(1_u64..);
    let Some(layout) = lines.find_map(|(line, _)| Layout::of_header(line)) else {
        bail!("found no header with the columns {}", COLUMNS.join(", "));
    };
    let mut positions = Vec::new();
    for (line, number) in lines {
        let cells = layout.cells(line);
        if !line.starts_with('#') && cells != [""; 3] && Layout::of_header(line).is_none() {
            positions
                .push(Critical::parse(cells, rules).with_context(|| format!("line {number}"))?);
        }
    }
    ensure!(!positions.is_empty(), "it holds no position");
    Ok(positions)
}

struct Layout {
    separator: char,
    /// Where each of [`COLUMNS`] stands.
    places: [usize; 3],
}

impl Layout {
    fn of_header(line: &str) -> Option<Self> {
        ['\t', ';', ','].into_iter().find_map(|separator| {
            let place =
                |name| split(line, separator).position(|cell| cell.eq_ignore_ascii_case(name));
            let [fen, value, moves] = COLUMNS.map(place);
            Some(Self { separator, places: [fen?, value?, moves?] })
        })
    }

    fn cells<'a>(&self, line: &'a str) -> [&'a str; 3] {
        self.places.map(|place| split(line, self.separator).nth(place).unwrap_or_default())
    }
}

fn split(line: &str, separator: char) -> impl Iterator<Item = &str> {
    line.split(separator).map(|cell| cell.trim().trim_matches('"'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Phase;

    const FILE: &str = "fen\tvalue\tmoves_that_keep_it\n\
                        ww./b../.../....../.../.../... b 7 8 0\tdraw\tg7\n\
                        ww./ww./.../....../.../bb./bb. w 0 0 3\twin\td7-g7 d6-f6\n\
                        ww./w../.../....../.../bb./bb. b 0 0 0\tdraw\td1-g1\n";

    #[test]
    fn a_file_is_written_as_it_was_read() {
        let positions = parse(FILE.as_bytes(), Rules::HOUSE).unwrap();
        let phases: Vec<_> = positions.iter().map(|critical| critical.position.phase()).collect();
        assert_eq!(phases, [Phase::Placing, Phase::Sliding, Phase::ThreeStones]);
        let mut written = Vec::new();
        write_positions(&positions, &mut written).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), FILE);
    }

    #[test]
    fn a_spreadsheet_may_have_saved_it() {
        let saved = FILE.replace('\t', ";").replace('\n', ";\r\n").to_uppercase();
        let saved = format!("\u{feff}My positions\r\n{saved};;;\r\n");
        assert_eq!(
            parse(saved.as_bytes(), Rules::HOUSE).unwrap(),
            parse(FILE.as_bytes(), Rules::HOUSE).unwrap()
        );
    }

    #[test]
    fn a_fault_names_its_line() {
        let fault = parse(FILE.replace("d6-f6", "d6-f4").as_bytes(), Rules::HOUSE).unwrap_err();
        assert!(format!("{fault:#}").starts_with("line 3: d6-f4 is not a whole legal move"));
    }
}
