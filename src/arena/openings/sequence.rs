//! The openings that the words of `--openings` ask for.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::Opening;
use super::book::{self, Book};
use super::random::{Generator, OpeningValue};
use crate::arena::console::warn;
use crate::arena::judge::MoveJudge;
use crate::arena::words::{self, Word};
use crate::files;
use crate::rules::{Game, PartialRules, Rules, RulesChoice};

const DEFAULT_PLIES: usize = 4;

pub struct Openings {
    choice: RulesChoice,
    /// Differs between any two sequences of openings that one seed can give.
    pub description: String,
    made: Vec<Opening>,
    /// Makes more as rounds ask for them.
    generator: Option<Generator>,
}

#[derive(Default)]
struct OpeningWords {
    file: Option<PathBuf>,
    plies: Option<usize>,
    shuffled: Option<bool>,
    /// The openings to pass over at first.
    skipped: usize,
    value: OpeningValue,
    main_lines_only: bool,
}

impl OpeningWords {
    fn set(&mut self, word: Word) -> Result<()> {
        match word.key {
            "file" => self.file = Some(word.value.into()),
            "plies" => self.plies = Some(word.count::<u8>(0)?.into()),
            "order" => {
                self.shuffled = Some(word.choice(&[("random", true), ("sequential", false)])?)
            }
            "start" => self.skipped = word.count::<usize>(1)? - 1,
            "value" => self.value = word.variant()?,
            "variations" => self.main_lines_only = word.choice(&[("yes", false), ("no", true)])?,
            // Other managers need to be told what the reader finds out by itself.
            "format" => {}
            "policy" => word.choice(&[("round", ())])?,
            _ => bail!("unknown key; choose file, order, plies, start, value or variations"),
        }
        Ok(())
    }
}

impl Openings {
    /// The first word may be `sharp`, `random`, `startpos` or a file's name.
    pub fn from_words(
        words: &[String],
        choice: RulesChoice,
        seed: u64,
        judge_for: &dyn Fn(Rules) -> MoveJudge,
    ) -> Result<Self> {
        let source = words.first().map(String::as_str).filter(|first| !first.contains('='));
        let mut asked = OpeningWords::default();
        words::for_each(&words[usize::from(source.is_some())..], |word| asked.set(word))?;
        let OpeningWords { mut file, plies, shuffled, skipped, value, main_lines_only } = asked;
        ensure!(
            source.is_none() || file.is_none(),
            "give only one of sharp, random, startpos and a file"
        );
        let (rules, random) = (choice.rules(), fastrand::Rng::with_seed(seed));
        let sharp = book::sharp_set(rules);
        let name = match source {
            Some(name @ ("sharp" | "random" | "startpos")) => name,
            Some(path) => {
                file = Some(path.into());
                "file"
            }
            None if file.is_some() => "file",
            None if words.is_empty() && sharp.is_some() => "sharp",
            None => "random",
        };
        let book =
            Book { choice, plies: plies.unwrap_or(usize::MAX), has_variations: !main_lines_only };
        let mut made = match (name, &file) {
            (_, Some(path)) => {
                let read = files::open(path).map_err(Into::into).and_then(|file| book.read(file));
                read.with_context(|| path.display().to_string())?
            }
            ("sharp", _) => {
                let missing = || format!("{rules} has no sharp set; give random value=sharp");
                book.read(sharp.with_context(missing)?.as_bytes())?
            }
            ("startpos", _) => vec![opening(Game::new(rules), choice)],
            _ => {
                let is_ordered = shuffled.is_some() || skipped > 0;
                ensure!(!is_ordered, "order= and start= are for sharp and files only");
                let plies = plies.unwrap_or(DEFAULT_PLIES);
                let mut generator = Generator::new(rules, plies, value, judge_for(rules), random);
                let description = format!("random plies={plies} value={value}");
                let first =
                    generator.next()?.context(format!("found no opening for {description}"))?;
                let (made, generator) = (vec![opening(first, choice)], Some(generator));
                return Ok(Self { choice, description, made, generator });
            }
        };
        ensure!(value == OpeningValue::Any, "value= is for random openings only");
        ensure!(skipped < made.len(), "start= lies past the last of the {} openings", made.len());
        if let Some(note) = made.iter().find_map(|it| files::overruled(choice, it.game.rules())) {
            warn(note);
        }
        if shuffled.unwrap_or(name == "sharp") {
            book::shuffle(&mut made, random);
        }
        made.rotate_left(skipped);
        let description =
            format!("{name} count={} checksum={:08x}", made.len(), book::checksum(&made));
        Ok(Self { choice, description, made, generator: None })
    }

    /// The rules of all openings, of which a match can have only one kind.
    pub fn rules(&self) -> Result<Rules> {
        let first = self.made[0].game.rules();
        let mut others = self.made.iter().map(|opening| opening.game.rules());
        let Some(other) = others.find(|&rules| rules != first) else { return Ok(first) };
        bail!(
            "the openings are for {first} and for {other}; choose with --rules and --override-rules"
        )
    }

    /// The first `count` openings, or all if there are fewer.
    pub fn first(&mut self, count: usize) -> Result<&[Opening]> {
        while let Some(generator) = self.generator.as_mut().filter(|_| self.made.len() < count) {
            match generator.next()? {
                Some(game) => self.made.push(opening(game, self.choice)),
                None => self.generator = None,
            }
        }
        Ok(&self.made[..count.min(self.made.len())])
    }

    /// The opening of `round`, counted from 1. When all are used up, they come again.
    pub fn get(&mut self, round: u32) -> Result<Game> {
        let made = self.first(round as usize)?;
        Ok(made[(round as usize - 1) % made.len()].game.clone())
    }
}

fn opening(game: Game, choice: RulesChoice) -> Opening {
    Opening { game, known: choice.known(PartialRules::default()) }
}
