//! Text forms of points, moves, typed entries, positions and rules. All parsing is done with nom.

mod diagram;
mod entry;
mod position;
mod print;
mod refusal;
mod rules_prose;
mod rules_text;

pub use diagram::diagram;
pub use entry::{Entry, EntryError, MoveText};
pub use position::PositionTextError;
pub use print::Notation;
pub use refusal::{Reason, Refusal, SET_UP_WORD};
pub use rules_text::{RULES_WORD, RulesError, split_rules};
