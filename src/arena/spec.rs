//! An engine as the command line describes it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::driver::Dialect;
use super::limits::{self, Limits, MILLISECOND, SECOND};
use super::words::{self, Word};

const KEYS: &str = "cmd, name, args, arg, dir, proto, option.NAME, tc, st, movetime, nodes, \
                    depth, timemargin, timeout or restart";

/// How to start an engine and what to ask of it.
#[derive(Clone, Debug, Default)]
pub struct EngineSpec {
    pub name: String,
    pub command: String,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    pub dialect: Dialect,
    /// Names and values in the order given; a button's value is empty.
    pub options: Vec<(String, String)>,
    pub limits: Limits,
    /// How far it may overrun its time; the dialect has a default.
    pub time_margin: Option<Duration>,
    /// How long it may take over an answer that no time limit covers.
    pub timeout: Option<Duration>,
    /// Whether every game gets a new process.
    pub restart: bool,
}

impl EngineSpec {
    /// The engines of all `--engine` flags, whose words override those of `--each`.
    pub fn all_from_words(engines: &[Vec<String>], each: &[String]) -> Result<Vec<Self>> {
        let mut common = Self::default();
        words::for_each(each, |word| common.set(word)).context("--each")?;
        let specs = engines.iter().zip(1..).map(|(words, number): (_, u32)| {
            common.clone().with(words).with_context(|| format!("engine {number}"))
        });
        let mut specs = specs.collect::<Result<Vec<_>>>()?;
        name_all(&mut specs)?;
        Ok(specs)
    }

    fn with(mut self, words: &[String]) -> Result<Self> {
        words::for_each(words, |word| self.set(word))?;
        ensure!(!self.command.is_empty(), "cmd=PROGRAM is missing");
        Ok(self)
    }

    fn set(&mut self, word: Word) -> Result<()> {
        let Word { key, value } = word;
        match key {
            "cmd" => self.command = value.to_owned(),
            "name" => self.name = value.trim().to_owned(),
            "args" => self.arguments = shlex::split(value).context("a quote is not closed")?,
            "arg" => self.arguments.push(value.to_owned()),
            "dir" => self.folder = Some(value.into()),
            "proto" | "dialect" => self.dialect = word.choice(&Dialect::NAMED)?,
            "timemargin" => self.time_margin = Some(limits::duration(word.number()?, MILLISECOND)?),
            "timeout" => {
                self.timeout = Some(limits::positive(limits::duration(word.number()?, SECOND)?)?);
            }
            "restart" => self.restart = word.choice(&[("on", true), ("off", false)])?,
            _ => match key.strip_prefix("option.") {
                Some(name) => self.set_option(name.trim(), value)?,
                None => ensure!(self.limits.set(word)?, "unknown key; choose {KEYS}"),
            },
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        ensure!(!name.is_empty(), "the option has no name");
        if ["Rules", "DrawPlies"].iter().any(|rule| rule.eq_ignore_ascii_case(name)) {
            bail!("all engines play by the referee's rules; give --rules or --draw-plies instead");
        }
        self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
        self.options.push((name.to_owned(), value.to_owned()));
        Ok(())
    }

    /// The file to run. A relative path starts at `dir`, and a bare name is looked up in `PATH`.
    pub fn program(&self) -> PathBuf {
        let command = Path::new(&self.command);
        let in_folder = self.folder.as_deref().unwrap_or(Path::new("")).join(command);
        let is_bare = command.components().count() == 1;
        if is_bare && !(self.folder.is_some() && in_folder.is_file()) {
            let path = std::env::var_os("PATH").unwrap_or_default();
            let mut candidates = std::env::split_paths(&path).map(|folder| folder.join(command));
            return candidates.find(|file| file.is_file()).unwrap_or_else(|| command.to_owned());
        }
        std::path::absolute(&in_folder).unwrap_or(in_folder)
    }

    /// Tells one build of the program from another; 0 if the file cannot be read.
    pub fn program_checksum(&self) -> u32 {
        let program = Some(self.program()).filter(|program| program.is_file());
        program.and_then(|file| std::fs::read(file).ok()).map_or(0, |bytes| crc32fast::hash(&bytes))
    }

    /// All that bears on its play, as words in a fixed order.
    pub fn setup(&self) -> String {
        let mut words = vec![format!("cmd={}", self.command)];
        words.extend(self.arguments.iter().map(|argument| format!("arg={argument}")));
        words.extend(self.folder.iter().map(|folder| format!("dir={}", folder.display())));
        words.push(format!("proto={}", self.dialect.name()));
        words.push(self.limits.to_string());
        words.extend(self.time_margin.map(|time| format!("timemargin={}", time.as_millis())));
        words.extend(self.restart.then(|| "restart=on".to_owned()));
        let mut options = self.options.clone();
        options.sort();
        words.extend(options.iter().map(|(name, value)| format!("option.{name}={value}")));
        words.retain(|word| !word.is_empty());
        words.join(" ").trim().to_owned()
    }
}

/// Names each nameless engine after its program, with a number where that name is taken.
fn name_all(specs: &mut [EngineSpec]) -> Result<()> {
    let mut taken = HashSet::new();
    for spec in specs.iter().filter(|spec| !spec.name.is_empty()) {
        ensure!(taken.insert(spec.name.clone()), "two engines are named {}", spec.name);
    }
    for spec in specs.iter_mut().filter(|spec| spec.name.is_empty()) {
        let stem = Path::new(&spec.command).file_stem().and_then(|stem| stem.to_str());
        let stem = stem.unwrap_or("engine").trim();
        spec.name = stem.to_owned();
        for number in 2_u32.. {
            if taken.insert(spec.name.clone()) {
                break;
            }
            spec.name = format!("{stem}-{number}");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn specs(engines: &[&str], each: &str) -> Result<Vec<EngineSpec>> {
        let words = |text: &str| shlex::split(text).unwrap();
        let engines: Vec<_> = engines.iter().map(|text| words(text)).collect();
        EngineSpec::all_from_words(&engines, &words(each))
    }

    #[test]
    fn an_engine_overrides_what_each_has() {
        let engines = ["nodes=5 option.hash=2 'args=mill \"a b\"'", "proto=GBGP"];
        let specs = specs(&engines, "cmd=bin/x nodes=9 option.Hash=1").unwrap();
        assert_eq!(specs[0].setup(), "cmd=bin/x arg=mill arg=a b proto=uci nodes=5 option.hash=2");
        assert_eq!(specs[1].setup(), "cmd=bin/x proto=gbgp nodes=9 option.Hash=1");
    }

    #[test]
    fn names_are_distinct() {
        let named = specs(&["cmd=a/x", "cmd=b/x.exe", "cmd=y name=x-2"], "").unwrap();
        assert_eq!(named.iter().map(|spec| &spec.name).collect::<Vec<_>>(), ["x", "x-3", "x-2"]);
        assert!(specs(&["cmd=a", "cmd=b"], "name=same").is_err());
    }

    #[test]
    fn a_fault_names_its_engine_and_word() {
        let fault = |words| format!("{:#}", specs(&["cmd=a", words], "").unwrap_err());
        assert!(fault("cmd=b node=5").starts_with("engine 2: node=5: unknown key"));
        assert_eq!(fault("name=b"), "engine 2: cmd=PROGRAM is missing");
        assert!(fault("cmd=b option.rules=standard").contains("give --rules"));
    }
}
