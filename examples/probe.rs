//! Prints the proven value of each move in a position, from the tables of `muehle solve` or the
//! embedded ones.
//!
//! `cargo run --example probe -- "..b/b../w../..w.b./..w/..w/.w. w 0 0"`

use muehle::{Notation, Position, Rules, Tables};

fn main() -> Result<(), muehle::PositionTextError> {
    let position = std::env::args().nth(1).map_or(Ok(Position::START), |text| text.parse())?;
    let tables = Tables::new(Tables::default_folder().as_deref(), Rules::HOUSE);
    for (mv, value) in tables.probe_moves(&position) {
        let name = mv.display(Notation::Wmd);
        match value {
            Some(value) => println!("{name}\t{}\t{}", value.wdl(), value.distance()),
            None => println!("{name}\tunknown"),
        }
    }
    Ok(())
}
