//! How long an engine may think, and the clock that a game keeps for it.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nom::Parser;
use nom::character::complete::{char, u32};
use nom::combinator::{all_consuming, opt, verify};
use nom::number::complete::double;
use nom::sequence::{preceded, terminated};

use super::words::{self, Word};
use crate::board::BySide;

/// More than any game needs, and little enough that no sum of times overflows.
const LONGEST_SECONDS: f64 = 1e6;

/// The limits of each search. They combine, and the first reached ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveLimits {
    pub control: Option<TimeControl>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

/// `base` for the game, or for every `period` moves, and `increment` after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    period: Option<u32>,
    base: Duration,
    increment: Duration,
}

/// Each side's clock, if it plays with one.
pub type Clocks = BySide<Option<GameClock>>;

/// One side's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameClock {
    control: TimeControl,
    pub left: Duration,
    /// How far it has run past zero. One time margin has to cover all of that.
    pub debt: Duration,
    pub moves_to_go: Option<u32>,
}

impl MoveLimits {
    /// Takes the limit that `word` sets, and returns whether it names one.
    pub fn set(&mut self, word: Word) -> Result<bool> {
        match word.key {
            "tc" if matches!(word.value, "inf" | "infinite") => self.control = None,
            "tc" => self.control = Some(TimeControl::parse(word.value)?),
            "st" => self.move_time = Some(duration(word.number()?, 1)?),
            "movetime" => self.move_time = Some(duration(word.number()? / 1000.0, 1)?),
            "nodes" => self.nodes = Some(word.count(1)?),
            "depth" | "plies" => self.depth = Some(word.count(1)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The clock before the first move, for which the increment already counts.
    pub fn clock(&self) -> Option<GameClock> {
        let control = self.control?;
        let left = control.base + control.increment;
        Some(GameClock { control, left, debt: Duration::ZERO, moves_to_go: control.period })
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// The words that [`MoveLimits::set`] reads.
impl fmt::Display for MoveLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.control.map(|control| format!("tc={control}")),
            self.move_time.map(|time| format!("movetime={}", time.as_millis())),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        f.pad(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

impl TimeControl {
    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`. Seconds may end in `s`.
    fn parse(text: &str) -> Result<Self> {
        let seconds = || terminated(double::<_, ()>, opt(char('s')));
        let grammar = (
            opt(terminated(verify(u32, |&moves| moves > 0), char('/'))),
            opt(terminated(u32, char(':'))),
            seconds(),
            opt(preceded(char('+'), seconds())),
        );
        let (_, (period, minutes, seconds, increment)) = all_consuming(grammar)
            .parse(text)
            .ok()
            .context("expected seconds and an increment, like 10+0.1, 1:30 or 40/60")?;
        let increment = duration(increment.unwrap_or(0.0), 0)?;
        let seconds = 60.0 * f64::from(minutes.unwrap_or(0)) + seconds;
        let base = duration(seconds, increment.is_zero().into())?;
        Ok(Self { period, base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        self.period.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
        write!(f, "{}+{}", seconds(self.base), seconds(self.increment))
    }
}

impl GameClock {
    pub fn increment(&self) -> Duration {
        self.control.increment
    }

    pub fn spend(&mut self, time: Duration) {
        self.debt += time.saturating_sub(self.left);
        self.left = self.left.saturating_sub(time);
    }

    pub fn complete_move(&mut self) {
        self.left += self.control.increment;
        self.moves_to_go = self.moves_to_go.map(|moves| moves - 1);
        if self.moves_to_go == Some(0) {
            self.left += self.control.base;
            self.moves_to_go = self.control.period;
        }
        let debt = std::mem::take(&mut self.debt);
        self.spend(debt);
    }
}

/// The limits that words like `movetime=10,30,100` list.
pub fn limit_series(words: &[impl AsRef<str>]) -> Result<Vec<MoveLimits>> {
    let mut series = Vec::new();
    words::for_each(words, |word| {
        for value in word.value.split(',') {
            let mut limits = MoveLimits::default();
            let is_limit = limits.set(Word { value, ..word })?;
            ensure!(is_limit, "unknown key; choose movetime, st, nodes or depth");
            series.push(limits);
        }
        Ok(())
    })?;
    Ok(series)
}

/// To the millisecond, as the protocols count, and at least `least` of those.
pub fn duration(seconds: f64, least: u64) -> Result<Duration> {
    let rounded = (seconds * 1000.0).round() as u64;
    let fits = (0.0..=LONGEST_SECONDS).contains(&seconds) && rounded >= least;
    ensure!(fits, "a time must lie between {least} ms and {LONGEST_SECONDS} seconds");
    Ok(Duration::from_millis(rounded))
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
