//! What is written down about one game of a match, and read back for the standings.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::AddAssign;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::driver::{Build, ForfeitReason, MoveReport, ReportedScore};
use super::entrant::Entrant;
use super::judge::MoveJudge;
use super::limits::milliseconds;
use super::plan::{Plan, is_match_game, tag};
use super::referee::FinishedGame;
use super::schedule::MOST_ROUNDS;
use super::words::{self, Word};
use crate::board::{BySide, Side};
use crate::record::{GameResult, Glyph, PgnGame, Record, Tags};

pub const DEFAULT_EVENT: &str = "muehle match";
const OPENING_PLIES: &str = "OpeningPlies";
const OPENING_VALUE: &str = "OpeningValue";
/// With the moves and the result, these tell one game from another.
const HEADING: [&str; 7] = ["Event", "Date", "Round", "White", "Black", "Seed", "Openings"];
const BLUNDER: Glyph = Glyph(4);

/// A game of any program, reduced to what the standings need.
#[derive(Clone, Debug, Default)]
pub struct Scoresheet {
    /// The numbers that White and Black have in the collection, and that its match has if it is ours.
    pub players: [usize; 2],
    pub of_match: Option<usize>,
    pub round: u32,
    /// Unfinished also if it cannot be rated, for want of two different names.
    pub result: GameResult,
    pub identity: u64,
    /// Without a date or moves two games can look alike, so its repeats within a file count.
    pub may_recur: bool,
    /// The same for two games of the same players only if they are copies.
    pub play: u64,
    /// What the loser did wrong.
    pub reason: Option<ForfeitReason>,
    /// How it would have ended after the opening with perfect play, if known.
    pub opening_value: GameResult,
    pub stats: [MoveStats; 2],
    /// Its PGN, if that is wanted.
    pub text: String,
    /// Whether one of its players has been withdrawn or replaced since.
    pub is_void: bool,
}

/// One engine's moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveStats {
    pub moves: u64,
    pub time: Duration,
    pub longest: Duration,
    /// The moves that the tables could judge.
    pub judged: u64,
    /// Those among them that lost value.
    pub errors: u64,
}

/// The record of a game, with a comment on each move and the tags that are read back.
pub fn record(
    played: &FinishedGame,
    round: u32,
    players: BySide<&Entrant>,
    judge: &MoveJudge,
) -> Record {
    let mut record = Record::from(&played.game);
    record.tags.set("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d"));
    record.tags.set("Round", round);
    if let Some((offender, forfeit)) = &played.forfeit {
        record.end(GameResult::Won(!*offender), &forfeit.reason.to_string());
        record.tags.set("Forfeit", format!("{offender}: {forfeit}"));
    }
    let (first, mover) = (played.opening.moves().len(), played.opening.position().side_to_move());
    let positions = &played.game.earlier_positions()[first..];
    record.tags.set(OPENING_PLIES, first);
    if let Some(value) = judge.prove(&played.opening) {
        let result = value.winner(mover).map_or(GameResult::Drawn, GameResult::Won);
        record.tags.set(OPENING_VALUE, result.score());
    }
    let mut stats = BySide([MoveStats::default(); 2]);
    let verdicts = judge.losses_of_value(&played.opening, &played.game);
    for (index, ply) in record.line.plies[first..].iter_mut().enumerate() {
        let (turn, lost_value) = (&played.turns[index], verdicts[index]);
        let (judged, errors) = (lost_value.is_some().into(), (lost_value == Some(true)).into());
        stats[positions[index].side_to_move()] +=
            MoveStats { moves: 1, time: turn.time, longest: turn.time, judged, errors };
        ply.comments.push(comment(turn));
        ply.glyphs.extend((errors > 0).then_some(BLUNDER));
    }
    for side in Side::BOTH {
        let Build { program, script, whole } = players[side].build.unwrap_or_default();
        let mut set = |suffix, value: &str| record.tags.set(&format!("{side}{suffix}"), value);
        set("", &players[side].name);
        set("Stats", &format!("{} program={program:08x}", stats[side]));
        for (suffix, checksum) in [("Script", script), ("Build", whole)] {
            checksum.iter().for_each(|sum| set(suffix, &format!("{sum:08x}")));
        }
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

impl Scoresheet {
    /// With its players, and its plan if it is ours. Other programs' moves need not be legal.
    pub fn read(game: &PgnGame) -> Result<(Self, [Entrant; 2], Option<Plan>)> {
        let (tags, result, record) = (&game.tags, game.result.unwrap_or_default(), game.record());
        let (score, stated) = (result.score(), stated_result(tags).unwrap_or(result).score());
        ensure!(stated == score, "its Result is {stated:?}, but it ends in {score}");
        let known = |name| {
            tags.get(name).map(str::trim).filter(|value| !value.chars().all(|c| "?.".contains(c)))
        };
        let names = ["White", "Black"].map(|side| known(side).unwrap_or_default());
        let is_rated = !names.contains(&"") && names[0] != names[1];
        let positions = record.as_ref().map(Record::positions).unwrap_or_default();
        let unread = game.text.lines().filter(|line| !line.starts_with('[') && record.is_err());
        let unread = Vec::from_iter(unread.flat_map(str::split_whitespace));
        let identity = fingerprint((HEADING.map(known), &positions, &unread, score));
        // A mirrored game is a copy too. Nothing says so of a game whose moves are unknown.
        let played = positions.iter().skip(tag(tags, OPENING_PLIES).unwrap_or(0));
        let played = Vec::from_iter(played.map(|position| position.canonical()));
        let has_moves = positions.len() > 1 || is_match_game(tags);
        let mut sheet = Self {
            result: if is_rated { result } else { GameResult::Unfinished },
            identity,
            may_recur: !has_moves || known("Date").is_none(),
            play: fingerprint((played, score, (!has_moves).then_some((identity, game.line)))),
            reason: tags.get("Termination").and_then(|reason| reason.parse().ok()),
            opening_value: tags
                .get(OPENING_VALUE)
                .and_then(GameResult::of_score)
                .unwrap_or_default(),
            ..Self::default()
        };
        let mut players = names.map(|name| Entrant { name: name.into(), ..Entrant::default() });
        if !is_match_game(tags) {
            return Ok((sheet, players, None));
        }
        let plan = Plan::read(&record?)?;
        sheet.round = tag(tags, "Round")?;
        ensure!((1..=MOST_ROUNDS).contains(&sheet.round), "its Round cannot be {}", sheet.round);
        for ((side, player), stats) in
            Side::BOTH.into_iter().zip(&mut players).zip(&mut sheet.stats)
        {
            let named = plan.entrant(&player.name).context("a player is not of its match")?;
            let (own, build) = read_side(tags, side)?;
            (*stats, *player) = (own, Entrant { build: Some(build), ..named.clone() });
        }
        Ok((sheet, players, Some(plan)))
    }
}

/// Also as people type it: `½-½`, `1:0`.
pub fn stated_result(tags: &Tags) -> Option<GameResult> {
    let text = tags.get("Result")?.replace([':', '–'], "-").replace(' ', "");
    GameResult::of_score(&text.replace('½', "1/2").replace("0.5", "1/2"))
}

fn fingerprint(of: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(of)
}

/// What a game of ours says of the engine that played `side`.
fn read_side(tags: &Tags, side: Side) -> Result<(MoveStats, Build)> {
    let checksum = |suffix| {
        let name = format!("{side}{suffix}");
        tags.get(&name).map(|sum| u32::from_str_radix(sum, 16)).transpose().context(name)
    };
    let mut build = Build { program: 0, script: checksum("Script")?, whole: checksum("Build")? };
    let (mut stats, text) = (MoveStats::default(), tag::<String>(tags, &format!("{side}Stats"))?);
    words::for_each(&Vec::from_iter(text.split_whitespace()), |word: Word| {
        match word.key {
            "moves" => stats.moves = word.count::<u32>(0)?.into(),
            "time" => stats.time = Duration::try_from_secs_f64(word.number()?)?,
            "longest" => stats.longest = Duration::try_from_secs_f64(word.number()?)?,
            "judged" => stats.judged = word.count::<u32>(0)?.into(),
            "errors" => stats.errors = word.count::<u32>(0)?.into(),
            "program" => build.program = u32::from_str_radix(word.value, 16)?,
            _ => bail!("unknown key"),
        }
        Ok(())
    })?;
    Ok((stats, build))
}

impl MoveStats {
    pub fn ms_per_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| milliseconds(self.time) / self.moves as f64)
    }
}

impl AddAssign for MoveStats {
    fn add_assign(&mut self, more: Self) {
        self.moves += more.moves;
        self.time = self.time.saturating_add(more.time);
        self.longest = self.longest.max(more.longest);
        self.judged += more.judged;
        self.errors += more.errors;
    }
}

impl fmt::Display for MoveStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moves, judged, errors, .. } = self;
        let [time, longest] = [self.time, self.longest].map(|time| time.as_secs_f64());
        write!(
            f,
            "moves={moves} time={time:.6} longest={longest:.6} judged={judged} errors={errors}"
        )
    }
}
