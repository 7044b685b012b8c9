//! Slides from mill to mill, where the rules ban the return.
//!
//! A ban lasts for one move of each side, so the tables hold only positions without one. It can
//! only harm the side that it binds. So the exits are found as if there were no ban, and those
//! that such a slide may have made suitable are checked by looking forward.

use rayon::prelude::*;

use super::SolveError;
use super::moves::Link;
use super::plane::{Plane, Role, for_each_bit, put_bit, wordwise};
use super::space::{Space, Workspace};
use super::step::Step;
use crate::board::Bitboard;
use crate::cpu::Cpu;
use crate::rules::{Position, Wdl};
use crate::tables::index::Row;
use crate::tables::{Layer, NO_DEADLINE, Tables};

/// Takes from `exits` the positions whose suitable exits the ban spoils.
pub fn heed(
    step: &Step<impl Cpu>,
    layer: Layer,
    mover: Role,
    links: &[Vec<Link>],
    exits: &mut Plane,
) -> Result<(), SolveError> {
    let space = step.spaces.with(layer.stones);
    let rows = exits.rows_mut().zip(space.rows).zip(links);
    rows.try_for_each_init(
        || space.workspace(),
        |work, ((exits, &row), links)| {
            for column in doubtful(space, row, links, mover, exits, work) {
                let winner = row.stones(step.cpu, column);
                let own = if mover == Role::Winner { winner } else { row.0 - winner };
                let Some(position) = layer.position(own, row.0 - own) else { continue };
                put_bit(exits, column, has_suitable_exit(&step.tables, &position, mover)?);
            }
            Ok(())
        },
    )
}

/// Those columns of `exits` in which `mover` can slide out of a mill and close another.
fn doubtful(
    space: &Space,
    row: Row,
    links: &[Link],
    mover: Role,
    exits: &[u64],
    Workspace { closing, spare: [opening, doubtful], .. }: &mut Workspace,
) -> Vec<u32> {
    doubtful.fill(0);
    for &Link { from, to, .. } in links {
        if space.closing(row, from, Bitboard::EMPTY, mover, opening)
            && space.closing(row, to, from.into(), mover, closing)
        {
            wordwise!(out in doubtful, exit in exits, own in space.owned(row, from, mover), opening in opening, closing in closing
                => *out |= exit & own & opening & closing);
        }
    }
    let mut columns = Vec::new();
    for_each_bit(doubtful, |column| columns.push(column));
    columns
}

fn has_suitable_exit(tables: &Tables, position: &Position, role: Role) -> Result<bool, SolveError> {
    let values = tables.values(NO_DEADLINE);
    let enough = if role == Role::Winner { Wdl::Win } else { Wdl::Draw };
    for next in values.successors(position).iter().filter(|it| it.material() < position.material())
    {
        if -values.wdl(next).map_err(|_| SolveError::unknown(tables, *position))? >= enough {
            return Ok(true);
        }
    }
    Ok(false)
}
