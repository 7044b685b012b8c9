//! `muehle serve`.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, bail};

use super::Presets;
use super::flags::{NotationFlag, RulesFlags, TablesFlag};
use crate::Rules;
use crate::web::api::Api;
use crate::web::server::serve;
use crate::web::shelf::Shelf;

/// The same from run to run, so that an open tab finds a restarted server.
const USUAL_PORT: u16 = 6455;
const ANY_FREE_PORT: u16 = 0;
/// Each tab chooses these for itself, so a preset would be ignored or spoil hints and analysis.
const OPTIONS_OF_THE_PAGE: [&str; 7] =
    ["Rules", "DrawPlies", "Repetition", "Skill", "Notation", "MultiPV", "SplitCaptures"];

#[derive(clap::Args)]
#[command(mut_arg("options", |option| option.help(
    "Set an engine option, such as TablePath=DIR or Threads=2; may be repeated"
)))]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one [default: 6455, or a free one if that is in use]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address; do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Where the games are kept [default: muehle/games in your data folder]
    #[arg(long, value_name = "DIR")]
    games: Option<PathBuf>,
    #[command(flatten)]
    tables: TablesFlag,
    #[command(flatten)]
    presets: Presets,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let is_preset = |name: &&str| self.presets.names().any(|n| n.eq_ignore_ascii_case(name));
        if let Some(name) = OPTIONS_OF_THE_PAGE.into_iter().find(is_preset) {
            bail!("{name} is chosen on the page, not with --option");
        }
        let options = self.presets.options()?;
        if options.rules() != Rules::default() {
            bail!("the rules are chosen on the page, not with --option");
        }
        let mut settings = options.settings();
        if let Some(path) = &self.tables.tables {
            settings.table_path = path.folder();
        }
        let usual = || Some(directories::BaseDirs::new()?.data_local_dir().join("muehle/games"));
        let games = self.games.clone().or_else(usual);
        let shelf =
            Shelf(games.context("there is no home folder; name one for the games with --games")?);
        let notation = NotationFlag { notation: None }.given();
        let api = Api::new(settings, RulesFlags::default().choice().usual, notation);
        let listener = self.bind()?;
        let url = format!("http://{}/", listener.local_addr()?);
        writeln!(io::stdout(), "The board is at {url} (Ctrl-C stops it)")?;
        if !self.no_open
            && let Err(error) = open::that_detached(&url)
        {
            eprintln!("No browser could be opened ({error}); open the address yourself.");
        }
        Ok(serve(listener, api, shelf)?)
    }

    fn bind(&self) -> anyhow::Result<TcpListener> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let port = self.port.unwrap_or(USUAL_PORT);
        let bound = match bind(port) {
            Err(_) if self.port.is_none() => bind(ANY_FREE_PORT),
            Err(error) if error.kind() == ErrorKind::AddrInUse => {
                bail!("port {port} is in use; choose another with --port, or 0 for any free one")
            }
            bound => bound,
        };
        bound.with_context(|| format!("cannot listen on port {port}"))
    }
}
