//! An engine as the command line describes it, and what all engines of a run have in common.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::folder;
use super::program::{Program, split_arguments};
use super::proto::Proto;
use super::transcript::DialogueLog;
use crate::arena::entrant::Entrant;
use crate::arena::limits::{MoveLimits, duration};
use crate::arena::stop::Stop;
use crate::arena::words::{self, Word};
use crate::rules::Rules;

const KEYS: &str = "cmd, name, args, arg, dir, proto, option.NAME, tc, st, movetime, nodes, \
                    depth, timemargin, timeout or restart";

#[derive(Clone)]
pub struct Conditions {
    pub rules: Rules,
    pub seed: u64,
    pub stop: Stop,
    /// An engine that is out of time and stays silent for this much longer has hung.
    pub patience: Duration,
    pub log: Option<Arc<DialogueLog>>,
}

/// How to start an engine and what to ask of it.
#[derive(Clone, Debug, Default)]
pub struct EngineSpec {
    pub name: String,
    /// Whether the user gave the name.
    pub is_named: bool,
    pub is_from_folder: bool,
    pub program: Program,
    pub proto: Proto,
    /// Names and values in the order given; a button's value is empty.
    pub options: Vec<(String, String)>,
    pub limits: MoveLimits,
    /// How far it may overrun its time; the dialect has a default.
    pub time_margin: Option<Duration>,
    /// How long it may take over an answer that no time limit covers.
    pub timeout: Option<Duration>,
    /// Whether every game gets a new process.
    pub restart: bool,
}

impl Conditions {
    pub fn new(rules: Rules, seed: u64, stop: Stop) -> Self {
        Self { rules, seed, stop, patience: Duration::from_millis(500), log: None }
    }
}

impl EngineSpec {
    /// The engines of all `--engine` flags and then those in `folders`. Their own words override
    /// those of `--each`.
    pub fn all(engines: &[Vec<String>], folders: &[PathBuf], each: &[String]) -> Result<Vec<Self>> {
        let mut common = Self::default();
        words::for_each(each, |word| common.set(word)).context("--each")?;
        let specs = engines.iter().zip(1..).map(|(words, number): (_, u32)| {
            common.clone().with(words).with_context(|| format!("engine {number}"))
        });
        let mut specs = specs.collect::<Result<Vec<_>>>()?;
        for path in folders {
            let bots = folder::bots(path).with_context(|| format!("--engines {}", path.display()));
            for (name, mut program) in bots? {
                program.arguments.extend_from_slice(&common.program.arguments);
                specs.push(Self {
                    name,
                    program,
                    is_named: true,
                    is_from_folder: true,
                    ..common.clone()
                });
            }
        }
        Self::name_all(&mut specs, &[]).map(|()| specs)
    }

    /// An engine that the user has not named keeps the name that it had `earlier`. Else it is named
    /// after its program, with a number where that name is taken.
    pub fn name_all(specs: &mut [Self], earlier: &[&Entrant]) -> Result<()> {
        let mut taken = HashSet::new();
        let (named, mut nameless): (Vec<_>, Vec<_>) = specs.iter_mut().partition(|it| it.is_named);
        for spec in named {
            ensure!(taken.insert(spec.name.clone()), "two engines are named {}", spec.name);
        }
        nameless.retain_mut(|spec| {
            let setup = spec.setup();
            let known =
                earlier.iter().find(|one| one.setup == setup && taken.insert(one.name.clone()));
            known.map(|known| spec.name.clone_from(&known.name)).is_none()
        });
        for spec in nameless {
            let stem = spec.program.name();
            let mut names =
                [stem.clone()].into_iter().chain((2_u32..).map(|n| format!("{stem}-{n}")));
            spec.name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
        }
        Ok(())
    }

    fn with(mut self, words: &[String]) -> Result<Self> {
        if let Some(bare) = words.iter().find(|word| !word.contains('=')) {
            bail!(
                "expected KEY=VALUE, found {bare:?}; a program is cmd=PROGRAM, its argument arg=A"
            );
        }
        words::for_each(words, |word| self.set(word))?;
        self.is_named = !self.name.is_empty();
        ensure!(!self.program.command.is_empty(), "cmd=PROGRAM is missing");
        Ok(self)
    }

    fn set(&mut self, word: Word) -> Result<()> {
        let Word { key, value } = word;
        match key {
            "cmd" => self.program.command = value.to_owned(),
            "name" => self.name = value.trim().to_owned(),
            "args" => self.program.arguments = split_arguments(value, cfg!(windows))?,
            "arg" => self.program.arguments.push(value.to_owned()),
            "dir" => self.program.folder = Some(value.into()),
            "proto" | "dialect" => self.proto = word.variant()?,
            "timemargin" => self.time_margin = Some(duration(word.number()? / 1000.0, 0)?),
            "timeout" => self.timeout = Some(duration(word.number()?, 1)?),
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

    /// All that bears on its play, as words in a fixed order.
    pub fn setup(&self) -> String {
        let Program { command, arguments, folder, .. } = &self.program;
        let mut words = vec![format!("cmd={command}")];
        words.extend(arguments.iter().map(|argument| format!("arg={argument}")));
        words.extend(folder.iter().map(|folder| format!("dir={}", folder.display())));
        words.push(format!("proto={}", self.proto));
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
