//! A table with a column for each side. Its rows become lines of a numbered list, in which the
//! cells of other columns are comments.

use crate::files::Header;
use crate::record::read::token::Kind;
use crate::record::read::words::{is_among, word};

const WHITE: [&str; 3] = ["white", "weiß", "weiss"];
const BLACK: [&str; 2] = ["black", "schwarz"];
const CAPTURES: &str = "x capture captures take takes nimmt schlägt";

pub struct ScoreSheet(Header);

impl ScoreSheet {
    pub fn headed_by(line: &str) -> Option<Self> {
        let has_both = |header: &Header| header.place(&WHITE).and(header.place(&BLACK)).is_some();
        let lowercase = line.to_lowercase();
        BLACK
            .iter()
            .any(|name| lowercase.contains(name))
            .then(|| Header::of(line, has_both))?
            .map(Self)
    }

    /// `None` if `line` is no row with a move. A quoted cell goes on with the lines of `more`.
    pub fn row(&mut self, line: &str, mut more: impl FnMut() -> Option<String>) -> Option<String> {
        let (cells, names) = (self.0.cells(line, |_| more()).ok()?, &self.0.names);
        let is = |at: usize, side: &[&str]| {
            names.get(at).is_some_and(|name| side.contains(&&*name.to_lowercase()))
        };
        let is_side = |at| is(at, &WHITE) || is(at, &BLACK);
        let first_kind = |cell: &str| word(cell).1.into_iter().next().map(|(_, kind)| kind);
        let is_move =
            |at: usize| matches!(first_kind(&cells[at]), Some(Kind::Point(_) | Kind::Filler));
        let written = |(at, cell): (usize, &String)| match cell.trim_end_matches('.').parse::<u32>()
        {
            _ if cell.is_empty() || is_side(at) => cell.clone(),
            Ok(number) if is(at + 1, &WHITE) => format!("{number}."),
            _ if is_among(&names[at], CAPTURES) => cell.clone(),
            _ if matches!(word(cell), ("", pieces) if matches!(pieces[..], [(_, Kind::Result(_))])) => {
                cell.clone()
            }
            _ => format!("{{{}}}", cell.replace('{', "(").replace('}', ")").replace('\n', " ")),
        };
        let is_row = cells[1..].iter().any(|cell| !cell.is_empty())
            && (0..cells.len()).any(|at| is_side(at) && is_move(at));
        is_row.then(|| Vec::from_iter(cells.iter().enumerate().map(written)).join(" "))
    }
}
