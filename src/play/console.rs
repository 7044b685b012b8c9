//! The terminal, or the pipes that stand in for it.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use crossbeam_channel::{Receiver, bounded, never};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::protocol::read_line;

pub struct Console {
    /// `None` where a pipe is at either end.
    editor: Option<DefaultEditor>,
    interrupts: Receiver<()>,
}

impl Console {
    pub fn open() -> Result<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Self { editor: None, interrupts: never() });
        }
        // Ctrl-C must not cost the game, so it only hurries the engine.
        let (sender, interrupts) = bounded(1);
        ctrlc::set_handler(move || sender.try_send(()).unwrap_or_default())?;
        let config = rustyline::Config::builder().auto_add_history(true).build();
        Ok(Self { editor: Some(DefaultEditor::with_config(config)?), interrupts })
    }

    /// A message for each Ctrl-C while the engine thinks.
    pub fn interrupts(&self) -> &Receiver<()> {
        &self.interrupts
    }

    /// Prints `text` and a line end, in colour only where that is welcome.
    pub fn print(&self, text: &str) -> Result<()> {
        Ok(writeln!(anstream::stdout(), "{}", text.trim_end_matches('\n'))?)
    }

    /// The next line; `None` at the end of input.
    pub fn read_line(&mut self, prompt: &str) -> Result<Option<Vec<u8>>> {
        let Some(editor) = &mut self.editor else {
            let mut line = Vec::new();
            return Ok(read_line(&mut io::stdin().lock(), &mut line)?.then_some(line));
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
