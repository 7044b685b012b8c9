//! Tries an engine against all that a match and the meter will ask of it.

use std::fmt;

use anyhow::{Result, bail};
use serde::Serialize;

use super::console::printable;
use super::driver::{Conditions, DriverError, EngineSpec, ForfeitReason, Forfeiture, Player};
use super::limits::{MoveLimits, limit_series};
use super::trial::{MOST_PLIES, PATIENCE, Tried, ask, part, play, situations};
use crate::board::{BySide, Side};
use crate::rules::Game;

/// An engine with no limit of its own is tried at each of these, and mainly at the first.
const LIMITS: [&str; 4] = ["movetime=100", "tc=3+0.05", "nodes=1000", "depth=2"];
const TOO_SLOW: &str = "It is too slow. Have it keep to the limit in `go`, or give it more time.";
const SET_UPS: &str = "It must read set-ups, as in `position fen ROWS SIDE HAND HAND COUNT`, for \
                       `meter` and for openings that begin from one. See docs/bots.md.";

/// Its fields are the JSON format.
#[derive(Default, Serialize)]
pub struct Checklist {
    pub name: String,
    pub ready: bool,
    checks: Vec<Check>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Check {
    title: String,
    ok: bool,
    fault: Option<String>,
    position: Option<String>,
    advice: Option<&'static str>,
}

pub fn check(engine: &EngineSpec, conditions: &Conditions) -> Result<Checklist> {
    let mut list = Checklist { name: engine.name.clone(), ready: true, ..Checklist::default() };
    list.fill(engine, &Conditions { patience: PATIENCE, ..conditions.clone() }).map(|()| list)
}

impl Checklist {
    fn fill(&mut self, engine: &EngineSpec, conditions: &Conditions) -> Result<()> {
        let series =
            if engine.limits.is_empty() { limit_series(&LIMITS)? } else { vec![engine.limits] };
        let with = |limits: &MoveLimits| EngineSpec { limits: *limits, ..engine.clone() };
        let specs: Vec<_> = series.iter().map(with).collect();
        let mut player = Player::new(&specs[0], conditions);
        let started = player.start().map(|remarks| {
            self.notes = remarks.warnings;
            let untold = "it has no option Rules, so it cannot be told the rules";
            self.notes.extend(remarks.is_untold.then(|| untold.to_owned()));
        });
        if !self.add("the handshake", started.map_err(|error| (None, error)), None)?
            || !self.add("the first move", ask(&mut player, &Game::new(conditions.rules)), None)?
        {
            return Ok(());
        }
        let mut passed = Vec::new();
        for (title, games) in situations(conditions.rules, conditions.seed) {
            if self.add(title, games.iter().try_for_each(|game| ask(&mut player, game)), None)? {
                passed.extend(games);
            }
        }
        passed.dedup();
        // After a failure, moves that follow a set-up would only show the same mistake again.
        let mut set_ups = passed.iter().zip((0..=usize::from(self.ready)).cycle());
        let tried = set_ups.try_for_each(|(game, moves)| ask(&mut player, &as_set_up(game, moves)));
        self.add("set-ups", tried, Some(SET_UPS))?;
        drop(player);
        for (spec, &side) in specs.iter().zip(Side::BOTH.iter().cycle()) {
            let played = whole_game(&mut Player::new(spec, conditions), side, conditions);
            self.add(&format!("a whole game at {}", spec.limits), played, None)?;
        }
        Ok(())
    }

    /// `fallback` is the advice for a fault that has shown nowhere else. Returns whether all is well.
    fn add(&mut self, title: &str, tried: Tried, fallback: Option<&'static str>) -> Result<bool> {
        let (position, error) = tried.err().unzip();
        let is_known = |own| self.checks.iter().any(|check| check.advice == Some(own));
        let advice = match &error {
            Some(DriverError::Stopped) => bail!(DriverError::Stopped),
            Some(DriverError::Forfeit(Forfeiture { reason, advice, .. })) => match reason {
                ForfeitReason::Time => Some(TOO_SLOW),
                _ => advice.filter(|&own| is_known(own)).or(fallback).or(*advice),
            },
            _ => None,
        };
        let (ok, fault) = (error.is_none(), error.map(|error| format!("{error:#}")));
        let (title, position) = (title.to_owned(), position.flatten());
        self.checks.push(Check { title, ok, fault, position, advice });
        self.ready &= ok;
        Ok(ok)
    }
}

impl fmt::Display for Checklist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Check { title, fault, position, advice, .. } in &self.checks {
            match fault {
                Some(fault) => writeln!(f, "FAILED  {title}: {}", printable(fault))?,
                None => writeln!(f, "ok      {title}")?,
            }
            position.iter().try_for_each(|line| writeln!(f, "        It was told `{line}`."))?;
            advice.iter().try_for_each(|advice| writeln!(f, "        {advice}"))?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note    {}", printable(note)))?;
        let (name, verdict) = (printable(&self.name), if self.ready { "is" } else { "is not" });
        writeln!(f, "\n{name} {verdict} ready for `muehle match` and `muehle meter`.")
    }
}

/// Refuses an engine that finds a move in a game, but none in the same position as a set-up.
pub fn require_set_ups(spec: &EngineSpec, conditions: &Conditions) -> Result<()> {
    let mut situations = situations(conditions.rules, conditions.seed).into_iter().take(2);
    let Some(game) = situations.next_back().and_then(|mut it| it.1.pop()) else { return Ok(()) };
    let (mut player, set_up) = (Player::new(spec, conditions), as_set_up(&game, 0));
    // It is asked twice, so that one mishap is not taken for this.
    if ask(&mut player, &set_up).is_err()
        && ask(&mut player, &game).is_ok()
        && let Err((Some(position), DriverError::Forfeit(forfeit))) = ask(&mut player, &set_up)
    {
        bail!("engine {} fails in `{position}`: {forfeit}. {SET_UPS}", spec.name);
    }
    Ok(())
}

/// The end of `game`, as a set-up and the last `moves`.
fn as_set_up(game: &Game, moves: usize) -> Game {
    part(game, game.moves().len().saturating_sub(moves), game.moves().len())
}

fn whole_game(player: &mut Player, side: Side, conditions: &Conditions) -> Tried {
    player.new_game("a game against random moves").map_err(|error| (None, error))?;
    let mut clocks = BySide([player.spec.limits.clock(); 2]);
    let mut random = fastrand::Rng::with_seed(conditions.seed);
    let mut game = Game::new(conditions.rules);
    while let Some(mv) =
        random.choice(game.legal_moves()).filter(|_| game.moves().len() < MOST_PLIES)
    {
        match game.position().side_to_move() == side {
            true => play(player, &mut game, &mut clocks)?,
            false => _ = game.play(mv),
        }
    }
    Ok(())
}
