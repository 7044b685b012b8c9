//! Prints the proven value of each move in a position, from the tables of `muehle solve` or the
//! embedded ones. The text may name its rules.
//!
//! `cargo run --example probe -- "..b/b../w../..w.b./..w/..w/.w. w 0 0 rules=tournament"`

use muehle::{Notation, Position, Rules, Tables};

fn main() -> Result<(), muehle::PositionTextError> {
    let text = std::env::args().nth(1).unwrap_or_else(|| Position::START.to_string());
    let (position, rules) = Position::read(&text, Rules::HOUSE.into())?;
    let tables = Tables::new(Tables::default_folder().as_deref(), rules);
    for (mv, value) in tables.probe_moves(&position) {
        let name = mv.display(Notation::Wmd);
        match value {
            Some(value) => println!("{name}\t{}\t{}", value.wdl(), value.distance()),
            None => println!("{name}\tunknown"),
        }
    }
    Ok(())
}
