//! What a match is, as the tags of each of its games state it.

use std::collections::HashSet;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::driver::EngineSpec;
use super::schedule::{MOST_ROUNDS, Schedule, Shard, Tournament};
use super::stats::Sprt;
use crate::record::{Record, Tags};
use crate::rules::Rules;

/// Each takes two tags, and a game with more than a thousand cannot be read again.
const MOST_ENGINES: usize = 400;
const FORMAT: &str = "MatchFormat";
const FORMAT_VERSION: u32 = 1;
const TOURNAMENT: &str = "Tournament";
const SEED: &str = "Seed";
const OPENINGS: &str = "Openings";
const ROUNDS: &str = "Rounds";
const SHARD: &str = "Shard";
const SPRT: &str = "SPRT";

/// All that decides which games are played and how. Games belong together if their plans agree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchPlan {
    pub rules: Rules,
    pub seed: u64,
    pub tournament: Tournament,
    pub openings: String,
    pub entrants: Vec<Entrant>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Entrant {
    pub name: String,
    pub setup: String,
}

/// How much of a match one run is to play. It may change from run to run.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub rounds: u32,
    pub shard: Shard,
    pub sprt: Option<Sprt>,
}

impl From<&EngineSpec> for Entrant {
    fn from(spec: &EngineSpec) -> Self {
        Self { name: spec.name.clone(), setup: spec.setup() }
    }
}

impl MatchPlan {
    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.tournament, self.entrants.len())
    }

    pub fn names(&self) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.name.clone()).collect()
    }

    pub fn write(&self, tags: &mut Tags) {
        tags.set(FORMAT, FORMAT_VERSION);
        tags.set(TOURNAMENT, self.tournament);
        tags.set(SEED, self.seed);
        tags.set(OPENINGS, &self.openings);
        for (entrant, [name_tag, setup_tag]) in self.entrants.iter().zip(entrant_tags()) {
            tags.set(&name_tag, &entrant.name);
            tags.set(&setup_tag, &entrant.setup);
        }
    }

    pub fn read(record: &Record) -> Result<Self> {
        let tags = &record.tags;
        let version: u32 = tag(tags, FORMAT)?;
        ensure!(version == FORMAT_VERSION, "{FORMAT} {version} needs another version of muehle");
        let entrants = entrant_tags().map_while(|[name, setup]| {
            Some(Entrant { name: tags.get(&name)?.into(), setup: tags.get(&setup)?.into() })
        });
        let entrants: Vec<_> = entrants.collect();
        check_entrants(&entrants)?;
        Ok(Self {
            rules: record.rules,
            seed: tag(tags, SEED)?,
            tournament: tag(tags, TOURNAMENT)?,
            openings: tag(tags, OPENINGS)?,
            entrants,
        })
    }

    /// The first thing in which `found` differs from this plan.
    pub fn difference(&self, found: &Self) -> Option<String> {
        let [ours, theirs] = (self != found).then(|| [self, found].map(Self::facts))?;
        let differing = ours.iter().zip(theirs.iter()).find(|(ours, theirs)| ours != theirs);
        Some(match differing {
            Some(((name, ours), (_, theirs))) => format!("its {name} is {theirs:?}, not {ours:?}"),
            None => "its rules differ".to_owned(),
        })
    }

    /// Everything in the plan, by name.
    fn facts(&self) -> Tags {
        let mut facts = Tags::default();
        facts.set("Rules", self.rules.name());
        facts.set("DrawPlies", self.rules.draw_plies());
        facts.set("number of engines", self.entrants.len());
        self.write(&mut facts);
        facts
    }
}

impl Goal {
    /// The test that ends this run. A shard that stopped on its own results would bias the sum,
    /// so it plays its whole part.
    pub fn test(&self) -> Option<Sprt> {
        self.sprt.filter(|_| self.shard == Shard::WHOLE)
    }

    pub fn check(&self, plan: &MatchPlan) -> Result<()> {
        check_entrants(&plan.entrants)?;
        ensure!(
            self.sprt.is_none() || plan.entrants.len() == 2,
            "--sprt compares exactly two engines"
        );
        Ok(())
    }

    pub fn write(&self, tags: &mut Tags) {
        tags.set(ROUNDS, self.rounds);
        if self.shard != Shard::WHOLE {
            tags.set(SHARD, self.shard);
        }
        if let Some(sprt) = self.sprt {
            tags.set(SPRT, sprt);
        }
    }

    pub fn read(tags: &Tags) -> Result<Self> {
        let rounds = tag(tags, ROUNDS)?;
        ensure!(rounds <= MOST_ROUNDS, "the tag {ROUNDS} is above {MOST_ROUNDS}");
        let shard = tags.get(SHARD).map_or(Ok(Shard::WHOLE), |_| tag(tags, SHARD))?;
        let sprt = tags.get(SPRT).map(|text| Sprt::from_words(&Vec::from_iter(text.split(' '))));
        Ok(Self { rounds, shard, sprt: sprt.transpose().context(SPRT)? })
    }
}

/// Whether a match has written these tags.
pub fn is_match_game(tags: &Tags) -> bool {
    tags.get(FORMAT).is_some()
}

fn check_entrants(entrants: &[Entrant]) -> Result<()> {
    ensure!(entrants.len() >= 2, "a match needs two engines or more, each with its own --engine");
    ensure!(entrants.len() <= MOST_ENGINES, "a match has at most {MOST_ENGINES} engines");
    let mut names = HashSet::new();
    let twice = entrants.iter().find(|entrant| !names.insert(&entrant.name));
    twice.map_or(Ok(()), |entrant| bail!("two engines are named {:?}", entrant.name))
}

fn entrant_tags() -> impl Iterator<Item = [String; 2]> {
    (1_u32..).map(|number| [format!("Engine{number}"), format!("Engine{number}Setup")])
}

/// The value of a tag that every game of a match has.
pub fn tag<T: FromStr>(tags: &Tags, name: &str) -> Result<T> {
    let text = tags.get(name).with_context(|| format!("the tag {name} is missing"))?;
    text.parse().ok().with_context(|| format!("the tag {name} cannot be {text:?}"))
}
