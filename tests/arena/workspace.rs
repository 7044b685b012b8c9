//! A folder to run commands in, and the games that they leave there.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

use crate::support::{MUEHLE, lines_of, muehle, run_with_input};

/// Two engines that play quickly, differently and repeatably.
pub const TWO: &str = "match --engine cmd=MUEHLE name=new nodes=300 \
                       --engine cmd=MUEHLE name=old nodes=20 --each option.Hash=1";

pub struct Workspace(tempfile::TempDir);

#[derive(Debug)]
pub struct Game {
    pub tags: BTreeMap<String, String>,
    pub movetext: String,
}

impl Workspace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// `muehle` with the words of `line`, in which MUEHLE and MOCK stand for those programs
    /// and `~` for a space within a word.
    pub fn command(&self, line: &str) -> Command {
        let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/arena/mock.sh");
        let words = line.split_ascii_whitespace().flat_map(|word| match word {
            "MOCK" => vec!["cmd=sh".into(), format!("arg={mock}"), format!("arg={MUEHLE}")],
            _ => vec![word.replace('~', " ").replace("MUEHLE", MUEHLE)],
        });
        let mut command = muehle(&[]);
        command.args(words).current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("XDG_CACHE_HOME", self.path("cache"));
        command.env_remove("PYTHONUNBUFFERED");
        command
    }

    pub fn run(&self, line: &str) -> Output {
        run_with_input(&mut self.command(line), "")
    }

    pub fn text(&self, line: &str) -> String {
        lines_of(self.run(line)).join("\n")
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// Checks that the command fails with a message that holds `cause`.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {}", output.status);
        assert!(message.contains(cause), "{line}: {message}");
    }

    pub fn games(&self, name: &str) -> Vec<Game> {
        let text = self.read(name);
        let blocks: Vec<_> =
            text.split_terminator("\n\n").filter(|it| !it.starts_with('%')).collect();
        assert!(blocks.len() % 2 == 0, "{text}");
        blocks.chunks(2).map(|game| Game::parse(game[0], game[1])).collect()
    }

    /// The round, White and moves of each game, sorted.
    pub fn play_in(&self, name: &str) -> Vec<(String, String, Vec<String>)> {
        let brief =
            |game: &Game| (game.tags["Round"].clone(), game.tags["White"].clone(), game.moves());
        let mut games: Vec<_> = self.games(name).iter().map(brief).collect();
        games.sort();
        games
    }
}

impl Game {
    fn parse(tags: &str, movetext: &str) -> Self {
        assert!(tags.starts_with("[Event "), "{tags}");
        let tag = |line: &str| {
            let (name, value) = line[1..line.len() - 2].split_once(" \"").unwrap();
            (name.to_owned(), value.to_owned())
        };
        Self { tags: tags.lines().map(tag).collect(), movetext: movetext.to_owned() }
    }

    pub fn moves(&self) -> Vec<String> {
        let outside_comments = self.movetext.split(['{', '}']).step_by(2);
        let words = outside_comments.flat_map(str::split_whitespace);
        words.filter(|word| word.contains(':')).map(|word| word.replace('?', "")).collect()
    }
}
