//! The openings that the words of `--openings` ask for.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::book;
use super::opening::Opening;
use super::random::{Generator, OpeningValue};
use crate::arena::console::warn;
use crate::arena::judge::MoveJudge;
use crate::arena::words::{self, Word};
use crate::rules::{Game, Rules};

const DEFAULT_PLIES: usize = 4;

pub struct Openings {
    rules: Rules,
    description: String,
    known: Vec<Opening>,
    /// Makes more as rounds ask for them.
    generator: Option<Generator>,
    has_repeated: bool,
}

#[derive(Default)]
struct OpeningWords {
    file: Option<PathBuf>,
    plies: Option<usize>,
    shuffled: Option<bool>,
    /// The openings to pass over at first.
    skipped: usize,
    value: OpeningValue,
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
            // Other managers need to be told what the reader finds out by itself.
            "format" => {}
            "policy" => word.choice(&[("round", ())])?,
            _ => bail!("unknown key; choose file, order, plies, start or value"),
        }
        Ok(())
    }
}

impl Openings {
    /// The first word may be `sharp`, `random`, `startpos` or a file's name.
    pub fn from_words(
        words: &[String],
        rules: Rules,
        seed: u64,
        judge: &MoveJudge,
    ) -> Result<Self> {
        let source = words.first().map(String::as_str).filter(|first| !first.contains('='));
        let mut asked = OpeningWords::default();
        words::for_each(&words[usize::from(source.is_some())..], |word| asked.set(word))?;
        let OpeningWords { file, plies, shuffled, skipped, value } = asked;
        let (random, sharp) = (fastrand::Rng::with_seed(seed), book::sharp_set(rules));
        let read = |path| book::file(path, rules, plies).map(|known| ("file", known));
        let (name, mut known) = match (source, &file) {
            (None, Some(path)) => read(path)?,
            (Some(_), Some(_)) => bail!("give only one of sharp, random, startpos and a file"),
            (None | Some("sharp"), _)
                if source.is_some() || words.is_empty() && sharp.is_some() =>
            {
                let missing = || format!("{} has no sharp set; give random value=sharp", rules);
                ("sharp", book::read(sharp.with_context(missing)?.as_bytes(), rules, plies)?)
            }
            (None | Some("random"), _) => {
                ensure!(
                    shuffled.is_none() && skipped == 0,
                    "order= and start= are for sharp and files only"
                );
                let plies = plies.unwrap_or(DEFAULT_PLIES);
                return Self::generated(Generator::new(rules, plies, value, judge, random), rules);
            }
            (Some("startpos"), _) => ("startpos", vec![Opening::from(&Game::new(rules))]),
            (Some(path), _) => read(path.as_ref())?,
        };
        ensure!(value == OpeningValue::Any, "value= is for random openings only");
        ensure!(skipped < known.len(), "start= lies past the last of the {} openings", known.len());
        if shuffled.unwrap_or(name == "sharp") {
            book::shuffle(&mut known, random);
        }
        known.rotate_left(skipped);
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
    pub fn description(&self) -> &str {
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
    pub fn get(&mut self, round: u32) -> Result<Game> {
        let index = round as usize - 1;
        let count = self.first(index + 1)?.len();
        if index >= count && !std::mem::replace(&mut self.has_repeated, true) {
            warn(format_args!(
                "the openings repeat after round {count}; engines that repeat their games too \
                 make the errors look smaller than they are"
            ));
        }
        Ok(self.known[index % count].game(self.rules)?)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn openings(words: &str, rules: Rules, seed: u64) -> Result<Openings> {
        let judge = MoveJudge::new(None, rules);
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
    fn the_empty_board_a_later_start_and_twelve_mens_morris_have_openings() {
        for rules in [Rules::HOUSE, Rules::TWELVE] {
            assert_eq!(openings("startpos", rules, 1).unwrap().get(1).unwrap(), Game::new(rules));
        }
        let [mut all, mut later] = ["sharp start=1", "sharp start=3"]
            .map(|words| openings(words, Rules::HOUSE, 1).unwrap());
        assert_eq!(all.get(3).unwrap(), later.get(1).unwrap());
        assert_eq!(distinct(&mut openings("", Rules::TWELVE, 1).unwrap(), 300), 300);
    }

    #[test]
    fn contradictory_words_are_refused() {
        for words in [
            "sharp value=draw",
            "random order=random",
            "random file=x",
            "plies=-1",
            "sharp start=1001",
            "random start=2",
        ] {
            assert!(openings(words, Rules::HOUSE, 1).is_err(), "{words}");
        }
        let fault = openings("random plies=16 value=draw", Rules::HOUSE, 1).err().unwrap();
        assert!(fault.to_string().contains("muehle solve --rules house"));
    }
}
