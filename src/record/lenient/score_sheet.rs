//! A table with a column for each side. Its rows become lines of a numbered list, in which the
//! cells of other columns are comments.

use crate::files::Header;
use crate::record::read::token::Kind;
use crate::record::read::words::{is_among, result, word};

const SIDES: [&[&str]; 2] = [&["white", "weiß", "weiss"], &["black", "schwarz"]];
const NUMBERS: &str = "# n no no. nr nr. number move zug";
const REMARKS: [&str; 6] = ["note", "notiz", "remark", "bemerkung", "comment", "kommentar"];
const CAPTURES: &str = "x capture captures take takes nimmt schlägt";

pub struct ScoreSheet {
    header: Header,
    /// The columns of White and Black.
    sides: [usize; 2],
}

impl ScoreSheet {
    /// Two blocks side by side are no such table, as their rows are not in the order of play.
    pub fn headed_by(line: &str) -> Option<Self> {
        let lowercase = line.to_lowercase();
        let is_possible = SIDES[1].iter().chain(&REMARKS).any(|name| lowercase.contains(name));
        let by_colour = |header: &Header| Some([header.place(SIDES[0])?, header.place(SIDES[1])?]);
        // The players' names stand between the number and the remark.
        let by_place = |header: &Header| {
            let is_remark =
                |name: &str| REMARKS.iter().any(|it| name.to_lowercase().starts_with(it));
            matches!(&header.names[..], [number, _, _, last] if is_among(number, NUMBERS) && is_remark(last))
        };
        let sides = |header: &Header| by_colour(header).or(by_place(header).then_some([1, 2]));
        let header = is_possible.then(|| Header::of(line, |it| sides(it).is_some()))??;
        let blocks =
            header.names.iter().filter(|name| SIDES[1].contains(&&*name.to_lowercase())).count();
        Some(Self { sides: sides(&header).filter(|_| blocks <= 1)?, header })
    }

    /// `None` if `line` is no row with a move. A quoted cell goes on with the lines of `more`.
    pub fn row(&mut self, line: &str, mut more: impl FnMut() -> Option<String>) -> Option<String> {
        let cells = self.header.cells(line, |_| more()).ok()?;
        let opens_move =
            |text: &str| matches!(word(text).1[..], [(_, Kind::Point(_) | Kind::Filler), ..]);
        // A list below the table may have the same separator, as in `1. d6, f4`.
        let is_list = matches!(word(&cells[0]), (rest, first) if matches!(first[..], [(_, Kind::Number { .. })]) && opens_move(rest.trim_start()));
        if is_list
            || cells[1..].iter().all(String::is_empty)
            || !self.sides.iter().any(|&at| opens_move(&cells[at]))
        {
            return None;
        }
        let [white, black] = self.sides;
        // The number, White's move, Black's move, and the rest. A remark follows its side's move.
        let (mut parts, mut part) = ([const { String::new() }; 4], 3);
        for (at, (cell, name)) in cells.iter().zip(&*self.header.names).enumerate() {
            part = self.sides.iter().position(|&side| side == at).map_or(part, |side| 1 + side);
            let is_number = is_among(name, NUMBERS) || at + 1 == white.min(black);
            let (part, text) = match cell.trim_end_matches('.').parse::<u32>() {
                _ if cell.is_empty() => continue,
                // In this order the sheet may be that of a game which Black begins.
                _ if at == black && black < white => (part, format!("Black: {cell}")),
                _ if self.sides.contains(&at) || is_among(name, CAPTURES) => (part, cell.clone()),
                Ok(number) if is_number && parts[0].is_empty() => (0, format!("{number}.")),
                _ if matches!(result(cell), Ok(("", _))) => (3, cell.clone()),
                _ => (
                    part,
                    format!("{{{}}}", cell.replace('{', "(").replace('}', ")").replace('\n', " ")),
                ),
            };
            parts[part].extend([&text, " "]);
        }
        Some(parts.concat())
    }
}
