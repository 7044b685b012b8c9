//! A fixed piece of work, whose node count is the search's signature.

use std::time::Duration;

use super::Engine;
use crate::host::Instant;
use crate::notation::PositionTextError;
use crate::rules::{Game, Position, Rules};
use crate::search::{Limits, Settings, Warning};

/// Four positions each of placing, sliding and flying.
const POSITIONS: [&str; 12] = [
    ".../.../.../....../.../.../... w 9 9 0",
    ".../.w./.../.b..w./.../.b./... w 7 7 0",
    ".b./.wb/.../wb..w./.../.bw/... w 5 5 0",
    ".w./bwb/.b./.w.bww/.../wb./.b. w 3 3 0",
    "bw./bwb/.b./ww.bww/.b./wbw/wb. w 0 0 0",
    ".wb/.b./w.b/bw.wb./.w./bw./.bw w 0 0 0",
    "w../.bw/.b./.wb.w./b../.wb/.b. b 0 0 0",
    ".b./w../..w/.b..wb/.w./.b./w.. w 0 0 0",
    "w../.b./..b/.w..b./.../b.w/... w 0 0 0",
    ".b./w.b/.../b...w./.b./.../wb. b 0 0 0",
    ".bw/b../.wb/b...b./w../.b./..b w 0 0 0",
    "b.b/.w./b../..w.b./..b/w../.b. w 0 0 0",
];

/// The work that one position took.
pub struct Measurement {
    pub position: Position,
    pub nodes: u64,
    pub time: Duration,
    pub warnings: Vec<Warning>,
}

/// Searches each position from scratch.
pub fn bench(
    rules: Rules,
    depth: u32,
    settings: &Settings,
) -> impl Iterator<Item = Result<Measurement, PositionTextError>> {
    let mut engine = Engine::new(settings.clone());
    POSITIONS.into_iter().map(move |text| {
        let position = Position::parse(text, rules)?;
        let game = Game::from_position(rules, position);
        engine.new_game();
        engine.prepare();
        let started = Instant::now();
        let nodes = engine.search(&game, &Limits::depth(depth)).nodes;
        Ok(Measurement {
            position,
            nodes,
            time: started.elapsed(),
            warnings: engine.take_warnings(),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A change that only moves code or makes it faster leaves these as they are.
    #[test]
    fn the_signature_holds() {
        let signature = |rules| -> u64 {
            bench(rules, 8, &Settings::default()).map(|it| it.unwrap().nodes).sum()
        };
        let rules =
            [Rules::HOUSE, Rules::STANDARD, Rules::TWELVE, Rules::LASKER, Rules::MORABARABA];
        assert_eq!(rules.map(signature), [382_015, 373_666, 284_086, 344_043, 375_934]);
    }
}
