//! One game's text to a record, for both readers.
//!
//! The text becomes tokens (`scan`), which are played out under every reading that they allow
//! (`interpret`, `replay`). A token that no reading accounts for is a fault.

mod evidence;
mod header;
pub mod interpret;
mod numbering;
pub mod prose;
pub mod replay;
pub mod scan;
pub mod token;
pub mod words;
