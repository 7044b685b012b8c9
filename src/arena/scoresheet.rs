//! What is written down about one game of a match, and read back for the standings.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::driver::{Build, ForfeitReason, MoveReport, ReportedScore};
use super::judge::MoveJudge;
use super::plan::{MatchPlan, tag};
use super::referee::FinishedGame;
use super::schedule::{GameId, MOST_ROUNDS, Schedule};
use super::words::{self, Word};
use crate::board::{BySide, Side};
use crate::record::{GameResult, Glyph, Record, Tags};
use crate::rules::Wdl;

pub const DEFAULT_EVENT: &str = "muehle match";
const ROUND: &str = "Round";
const TERMINATION: &str = "Termination";
const OPENING_VALUE: &str = "OpeningValue";
const BLUNDER: Glyph = Glyph(4);

/// A game, reduced to what the standings need.
#[derive(Clone, Debug)]
pub struct Scoresheet {
    pub id: GameId,
    /// How it ended for each side.
    pub results: BySide<Wdl>,
    /// What the loser did wrong.
    pub reason: Option<ForfeitReason>,
    /// How it would have ended after the opening with perfect play, if known.
    pub opening_value: GameResult,
    pub stats: BySide<MoveStats>,
}

/// One engine's moves in a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveStats {
    pub moves: u32,
    pub time: Duration,
    pub longest: Duration,
    /// The moves that the tables could judge.
    pub judged: u32,
    /// Those among them that lost value.
    pub errors: u32,
    pub build: Build,
}

/// The record of a game, with a comment on each move and the tags that [`Scoresheet::read`] needs.
pub fn record(
    played: &FinishedGame,
    round: u32,
    names: BySide<&String>,
    builds: BySide<Build>,
    judge: &MoveJudge,
) -> Record {
    let mut record = Record::from(&played.game);
    record.tags.set("Date", jiff::Timestamp::now().strftime("%Y.%m.%d"));
    record.tags.set(ROUND, round);
    if let Some((offender, forfeit)) = &played.forfeit {
        record.end(GameResult::Won(!*offender), &forfeit.reason.to_string());
        record.tags.set("Forfeit", format!("{offender}: {forfeit}"));
    }
    let (first, mover) = (played.opening.moves().len(), played.opening.position().side_to_move());
    let positions = &played.game.earlier_positions()[first..];
    record.tags.set("OpeningPlies", first);
    if let Some(value) = judge.prove(&played.opening) {
        record.tags.set(
            OPENING_VALUE,
            value.winner(mover).map_or(GameResult::Drawn, GameResult::Won).score(),
        );
    }
    let mut stats = BySide(builds.0.map(|build| MoveStats { build, ..MoveStats::default() }));
    let verdicts = judge.losses_of_value(&played.opening, &played.game);
    for (index, ply) in record.line.plies[first..].iter_mut().enumerate() {
        let (turn, lost_value) = (&played.turns[index], verdicts[index]);
        stats[positions[index].side_to_move()].add(turn, lost_value);
        ply.comments.push(comment(turn));
        ply.glyphs.extend((lost_value == Some(true)).then_some(BLUNDER));
    }
    for side in Side::BOTH {
        record.tags.set(&side.to_string(), names[side]);
        let [stats_tag, script_tag] = stats_tags(side);
        record.tags.set(&stats_tag, stats[side]);
        builds[side]
            .script
            .iter()
            .for_each(|sum| record.tags.set(&script_tag, format!("{sum:08x}")));
    }
    record
}

/// `+0.35/12 0.101s`, as chess managers write score, depth and time.
fn comment(turn: &MoveReport) -> String {
    let mut text = match turn.info.score {
        Some(ReportedScore::Points(points)) => format!("{:+.2}", f64::from(points) / 100.0),
        Some(ReportedScore::Mate(moves @ 1..)) => format!("+M{moves}"),
        Some(ReportedScore::Mate(moves)) => format!("-M{}", moves.unsigned_abs()),
        None => String::new(),
    };
    text.extend(turn.info.depth.map(|depth| format!("/{depth}")));
    format!("{text} {:.3}s", turn.time.as_secs_f64()).trim_start().to_owned()
}

fn stats_tags(side: Side) -> [String; 2] {
    [format!("{side}Stats"), format!("{side}Script")]
}

impl Scoresheet {
    pub fn read(record: &Record, plan: &MatchPlan, schedule: &Schedule) -> Result<Self> {
        let tags = &record.tags;
        let round = tag(tags, ROUND)?;
        ensure!(round <= MOST_ROUNDS, "the tag {ROUND} is above {MOST_ROUNDS}");
        let players = for_both(|side| {
            let name: String = tag(tags, &side.to_string())?;
            let place = plan.entrants.iter().position(|entrant| entrant.name == name);
            place.with_context(|| format!("{name} is not an engine of the match"))
        })?;
        let opening_value = tags.get(OPENING_VALUE).and_then(GameResult::of_score);
        Ok(Self {
            id: schedule.find(round, players).context("the match has no such game")?,
            results: for_both(|side| record.result.wdl(side).context("it has no result"))?,
            reason: tags.get(TERMINATION).and_then(|reason| reason.parse().ok()),
            opening_value: opening_value.unwrap_or_default(),
            stats: for_both(|side| MoveStats::read(tags, side))?,
        })
    }
}

fn for_both<T>(value_of: impl Fn(Side) -> Result<T>) -> Result<BySide<T>> {
    Ok(BySide([value_of(Side::White)?, value_of(Side::Black)?]))
}

impl MoveStats {
    fn add(&mut self, turn: &MoveReport, lost_value: Option<bool>) {
        self.moves += 1;
        self.time += turn.time;
        self.longest = self.longest.max(turn.time);
        self.judged += u32::from(lost_value.is_some());
        self.errors += u32::from(lost_value == Some(true));
    }

    fn read(tags: &Tags, side: Side) -> Result<Self> {
        let (mut stats, [stats_tag, script_tag]) = (Self::default(), stats_tags(side));
        let text: String = tag(tags, &stats_tag)?;
        words::for_each(&Vec::from_iter(text.split_whitespace()), |word| stats.set(word))?;
        let script = tags.get(&script_tag).map(|sum| u32::from_str_radix(sum, 16));
        stats.build.script = script.transpose().context(script_tag)?;
        Ok(stats)
    }

    fn set(&mut self, word: Word) -> Result<()> {
        match word.key {
            "moves" => self.moves = word.count(0)?,
            "time" => self.time = Duration::try_from_secs_f64(word.number()?)?,
            "longest" => self.longest = Duration::try_from_secs_f64(word.number()?)?,
            "judged" => self.judged = word.count(0)?,
            "errors" => self.errors = word.count(0)?,
            "program" => self.build.program = u32::from_str_radix(word.value, 16)?,
            _ => bail!("unknown key"),
        }
        Ok(())
    }
}

impl fmt::Display for MoveStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moves, judged, errors, build: Build { program, .. }, .. } = self;
        let [time, longest] = [self.time, self.longest].map(|time| time.as_secs_f64());
        write!(f, "moves={moves} time={time:.6} longest={longest:.6} ")?;
        write!(f, "judged={judged} errors={errors} program={program:08x}")
    }
}
