//! Analyses the three best moves until Enter is pressed.

use std::{io, thread};

use muehle::{Control, Engine, Game, Limits, Notation, Rules};

fn main() {
    let (mut engine, mut limits, control) =
        (Engine::default(), Limits::default(), Control::default());
    (engine.settings.multi_pv, limits.infinite) = (3, true);
    let handle = control.clone();
    thread::spawn(move || {
        io::stdin().lines().next();
        handle.stop();
    });
    engine.search_with(&Game::new(Rules::TWELVE), &limits, &control, |info| {
        for line in &info.lines {
            let moves: Vec<_> =
                line.moves.iter().map(|mv| mv.display(Notation::Wmd).to_string()).collect();
            println!("{:>3} {:>+6} {}", line.depth, line.verdict.centistones(), moves.join(" "));
        }
    });
}
