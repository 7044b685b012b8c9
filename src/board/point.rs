//! The 24 points.

use std::fmt;

/// A point of the board.
///
/// Points are numbered ring × 8 + place. The rings run from the inner to the outer one, and the
/// places clockwise from the top centre, so the even places are the middles of the sides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u8);

/// Each place's step from the board's centre, in rows and columns.
const PLACE_OFFSETS: [(i8, i8); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

impl Point {
    /// How many there are.
    pub const COUNT: usize = 24;

    /// All points row by row from the top left, as the position text lists them.
    pub const READING_ORDER: [Self; Self::COUNT] = {
        let mut points = [Self(0); Self::COUNT];
        let (mut cell, mut found) = (0, 0);
        while cell < 49 {
            if let Some(point) = Self::at(cell / 7 + 1, cell % 7 + 1) {
                points[found] = point;
                found += 1;
            }
            cell += 1;
        }
        points
    };

    /// The point in `row` and `column`, both counted from 1 at the top left, if there is one.
    pub const fn at(row: u8, column: u8) -> Option<Self> {
        let mut index = 0;
        while index < Self::COUNT as u8 {
            if Self(index).row() == row && Self(index).column() == column {
                return Some(Self(index));
            }
            index += 1;
        }
        None
    }

    /// The row, from 1 at the top to 7.
    pub const fn row(self) -> u8 {
        (4 + PLACE_OFFSETS[self.index() % 8].0 * self.radius()) as u8
    }

    /// The column, from 1 at the left to 7.
    pub const fn column(self) -> u8 {
        (4 + PLACE_OFFSETS[self.index() % 8].1 * self.radius()) as u8
    }

    const fn radius(self) -> i8 {
        (self.0 / 8 + 1) as i8
    }

    /// The point with this number, which must be below [`Self::COUNT`].
    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.row(), self.column())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_order_runs_row_by_row() {
        let names = Point::READING_ORDER.map(|point| format!("{}{}", point.row(), point.column()));
        assert_eq!(
            names.join(" "),
            "11 14 17 22 24 26 33 34 35 41 42 43 45 46 47 53 54 55 62 64 66 71 74 77"
        );
    }

    #[test]
    fn the_centre_is_no_point() {
        assert_eq!(Point::at(4, 4), None);
    }
}
