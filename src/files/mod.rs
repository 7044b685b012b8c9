//! Users' files and text: reading lines and tables, writing without loss, and showing text as text.

#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod disk;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod game_line;
mod header;
mod lines;
mod rows;
mod text;

#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub use disk::{Output, is_standard_output, open};
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub use game_line::{overruled, unnumbered, with_rules};
pub use header::Header;
pub use lines::{LineError, Lines};
pub use rows::{Row, Rows};
pub use text::{html, printable, printable_json, table_row};
