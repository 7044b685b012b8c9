//! `muehle play`: a game in the terminal.

mod console;
mod files;
mod input;
mod view;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use self::console::Console;
use self::files::Saver;
use self::input::Input;
use crate::{
    BySide, Engine, Entry, Game, Limits, Move, Notation, RulesChoice, SearchInfo, Side, Skill,
};

/// Who plays, and how the engine does.
pub struct Players {
    pub is_person: BySide<bool>,
    pub engine: Engine,
    pub move_time: Duration,
}

/// A sitting at the terminal, which may see several games.
pub struct Sitting {
    game: Game,
    players: Players,
    console: Console,
    saver: Saver,
    notation: Notation,
    /// For the games that are loaded.
    choice: RulesChoice,
    /// Whether the engine waits for `go` although it is its turn.
    paused: bool,
}

impl Sitting {
    pub fn open(
        game: Game,
        players: Players,
        notation: Notation,
        choice: RulesChoice,
    ) -> Result<Self> {
        let (console, saver) = (Console::open()?, Saver::default());
        Ok(Self { game, players, console, saver, notation, choice, paused: false })
    }

    /// Continues the first game of a file, under its rules.
    pub fn load(&mut self, path: &Path) -> Result<()> {
        let (game, saver, notes) = files::load(path, self.choice)?;
        self.begin(game, saver);
        notes.iter().try_for_each(|note| self.console.print(note))
    }

    /// Plays until `quit` or the end of input.
    pub fn run(mut self) -> Result<()> {
        self.console.print("Type a move such as 1:1 or a7, or help.")?;
        self.show_board()?;
        loop {
            if self.is_engines_turn() && !self.paused {
                self.let_engine_move()?;
                continue;
            }
            let Some(line) = self.console.read_line(&view::prompt(&self.game))? else {
                return Ok(());
            };
            match Input::parse(&line) {
                Ok(Input::Quit) => return Ok(()),
                input => {
                    if let Err(refusal) = input.and_then(|input| self.obey(input)) {
                        self.console.print(&view::refusal(&refusal))?;
                    }
                }
            }
        }
    }

    fn obey(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Enter(text) => {
                let (mover, before) = (self.mover(), self.game.position());
                let entry = self.game.enter_text(text)?;
                self.paused = false;
                match entry {
                    Entry::Move(typed) => self.announce(mover, typed.resolve(&before)),
                    _ => self.show_board(),
                }
            }
            Input::Go | Input::Hint if self.game.outcome().is_some() => bail!("the game is over"),
            Input::Go => self.let_engine_move(),
            Input::Hint => self.hint(),
            Input::Undo => self.undo(),
            Input::New => {
                self.begin(Game::new(self.game.rules()), Saver::default());
                self.show_board()
            }
            Input::Save(path) => {
                let text = self.saver.pgn(&self.game, self.players.is_person, self.notation);
                let path = self.saver.save(path, text)?;
                self.console.print(&format!("Saved to {}.", path.display()))
            }
            Input::Load(path) => self.load(&path).and_then(|()| self.show_board()),
            Input::Moves => self.list(&self.game.legal_moves()),
            Input::History => self.list(self.game.moves()),
            Input::Board => self.show_board(),
            Input::Rules => self.console.print(&self.game.rules().describe().join("\n")),
            Input::Help => self.console.print(input::HELP),
            Input::Nothing | Input::Quit => Ok(()),
        }
    }

    fn begin(&mut self, game: Game, saver: Saver) {
        (self.game, self.saver, self.paused) = (game, saver, false);
        self.players.engine.new_game();
    }

    fn mover(&self) -> Side {
        self.game.position().side_to_move()
    }

    fn is_engines_turn(&self) -> bool {
        self.game.outcome().is_none() && !self.players.is_person[self.mover()]
    }

    /// Searches until the time is up or Ctrl-C is pressed, and says whether it was the latter.
    fn think(&mut self) -> Result<(SearchInfo, bool)> {
        let (limits, control) =
            (Limits::move_time(self.players.move_time), self.console.interrupt());
        let info = self.players.engine.search_with(&self.game, &limits, &control, |_| {});
        for warning in self.players.engine.take_warnings() {
            self.console.print(&warning.to_string())?;
        }
        Ok((info, control.is_stopped()))
    }

    fn let_engine_move(&mut self) -> Result<()> {
        let (mover, (info, interrupted)) = (self.mover(), self.think()?);
        let Some(mv) = info.best_move() else { bail!("the game is over") };
        self.game.play(mv)?;
        self.paused = interrupted;
        self.announce(mover, mv)
    }

    /// A hint is at full strength, whatever the opponent's.
    fn hint(&mut self) -> Result<()> {
        let skill = std::mem::replace(&mut self.players.engine.settings.skill, Skill::FULL);
        let thought = self.think();
        self.players.engine.settings.skill = skill;
        self.console.print(&view::hint(&thought?.0, self.notation))
    }

    /// Goes back to the last turn of a person, or one ply if none is playing.
    fn undo(&mut self) -> Result<()> {
        ensure!(self.game.undo(), "undo: there is nothing to take back");
        if self.is_engines_turn() && self.players.is_person != BySide([false; 2]) {
            self.game.undo();
        }
        self.paused = self.is_engines_turn();
        self.show_board()
    }

    fn list(&self, moves: &[Move]) -> Result<()> {
        self.console.print(&view::moves(moves, self.notation))
    }

    fn announce(&self, mover: Side, mv: Move) -> Result<()> {
        self.console.print(&format!("{mover} plays {}.", mv.display(self.notation)))?;
        self.show_board()
    }

    fn show_board(&self) -> Result<()> {
        self.console.print(&view::board(&self.game, self.notation))?;
        if self.paused && self.is_engines_turn() {
            self.console.print("The engine waits. Type go to let it move.")?;
        }
        Ok(())
    }
}
