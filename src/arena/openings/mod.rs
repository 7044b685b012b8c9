//! The opening of each round. It depends on the seed, never on the number of rounds or the shard.

mod book;
mod random;

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use random::{Generator, Wanted};

use super::judge::Judge;
use super::words::{self, Word};
use crate::notation::Notation;
use crate::rules::{Game, Move, Position, Rules};

const DEFAULT_PLIES: usize = 4;

/// The moves that a game begins with, all legal and leaving it live.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    start: Position,
    moves: Vec<Move>,
}

pub struct Openings {
    rules: Rules,
    description: String,
    known: Vec<Opening>,
    /// Makes more as rounds ask for them.
    generator: Option<Generator>,
    has_repeated: bool,
}

/// What the words of `--openings` ask for.
#[derive(Default)]
struct Request {
    source: Source,
    plies: Option<usize>,
    shuffled: Option<bool>,
    wanted: Wanted,
}

#[derive(Default)]
enum Source {
    #[default]
    Sharp,
    Random,
    File(PathBuf),
}

impl Request {
    /// The first word may be `sharp`, `random` or a file's name.
    fn from_words(words: &[String]) -> Result<Self> {
        let mut request = Self::default();
        let (source, settings) = match words.split_first() {
            Some((first, rest)) if !first.contains('=') => (Some(first.as_str()), rest),
            _ => (None, words),
        };
        words::for_each(settings, |word| request.set(word))?;
        let has_file = matches!(request.source, Source::File(_));
        ensure!(source.is_none() || !has_file, "give only one of sharp, random and a file");
        match source {
            None if !has_file && !settings.is_empty() => request.source = Source::Random,
            None | Some("sharp") => {}
            Some("random") => request.source = Source::Random,
            Some(file) => request.source = Source::File(file.into()),
        }
        let is_random = matches!(request.source, Source::Random);
        ensure!(is_random || request.wanted == Wanted::Any, "value= is for random openings only");
        ensure!(!is_random || request.shuffled.is_none(), "order= is for sharp and files only");
        Ok(request)
    }

    fn set(&mut self, word: Word) -> Result<()> {
        match word.key {
            "file" => self.source = Source::File(word.value.into()),
            "plies" => self.plies = Some(word.count::<u8>(0)?.into()),
            "order" => {
                self.shuffled = Some(word.choice(&[("random", true), ("sequential", false)])?)
            }
            "value" => self.wanted = word.choice(&Wanted::NAMED)?,
            // Other managers need to be told what the reader finds out by itself.
            "format" => {}
            _ => bail!("unknown key; choose file, order, plies or value"),
        }
        Ok(())
    }
}

impl Openings {
    pub fn from_words(words: &[String], rules: Rules, seed: u64, judge: &Judge) -> Result<Self> {
        let Request { source, plies, shuffled, wanted } = Request::from_words(words)?;
        let random = fastrand::Rng::with_seed(seed);
        let (name, mut known, shuffled) = match source {
            Source::Sharp => ("sharp", book::sharp(rules, plies)?, shuffled.unwrap_or(true)),
            Source::File(path) => {
                ("file", book::file(&path, rules, plies)?, shuffled == Some(true))
            }
            Source::Random => {
                let plies = plies.unwrap_or(DEFAULT_PLIES);
                return Self::generated(Generator::new(rules, plies, wanted, judge, random), rules);
            }
        };
        if shuffled {
            book::shuffle(&mut known, random);
        }
        let description =
            format!("{name} count={} checksum={:08x}", known.len(), book::checksum(&known));
        Ok(Self { rules, description, known, generator: None, has_repeated: false })
    }

    fn generated(mut generator: Generator, rules: Rules) -> Result<Self> {
        let description = generator.to_string();
        let Some(first) = generator.next()? else { bail!("found no opening for {description}") };
        let (known, generator) = (vec![first], Some(generator));
        Ok(Self { rules, description, known, generator, has_repeated: false })
    }

    /// Differs between any two sequences of openings that one seed can give.
    pub(super) fn description(&self) -> &str {
        &self.description
    }

    /// The first `count` openings, or all if there are fewer.
    pub fn first(&mut self, count: usize) -> Result<&[Opening]> {
        while let Some(generator) = self.generator.as_mut().filter(|_| self.known.len() < count) {
            match generator.next()? {
                Some(opening) => self.known.push(opening),
                None => self.generator = None,
            }
        }
        Ok(&self.known[..count.min(self.known.len())])
    }

    /// The opening of `round`, counted from 1. When all are used up, they come again.
    pub(super) fn get(&mut self, round: u32) -> Result<Game> {
        let index = round as usize - 1;
        let count = self.first(index + 1)?.len();
        if index >= count && !std::mem::replace(&mut self.has_repeated, true) {
            super::warn(format_args!(
                "the openings repeat after round {count}; engines that repeat their games too \
                 make the errors look smaller than they are"
            ));
        }
        let opening = &self.known[index % count];
        let mut game = Game::from_position(self.rules, opening.start);
        opening.moves.iter().try_for_each(|&mv| game.play(mv))?;
        Ok(game)
    }
}

impl From<&Game> for Opening {
    fn from(game: &Game) -> Self {
        Self { start: game.start(), moves: game.moves().to_vec() }
    }
}

/// A line of an openings file, which cutegames reads too.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.start {
            Position::START => f.write_str("startpos")?,
            set_up => set_up.fmt(f)?,
        }
        if !self.moves.is_empty() {
            f.write_str(" moves")?;
        }
        self.moves.iter().try_for_each(|mv| write!(f, " {}", mv.display(Notation::Wmd)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn openings(words: &str, rules: Rules, seed: u64) -> Result<Openings> {
        let judge = Judge::open(Some("none".as_ref()), rules)?;
        Openings::from_words(&shlex::split(words).unwrap(), rules, seed, &judge)
    }

    fn distinct(openings: &mut Openings, rounds: u32) -> usize {
        let ends = (1..=rounds).map(|round| openings.get(round).unwrap().position().canonical());
        ends.collect::<HashSet<_>>().len()
    }

    #[test]
    fn generated_openings_differ_up_to_symmetry_until_all_are_used() {
        let distinct_of = |words| distinct(&mut openings(words, Rules::HOUSE, 1).unwrap(), 300);
        assert_eq!(["plies=0", "plies=1", "plies=2", "random"].map(distinct_of), [1, 4, 46, 300]);
    }

    #[test]
    fn a_round_has_its_opening_whatever_was_asked_before() {
        for words in ["random plies=9", "sharp"] {
            let [mut one, mut same, mut other] =
                [1, 1, 2].map(|seed| openings(words, Rules::HOUSE, seed).unwrap());
            same.get(40).unwrap();
            assert_eq!(one.get(7).unwrap(), same.get(7).unwrap());
            assert_ne!(one.get(7).unwrap(), other.get(7).unwrap());
        }
    }

    #[test]
    fn the_sharp_openings_are_legal_and_distinct() {
        for rules in [Rules::HOUSE, Rules::STANDARD] {
            let mut sharp = openings("", rules, 1).unwrap();
            assert_eq!(distinct(&mut sharp, 1000), 1000);
        }
    }

    #[test]
    fn contradictory_words_are_refused() {
        for words in ["sharp value=draw", "random order=random", "random file=x", "plies=-1"] {
            assert!(openings(words, Rules::HOUSE, 1).is_err(), "{words}");
        }
        let fault = openings("random plies=16 value=draw", Rules::HOUSE, 1).err().unwrap();
        assert!(fault.to_string().contains("muehle solve --rules house"));
    }
}
