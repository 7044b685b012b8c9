//! The board as text.

use super::Notation;
use crate::board::Point;
use crate::rules::Rules;

/// Every point is a `+`, in reading order.
const LINES: &str = r"+-----------+-----------+
| \         |         / |
|   +-------+-------+   |
|   | \     |     / |   |
|   |   +---+---+   |   |
|   |   |       |   |   |
+---+---+       +---+---+
|   |   |       |   |   |
|   |   +---+---+   |   |
|   | /     |     \ |   |
|   +-------+-------+   |
| /         |         \ |
+-----------+-----------+";

/// The lines of a board, labelled for `notation`. `mark` draws a point, one column wide.
pub fn diagram(rules: Rules, notation: Notation, mark: impl Fn(Point) -> String) -> Vec<String> {
    let (rows, columns) = match notation {
        Notation::Grid => ("1 2 3 4 5 6 7", "   1   2   3   4   5   6   7"),
        Notation::Wmd => ("7 6 5 4 3 2 1", "   a   b   c   d   e   f   g"),
    };
    let mut marks = Point::READING_ORDER.into_iter().map(mark);
    let mut draw = |sign: char| match sign {
        '+' => marks.next(),
        '/' | '\\' if !rules.has_diagonals() => Some(" ".to_owned()),
        _ => Some(sign.to_string()),
    };
    let drawn = LINES.lines().zip(rows.chars()).map(|(line, label)| {
        format!("{label}  {}", line.chars().filter_map(&mut draw).collect::<String>())
    });
    drawn.chain([columns.to_owned()]).collect()
}
