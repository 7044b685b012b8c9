//! Positions from boards and texts, and as the rows of `muehle.arrays`.

use bytemuck::{Pod, Zeroable};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString};

use super::board::{PyBoard, read_position};
use super::convert::text;
use super::errors::{invalid, wrong_type};
use crate::{Point, Position, Rules, Setup, Side, Switch};

/// The position and the rules of a board or a text. A text that names none has `rules`.
pub fn position_of(item: &Bound<'_, PyAny>, rules: Rules) -> PyResult<(Position, Rules)> {
    let Ok(board) = item.cast::<PyBoard>() else {
        return read_position(&text(item, "a Board or a position text")?, rules);
    };
    let game = &board.try_borrow()?.game;
    Ok((game.position(), game.rules()))
}

/// `convert` of each of `items`. An error is told which item it is about.
pub fn each<T>(
    items: &Bound<'_, PyAny>,
    convert: impl Fn(&Bound<'_, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let py = items.py();
    if items.is_instance_of::<PyString>() {
        return Err(wrong_type("several positions", items));
    }
    let converted = items.try_iter()?.enumerate().map(|(index, item)| {
        py.check_signals()?;
        convert(&item?).map_err(|error| {
            let is_type = error.is_instance_of::<PyTypeError>(py);
            let cause = format!("position {index}: {}", error.value(py));
            if is_type { PyTypeError::new_err(cause) } else { invalid(cause) }
        })
    });
    converted.collect()
}

/// `muehle.arrays.POSITION`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Row {
    stones: [i8; Point::COUNT],
    hands: [u8; 2],
    turn: u8,
    owes_capture: u8,
    quiet_plies: u32,
}

impl Row {
    fn of((position, rules): (Position, Rules)) -> PyResult<Self> {
        refuse_bans(rules)?;
        if position.captures_owed() > 1 {
            return Err(invalid("a row cannot owe several captures, as under captures=each"));
        }
        let sign = |side| if side == Side::White { 1 } else { -1 };
        Ok(Self {
            stones: Point::READING_ORDER.map(|point| position.stone_at(point).map_or(0, sign)),
            hands: Side::BOTH.map(|side| position.in_hand(side)),
            turn: (position.side_to_move() == Side::White).into(),
            owes_capture: position.owes_capture().into(),
            quiet_plies: position.quiet_plies(),
        })
    }

    fn position(&self, rules: Rules) -> Result<Position, String> {
        let mut setup = Setup::new()
            .hands(self.hands[0], self.hands[1])
            .side_to_move(if self.turn == 0 { Side::Black } else { Side::White })
            .captures_owed((self.owes_capture != 0).into())
            .quiet_plies(self.quiet_plies);
        for (point, stone) in Point::READING_ORDER.into_iter().zip(self.stones) {
            setup = match stone {
                1 => setup.stone(Side::White, point),
                -1 => setup.stone(Side::Black, point),
                0 => setup,
                _ => return Err(format!("a stone is 1, 0 or -1, not {stone}")),
            };
        }
        setup.build(rules).map_err(|cause| cause.to_string())
    }
}

fn refuse_bans(rules: Rules) -> PyResult<()> {
    match rules.get(Switch::MillReturn).as_str() {
        "no" => Err(invalid("a row cannot hold the banned returns of mill-return=no")),
        _ => Ok(()),
    }
}

#[pyfunction]
pub fn pack<'py>(positions: &Bound<'py, PyAny>, rules: Rules) -> PyResult<Bound<'py, PyByteArray>> {
    let rows = each(positions, |item| Row::of(position_of(item, rules)?))?;
    Ok(PyByteArray::new(positions.py(), bytemuck::cast_slice(&rows)))
}

#[pyfunction]
pub fn unpack(rows: &[u8], rules: Rules) -> PyResult<Vec<String>> {
    refuse_bans(rules)?;
    let texts = rows.chunks_exact(size_of::<Row>()).enumerate().map(|(index, row)| {
        match bytemuck::pod_read_unaligned::<Row>(row).position(rules) {
            Ok(position) => Ok(position.to_string()),
            Err(cause) => Err(invalid(format!("position {index}: {cause}"))),
        }
    });
    texts.collect()
}
