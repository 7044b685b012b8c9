//! An evaluation from stones, room and open mills, for lopsided positions, and for the static
//! site while it fetches a network.

use crate::rules::{Outlook, Position, Sets};

const STONE: i32 = 100;
const ROOM: i32 = 6;
const OPEN_MILL: i32 = 12;

#[inline(always)]
pub fn evaluate(position: &Position, outlook: &Outlook) -> i32 {
    let lead = |sets: Sets| sets.mover().len() as i32 - sets.waiter().len() as i32;
    STONE * position.lead() + ROOM * lead(outlook.room) + OPEN_MILL * lead(outlook.open_mills)
}
