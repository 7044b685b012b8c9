//! The examples in `scripts/`.

use muehle::{Game, Outcome, Rules};

use crate::support::{MUEHLE, isolated, lines_of, run_with_input};

/// The end of the game whose moves start `lines`.
fn outcome_of(lines: &[String]) -> Outcome {
    let mut game = Game::new(Rules::HOUSE);
    for line in lines {
        game.enter(line.split(' ').next().unwrap().parse().unwrap()).unwrap();
    }
    game.outcome().unwrap()
}

#[test]
fn the_shell_script_plays_a_whole_game() {
    let mut script = isolated("bash");
    script.args(["scripts/selfplay.sh", "depth", "3"]).env("MUEHLE", MUEHLE);
    let mut lines = lines_of(run_with_input(&mut script, ""));
    let result = lines.pop().unwrap();
    let outcome = outcome_of(&lines);
    assert_eq!(result, format!("{} {outcome}", outcome.score()));
    assert!(!run_with_input(script.arg("nonsense"), "").status.success());
}

#[test]
#[ignore = "needs python3"]
fn the_python_client_plays_a_whole_game() {
    let mut script = isolated("python3");
    script.args(["scripts/muehle_client.py", MUEHLE, "1"]);
    let mut lines = lines_of(run_with_input(&mut script, ""));
    let result = lines.pop().unwrap();
    assert_eq!(result.starts_with("draw"), outcome_of(&lines).winner.is_none());
}

#[test]
#[ignore = "needs python3"]
fn the_python_client_raises_faults_and_goes_on() {
    let program = r#"
import sys
from muehle_client import Engine, EngineError
with Engine(sys.argv[1], {"Notation": "wmd"}) as engine:
    engine.set_position(["11", "22"])
    try:
        engine.play("11")
    except EngineError as error:
        print(error)
    print(engine.query("history"))
"#;
    let mut python = isolated("python3");
    python.args(["-B", "-", MUEHLE]).env("PYTHONPATH", "scripts");
    assert_eq!(lines_of(run_with_input(&mut python, program)), ["11: 1:1 is occupied", "a7 b6"]);
}
