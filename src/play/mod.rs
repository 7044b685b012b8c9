//! `muehle play`: a game in the terminal. The engine keeps and referees it.

mod client;
mod console;
mod files;
mod view;
mod wish;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use self::client::{Client, Snapshot};
use self::console::Console;
use self::files::Saver;
use self::wish::Wish;
use crate::board::{BySide, Side};
use crate::notation::Notation;
use crate::protocol::{Command, Go, Options, Reply};

/// Who plays, and for how long the engine thinks.
pub struct Seating {
    pub is_person: BySide<bool>,
    pub move_time: Duration,
}

/// A sitting at the terminal, which may see several games.
pub struct Sitting {
    client: Client,
    console: Console,
    saver: Saver,
    seating: Seating,
    notation: Notation,
    /// Whether the engine waits for `go` although it is its turn.
    paused: bool,
}

impl Sitting {
    pub fn open(options: Options, seating: Seating) -> Result<Self> {
        Ok(Self {
            notation: options.style().notation,
            client: Client::open(options)?,
            console: Console::open()?,
            saver: Saver::default(),
            seating,
            paused: false,
        })
    }

    /// Sets the game with a `position` command.
    pub fn set_up(&mut self, position: Command) -> Result<()> {
        self.client.tell(position).map(drop)
    }

    /// Continues the first game of a file, under its rules.
    pub fn load(&mut self, path: &Path) -> Result<()> {
        let (commands, notes) = files::load(path, self.client.snapshot()?.rules)?;
        commands.into_iter().try_for_each(|command| self.client.tell(command).map(drop))?;
        self.saver = Saver::default();
        notes.iter().try_for_each(|note| self.console.print(note))
    }

    /// Plays until `quit` or the end of input.
    pub fn run(mut self) -> Result<()> {
        self.console.print("Type a move such as 1:1 or a7, or help.")?;
        self.show_board()?;
        loop {
            let game = self.client.snapshot()?;
            if self.is_engines_turn(&game) && !self.paused {
                self.let_engine_move()?;
                continue;
            }
            let Some(line) = self.console.read_line(&view::prompt(&game))? else { return Ok(()) };
            match Wish::parse(&line) {
                Ok(Wish::Quit) => return Ok(()),
                wish => {
                    if let Err(refusal) = wish.and_then(|wish| self.grant(wish, &game)) {
                        self.console.print(&view::refusal(&refusal))?;
                    }
                }
            }
        }
    }

    fn grant(&mut self, wish: Wish, game: &Snapshot) -> Result<()> {
        match wish {
            Wish::Enter(entry) => {
                let replies = self.client.tell(entry)?;
                self.paused = false;
                self.announce(game.mover(), &replies)
            }
            Wish::Go | Wish::Hint if game.outcome.is_some() => bail!("the game is over"),
            Wish::Go => self.let_engine_move(),
            Wish::Hint => self.hint(),
            Wish::Undo => self.undo(),
            Wish::New => {
                self.client.tell(Command::NewGame)?;
                (self.saver, self.paused) = (Saver::default(), false);
                self.show_board()
            }
            Wish::Save(path) => {
                let text = files::pgn(game, self.seating.is_person, self.notation);
                let path = self.saver.save(path, &text)?;
                self.console.print(&format!("Saved to {}.", path.display()))
            }
            Wish::Load(path) => self.load(&path).and_then(|()| self.show_board()),
            Wish::Moves => self.console.print(&view::moves(&game.legal_moves, self.notation)),
            Wish::History => self.console.print(&view::moves(&game.history, self.notation)),
            Wish::Board => self.show_board(),
            Wish::Help => self.console.print(wish::HELP),
            Wish::Nothing | Wish::Quit => Ok(()),
        }
    }

    fn is_engines_turn(&self, game: &Snapshot) -> bool {
        game.outcome.is_none() && !self.seating.is_person[game.mover()]
    }

    fn go(&self) -> Go {
        Go { move_time: Some(self.seating.move_time), ..Go::default() }
    }

    fn let_engine_move(&mut self) -> Result<()> {
        let mover = self.client.snapshot()?.mover();
        let thought =
            self.client.think(Go { play: true, ..self.go() }, self.console.interrupts())?;
        self.paused = thought.interrupted;
        self.announce(mover, &thought.replies)
    }

    fn hint(&mut self) -> Result<()> {
        let thought = self.client.advise(self.go(), self.console.interrupts())?;
        self.console.print(&view::hint(
            &thought.replies,
            self.client.is_proven_draw(),
            self.notation,
        ))
    }

    /// Goes back to the last turn of a person, or one ply if none is playing.
    fn undo(&mut self) -> Result<()> {
        let is_watching = self.seating.is_person == BySide([false; 2]);
        self.client.tell(Command::Undo)?;
        let mut game = self.client.snapshot()?;
        if self.is_engines_turn(&game) && !is_watching && !game.history.is_empty() {
            self.client.tell(Command::Undo)?;
            game = self.client.snapshot()?;
        }
        self.paused = self.is_engines_turn(&game);
        self.show_board()
    }

    fn announce(&mut self, mover: Side, replies: &[Reply]) -> Result<()> {
        for reply in replies {
            if let Some(news) = view::news(mover, reply, self.notation) {
                self.console.print(&news)?;
            }
        }
        self.show_board()
    }

    fn show_board(&mut self) -> Result<()> {
        let game = self.client.snapshot()?;
        self.console.print(&view::board(&game, self.notation))?;
        if self.paused && self.is_engines_turn(&game) {
            self.console.print("The engine waits. Type go to let it move.")?;
        }
        Ok(())
    }
}
