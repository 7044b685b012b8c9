//! What a run of a match was to play, as the tags of each of its games state it.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::entrant::Entrant;
use super::schedule::{MOST_ROUNDS, Shard};
use super::stats::Sprt;
use crate::record::{Record, Tags};
use crate::rules::Rules;

/// Each takes two tags, and a game with more than a thousand cannot be read again.
const MOST_ENGINES: usize = 400;
const FORMAT: &str = "MatchFormat";
const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub terms: Terms,
    /// Without their builds, which stand in their own games.
    pub field: Vec<Entrant>,
    pub goal: Goal,
}

/// What stays the same in all runs of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    pub rules: Rules,
    pub seed: u64,
    pub tournament: Tournament,
    pub openings: String,
}

/// How much of a match one run is to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    pub rounds: u32,
    pub shard: Shard,
    pub sprt: Option<Sprt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Tournament {
    /// Every engine plays every other.
    #[strum(to_string = "roundrobin", serialize = "round-robin")]
    RoundRobin,
    /// The first engine plays every other.
    #[strum(to_string = "gauntlet")]
    Gauntlet,
}

impl Terms {
    fn facts(&self) -> [(&'static str, String); 4] {
        [
            ("Rules", self.rules.to_string()),
            ("Tournament", self.tournament.to_string()),
            ("Seed", self.seed.to_string()),
            ("Openings", self.openings.clone()),
        ]
    }

    /// Names the first thing in which `found` differs.
    pub fn require(&self, found: &Self) -> Result<()> {
        let mut both = self.facts().into_iter().zip(found.facts());
        let Some(((name, ours), (_, theirs))) = both.find(|it| it.0 != it.1) else { return Ok(()) };
        bail!("it is of another match: its {name} is {theirs:?}, not {ours:?}")
    }
}

impl Plan {
    pub fn check(&self) -> Result<()> {
        let engines = self.field.len();
        ensure!(engines >= 2, "a match needs two engines or more, each with its own --engine");
        ensure!(engines <= MOST_ENGINES, "a match has at most {MOST_ENGINES} engines");
        ensure!(self.goal.sprt.is_none() || engines == 2, "--sprt compares exactly two engines");
        Ok(())
    }

    pub fn entrant(&self, name: &str) -> Option<&Entrant> {
        self.field.iter().find(|entrant| entrant.name == name)
    }

    pub fn write(&self, tags: &mut Tags) {
        tags.set(FORMAT, FORMAT_VERSION);
        // The record writes the rules.
        self.terms.facts().iter().skip(1).for_each(|(name, value)| tags.set(name, value));
        for (entrant, [name_tag, setup_tag]) in self.field.iter().zip(entrant_tags()) {
            tags.set(&name_tag, &entrant.name);
            tags.set(&setup_tag, &entrant.setup);
        }
        let Goal { rounds, shard, sprt } = self.goal;
        tags.set("Rounds", rounds);
        if shard != Shard::WHOLE {
            tags.set("Shard", shard);
        }
        sprt.iter().for_each(|sprt| tags.set("SPRT", sprt));
    }

    pub fn read(Record { tags, rules, .. }: &Record) -> Result<Self> {
        let version: u32 = tag(tags, FORMAT)?;
        ensure!(version <= FORMAT_VERSION, "{FORMAT} {version} needs a later version of muehle");
        let field = entrant_tags().map_while(|[name, setup]| {
            let (name, setup) = (tags.get(&name)?.into(), tags.get(&setup)?.into());
            Some(Entrant { name, setup, build: None })
        });
        let rounds = tag(tags, "Rounds")?;
        ensure!(rounds <= MOST_ROUNDS, "the tag Rounds is above {MOST_ROUNDS}");
        let shard = tags.get("Shard").map_or(Ok(Shard::WHOLE), |_| tag(tags, "Shard"))?;
        let sprt = tags.get("SPRT").map(|text| Sprt::from_words(&Vec::from_iter(text.split(' '))));
        let goal = Goal { rounds, shard, sprt: sprt.transpose().context("SPRT")? };
        let (seed, tournament) = (tag(tags, "Seed")?, tag(tags, "Tournament")?);
        let terms = Terms { rules: *rules, seed, tournament, openings: tag(tags, "Openings")? };
        let plan = Self { terms, field: field.collect(), goal };
        plan.check().map(|()| plan)
    }
}

/// Whether a match has written these tags.
pub fn is_match_game(tags: &Tags) -> bool {
    tags.get(FORMAT).is_some()
}

fn entrant_tags() -> impl Iterator<Item = [String; 2]> {
    (1_u32..).map(|number| [format!("Engine{number}"), format!("Engine{number}Setup")])
}

/// The value of a tag that every game of a match has.
pub fn tag<T: FromStr>(tags: &Tags, name: &str) -> Result<T> {
    let text = tags.get(name).with_context(|| format!("the tag {name} is missing"))?;
    text.parse().ok().with_context(|| format!("the tag {name} cannot be {text:?}"))
}
