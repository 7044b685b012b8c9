//! The engine plays a game against itself, and says what it knows of each move.

use muehle::{Engine, Game, Limits, Notation, Rules};

fn main() -> Result<(), muehle::IllegalMove> {
    let (mut engine, mut game) = (Engine::default(), Game::new(Rules::HOUSE));
    loop {
        let info = engine.search(&game, &Limits::nodes(50_000));
        let Some(mv) = info.best_move() else { break };
        let (mover, name) = (game.position().side_to_move(), mv.display(Notation::Wmd));
        match info.verdict.proven() {
            Some(wdl) => println!("{mover} plays {name}: a proven {wdl}"),
            None => println!("{mover} plays {name}: {:+}", info.verdict.centistones()),
        }
        game.play(mv)?;
    }
    if let Some(outcome) = game.outcome() {
        println!("{} ({outcome})", outcome.score());
    }
    Ok(())
}
