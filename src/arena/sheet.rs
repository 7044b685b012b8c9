//! What is written down about one game of a match, and read back for the standings.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::driver::{Offence, Score, Turn};
use super::judge::{Judge, Prospect};
use super::plan::{Plan, tag};
use super::referee::Played;
use super::schedule::{GameId, MOST_ROUNDS, Schedule};
use super::words::{self, Word};
use crate::board::{BySide, Side};
use crate::record::{GameResult, Glyph, Record};

pub const EVENT: &str = "muehle match";
const ROUND: &str = "Round";
const TERMINATION: &str = "Termination";
const OPENING_VALUE: &str = "OpeningValue";
const BLUNDER: Glyph = Glyph(4);
const RESULTS: [GameResult; 3] =
    [GameResult::Won(Side::White), GameResult::Won(Side::Black), GameResult::Drawn];

/// A game, reduced to what the standings need.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub id: GameId,
    /// How it ended for each side.
    pub results: BySide<Prospect>,
    /// What the loser did wrong.
    pub offence: Option<Offence>,
    /// How it would have ended after the opening with perfect play, if known.
    pub opening_value: GameResult,
    pub efforts: BySide<Effort>,
}

/// One engine's moves in a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub moves: u32,
    pub time: Duration,
    pub longest: Duration,
    /// The moves that the tables could judge.
    pub judged: u32,
    /// Those among them that lost value.
    pub errors: u32,
    /// The checksum of the engine's program file.
    pub program: u32,
}

/// Who played a game, and when in the match.
pub struct Heading<'a> {
    pub round: u32,
    pub names: BySide<&'a str>,
    pub programs: BySide<u32>,
}

/// The record of a game, with a comment on each move and the tags that [`Sheet::read`] needs.
pub fn record(played: &Played, heading: &Heading, judge: &Judge) -> Record {
    let mut record = Record::from(&played.game);
    record.tags.set("Event", EVENT);
    record.tags.set("Date", jiff::Timestamp::now().strftime("%Y.%m.%d"));
    record.tags.set(ROUND, heading.round);
    if let Some((offender, forfeit)) = &played.forfeit {
        record.end(GameResult::Won(!*offender), forfeit.offence.name());
        record.tags.set("Forfeit", format!("{offender}: {forfeit}"));
    }
    let first = played.opening_plies();
    let positions = &played.game.earlier_positions()[first..];
    let opening_value = judge.result(positions.first().unwrap_or(&played.game.position()));
    record.tags.set("OpeningPlies", first);
    if opening_value != GameResult::Unfinished {
        record.tags.set(OPENING_VALUE, opening_value.score());
    }
    let mut efforts =
        BySide(heading.programs.0.map(|program| Effort { program, ..Effort::default() }));
    let verdicts = judge.losses_of_value(&played.game, first);
    for (index, ply) in record.line.plies[first..].iter_mut().enumerate() {
        let (turn, lost_value) = (&played.turns[index], verdicts[index]);
        efforts[positions[index].side_to_move()].add(turn, lost_value);
        ply.comments.push(comment(turn));
        ply.glyphs.extend((lost_value == Some(true)).then_some(BLUNDER));
    }
    for side in Side::BOTH {
        record.tags.set(&side.to_string(), heading.names[side]);
        record.tags.set(&effort_tag(side), efforts[side]);
    }
    record
}

/// `+0.35/12 0.101s`, as chess managers write score, depth and time.
fn comment(turn: &Turn) -> String {
    let mut text = match turn.thought.score {
        Some(Score::Points(points)) => format!("{:+.2}", f64::from(points) / 100.0),
        Some(Score::Mate(moves @ 1..)) => format!("+M{moves}"),
        Some(Score::Mate(moves)) => format!("-M{}", moves.unsigned_abs()),
        None => String::new(),
    };
    text.extend(turn.thought.depth.map(|depth| format!("/{depth}")));
    format!("{text} {:.3}s", turn.time.as_secs_f64()).trim_start().to_owned()
}

fn effort_tag(side: Side) -> String {
    format!("{side}Stats")
}

impl Sheet {
    pub fn read(record: &Record, plan: &Plan, schedule: &Schedule) -> Result<Self> {
        let tags = &record.tags;
        let round = tag(tags, ROUND)?;
        ensure!(round <= MOST_ROUNDS, "the tag {ROUND} is above {MOST_ROUNDS}");
        let players = for_both(|side| {
            let name: String = tag(tags, &side.to_string())?;
            let place = plan.entrants.iter().position(|entrant| entrant.name == name);
            place.with_context(|| format!("{name} is not an engine of the match"))
        })?;
        let opening_value =
            RESULTS.into_iter().find(|result| tags.get(OPENING_VALUE) == Some(result.score()));
        Ok(Self {
            id: schedule.find(round, players).context("the match has no such game")?,
            results: for_both(|side| {
                Prospect::of(side, record.result).context("it has no result")
            })?,
            offence: Offence::ALL.into_iter().find(|one| tags.get(TERMINATION) == Some(one.name())),
            opening_value: opening_value.unwrap_or_default(),
            efforts: for_both(|side| Effort::parse(&tag::<String>(tags, &effort_tag(side))?))?,
        })
    }
}

fn for_both<T>(value_of: impl Fn(Side) -> Result<T>) -> Result<BySide<T>> {
    Ok(BySide([value_of(Side::White)?, value_of(Side::Black)?]))
}

impl Effort {
    fn add(&mut self, turn: &Turn, lost_value: Option<bool>) {
        self.moves += 1;
        self.time += turn.time;
        self.longest = self.longest.max(turn.time);
        self.judged += u32::from(lost_value.is_some());
        self.errors += u32::from(lost_value == Some(true));
    }

    fn parse(text: &str) -> Result<Self> {
        let mut effort = Self::default();
        words::for_each(&Vec::from_iter(text.split_whitespace()), |word| effort.set(word))?;
        Ok(effort)
    }

    fn set(&mut self, word: Word) -> Result<()> {
        match word.key {
            "moves" => self.moves = word.count(0)?,
            "time" => self.time = Duration::try_from_secs_f64(word.number()?)?,
            "longest" => self.longest = Duration::try_from_secs_f64(word.number()?)?,
            "judged" => self.judged = word.count(0)?,
            "errors" => self.errors = word.count(0)?,
            "program" => self.program = u32::from_str_radix(word.value, 16)?,
            _ => bail!("unknown key"),
        }
        Ok(())
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moves, judged, errors, program, .. } = self;
        let [time, longest] = [self.time, self.longest].map(|time| time.as_secs_f64());
        write!(f, "moves={moves} time={time:.6} longest={longest:.6} ")?;
        write!(f, "judged={judged} errors={errors} program={program:08x}")
    }
}
