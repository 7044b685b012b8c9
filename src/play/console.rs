//! The terminal, or the pipes that stand in for it.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::input::LONGEST_LINE;
use crate::Control;
use crate::lines::read_line;

pub struct Console {
    /// `None` where a pipe is at either end.
    editor: Option<DefaultEditor>,
    /// What Ctrl-C stops.
    search: Arc<Mutex<Control>>,
}

impl Console {
    pub fn open() -> Result<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Self { editor: None, search: Arc::default() });
        }
        // Ctrl-C must not cost the game, so it only hurries the engine.
        let search = Arc::<Mutex<Control>>::default();
        let stopped = Arc::clone(&search);
        ctrlc::set_handler(move || stopped.lock().unwrap_or_else(PoisonError::into_inner).stop())?;
        let config = rustyline::Config::builder().auto_add_history(true).build();
        Ok(Self { editor: Some(DefaultEditor::with_config(config)?), search })
    }

    /// A handle that the next Ctrl-C stops.
    pub fn interrupt(&self) -> Control {
        let control = Control::default();
        *self.search.lock().unwrap_or_else(PoisonError::into_inner) = control.clone();
        control
    }

    /// Prints `text` and a line end, in colour only where that is welcome.
    pub fn print(&self, text: &str) -> Result<()> {
        Ok(writeln!(anstream::stdout(), "{}", text.trim_end_matches('\n'))?)
    }

    /// The next line; `None` at the end of input.
    pub fn read_line(&mut self, prompt: &str) -> Result<Option<Vec<u8>>> {
        let Some(editor) = &mut self.editor else {
            let mut line = Vec::new();
            return Ok(read_line(&mut io::stdin().lock(), &mut line, LONGEST_LINE)?.then_some(line));
        };
        match editor.readline(prompt) {
            Ok(line) => Ok(Some(line.into())),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => {
                self.print("Type quit or Ctrl-D to leave.").map(|()| Some(Vec::new()))
            }
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                self.print("That was not UTF-8.").map(|()| Some(Vec::new()))
            }
            Err(error) => Err(error.into()),
        }
    }
}
