//! `muehle man`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Command, CommandFactory};
use clap_mangen::Man;

use crate::files::Output;

#[derive(clap::Args)]
#[command(after_help = "Example: muehle man ~/.local/share/man/man1")]
pub struct Args {
    /// The folder for muehle.1 and a page for each command
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let refusal = || format!("cannot write to {}", self.folder.display());
        std::fs::create_dir_all(&self.folder).with_context(refusal)?;
        let mut command = super::Cli::command().disable_help_subcommand(true);
        command.build();
        write_pages(&command, &self.folder)
    }
}

fn write_pages(command: &Command, folder: &Path) -> Result<()> {
    let page = Man::new(command.clone());
    let path = folder.join(page.get_filename());
    Output::to(&path)
        .ours_if(&|head| head.contains(".TH muehle"))
        .write(|file| page.render(file))?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}
