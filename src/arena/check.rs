//! Tries an engine against all that a match and the meter will ask of it.

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, bail};

use super::driver::{Conditions, DriverError, EngineSpec, ForfeitReason, Forfeiture, Player};
use super::limits::{Clocks, MoveLimits, limit_series};
use crate::board::{BySide, Side};
use crate::rules::{Game, Phase, Position};

/// An engine with no limit of its own is tried at each of these, and mainly at the first.
const LIMITS: [&str; 4] = ["movetime=100", "tc=3+0.05", "nodes=1000", "depth=2"];
/// Long enough to tell a slow engine from one that will never answer.
const PATIENCE: Duration = Duration::from_secs(5);
const EXAMPLES: usize = 4;
const MOST_RANDOM_GAMES: usize = 200;
/// By then a wrong board shows in most moves.
const FEWEST_PLIES: usize = 16;
const MOST_PLIES: usize = 200;

const TOO_SLOW: &str = "It is too slow. Have it keep to the limit in `go`, or give it more time.";
const SET_UPS: &str = "It must read set-ups, as in `position fen ROWS SIDE HAND HAND COUNT`, for \
                       `meter` and for openings that begin from one. See docs/bots.md.";

/// Each leaves White only moves that close a mill, and Black with most of its stones in mills.
/// Random games seldom get there.
const FORCED_MILLS: [&str; 3] = [
    "g7 c5 g1 d7 f2 d5 c4 d3 d2 d1 b4 a4 a7 f4 c3 e5xg7 b6 d6xg1",
    "a7 f4 d1 a1 d5 f6 c4 b4 e3 f2xa7 e4 d2 c5 b6 b2 d6xd1 d3 g4",
    "e3 d3 f6 b6 g7 c4 b4 f2 a4 d2 g1 b2xe3 d7 d1xf6 a1 d6 c3 g4",
];
const FORCED_MILLS_WITH_DIAGONALS: [&str; 3] = [
    "d2 e4 g7 e3 f6 e5xd2 d3 a1 c3 c5 a4 d7 b2 a7 g1 b6xg7 f2 d6 d5 c4 b4 g4 d1 f4xf6",
    "c5 g1 c4 d7 a1 d1 g7 f2 b6 f6 d6 e3xc5 e4 a4 a7 d3 d2 f4xc4 e5 c3xa1 g4 b2 d5 b4",
    "d2 a4 c3 g7 e5 g4 b4 d6 a1 f6 d3 g1xd2 d7 f4 f2 e4xc3 e3 b6xe5 b2 c4 a7 c5 d1 d5",
];

/// A kind of position, games that end in one, and what an engine must know that fails there.
struct Situation(&'static str, fn(&Conditions) -> Vec<Game>, &'static str);

const SITUATIONS: [Situation; 4] = [
    Situation(
        "placing",
        |conditions| random_games(conditions, Phase::Placing),
        "It must play the `moves` of each `position` line on a fresh board, captures included.",
    ),
    Situation(
        "sliding",
        |conditions| random_games(conditions, Phase::Sliding),
        "It must follow the `moves`, and once its hand is empty slide a stone, as in `d6-d5`.",
    ),
    Situation(
        "closing a mill",
        forced_mills,
        "A mill takes a stone, as in `d6-d5xf4`, but none from a mill while there are others.",
    ),
    Situation(
        "flying",
        |conditions| random_games(conditions, Phase::ThreeStones),
        "A side with three stones left moves to any free point, and the other side does not.",
    ),
];

/// Writes a line for each thing tried, with what to fix. Returns whether all went well.
pub fn check(engine: &EngineSpec, conditions: Conditions, out: impl Write) -> Result<bool> {
    let conditions = &Conditions { patience: PATIENCE, ..conditions };
    let series =
        if engine.limits.is_empty() { limit_series(&LIMITS)? } else { vec![engine.limits] };
    let with = |limits: &MoveLimits| EngineSpec { limits: *limits, ..engine.clone() };
    let specs: Vec<_> = series.iter().map(with).collect();
    let (mut player, mut list) =
        (Player::new(&specs[0], conditions), Checklist { out, failures: 0 });
    let (start, mut warnings) = (Game::new(conditions.rules), Vec::new());
    let started = player.start().map(|found| warnings = found).map_err(|error| (None, error));
    let first_move = "On the empty board it must place a stone, as in `bestmove d6`.";
    if list.add("the handshake", started, "")?
        && list.add("the first move", ask(&mut player, &start), first_move)?
    {
        let mut set_ups = Vec::new();
        for Situation(title, examples, rule) in SITUATIONS {
            let games = examples(conditions);
            let tried = games.iter().try_for_each(|game| ask(&mut player, game));
            if !games.is_empty() && list.add(title, tried, rule)? {
                set_ups.extend(games);
            }
        }
        // After a failure, moves that follow a set-up would only show the same mistake again.
        let most_moves = usize::from(list.failures == 0);
        let mut set_ups = set_ups.iter().zip((0..=most_moves).cycle());
        let tried = set_ups.try_for_each(|(game, moves)| ask(&mut player, &as_set_up(game, moves)));
        list.add("set-ups", tried, SET_UPS)?;
        drop(player);
        for (spec, &side) in specs.iter().zip(Side::BOTH.iter().cycle()) {
            let played = whole_game(&mut Player::new(spec, conditions), side, conditions);
            list.add(&format!("a whole game at {}", spec.limits), played, "")?;
        }
    }
    warnings.iter().try_for_each(|warning| writeln!(list.out, "note    {warning}"))?;
    let verdict = if list.failures == 0 { "is" } else { "is not" };
    writeln!(list.out, "\n{} {verdict} ready for `muehle match` and `muehle meter`.", engine.name)?;
    Ok(list.failures == 0)
}

/// Refuses an engine that finds a move in a game, but none in the same position as a set-up.
pub fn require_set_ups(spec: &EngineSpec, conditions: &Conditions) -> Result<()> {
    let Some(game) = random_games(conditions, Phase::Sliding).pop() else { return Ok(()) };
    let (mut player, set_up) = (Player::new(spec, conditions), as_set_up(&game, 0));
    // It is asked twice, so that one mishap is not taken for this.
    if ask(&mut player, &set_up).is_err()
        && ask(&mut player, &game).is_ok()
        && let Err((_, DriverError::Forfeit(forfeit))) = ask(&mut player, &set_up)
    {
        bail!(
            "engine {} fails in `{}`: {forfeit}. {SET_UPS}",
            spec.name,
            spec.proto.position(&set_up)
        );
    }
    Ok(())
}

/// What went wrong, and after which `position` line.
type Tried = Result<(), (Option<String>, DriverError)>;

struct Checklist<W> {
    out: W,
    failures: u32,
}

impl<W: Write> Checklist<W> {
    /// `rule` is the advice for a wrong move. Returns whether all went well.
    fn add(&mut self, title: &str, tried: Tried, rule: &str) -> Result<bool> {
        let Err((position, error)) = tried else {
            writeln!(self.out, "ok      {title}")?;
            return Ok(true);
        };
        let advice = match &error {
            DriverError::Stopped => bail!(error),
            DriverError::Forfeit(Forfeiture { reason: ForfeitReason::Time, .. }) => TOO_SLOW,
            _ => rule,
        };
        self.failures += 1;
        writeln!(self.out, "FAILED  {title}: {error:#}")?;
        let position = position.map(|line| format!("It was told `{line}`."));
        for line in position.as_deref().into_iter().chain([advice]).filter(|line| !line.is_empty())
        {
            writeln!(self.out, "        {line}")?;
        }
        Ok(false)
    }
}

/// Games that have just reached `phase`, with either side to move. A short draw count allows few.
fn random_games(conditions: &Conditions, phase: Phase) -> Vec<Game> {
    let mut random = fastrand::Rng::with_seed(conditions.seed);
    let games = Side::BOTH.into_iter().cycle().take(MOST_RANDOM_GAMES).filter_map(|side| {
        let mut game = Game::new(conditions.rules);
        let is_there = |at: Position| at.side_to_move() == side && at.phase() == phase;
        while game.moves().len() < FEWEST_PLIES || !is_there(game.position()) {
            play_at_random(&mut game, &mut random)?;
        }
        game.outcome().is_none().then_some(game)
    });
    games.take(EXAMPLES).collect()
}

fn forced_mills(&Conditions { rules, .. }: &Conditions) -> Vec<Game> {
    let all =
        if rules.board().has_diagonals() { FORCED_MILLS_WITH_DIAGONALS } else { FORCED_MILLS };
    let played = |moves: &str| {
        let mut game = Game::new(rules);
        moves.split(' ').try_for_each(|mv| game.enter(mv.parse().ok()?).ok()).map(|()| game)
    };
    all.into_iter().filter_map(played).collect()
}

fn play_at_random(game: &mut Game, random: &mut fastrand::Rng) -> Option<()> {
    let mv = random.choice(game.legal_moves()).filter(|_| game.moves().len() < MOST_PLIES)?;
    game.play(mv).ok()
}

/// The end of `game`, as a set-up and the last `moves`.
fn as_set_up(game: &Game, moves: usize) -> Game {
    let first = game.moves().len().saturating_sub(moves);
    let start = game.earlier_positions().get(first).copied().unwrap_or(game.position());
    let mut set_up = Game::from_position(game.rules(), start);
    game.moves()[first..].iter().for_each(|&mv| _ = set_up.play(mv));
    set_up
}

fn ask(player: &mut Player, game: &Game) -> Tried {
    player.new_game("a position").map_err(|error| (None, error))?;
    play(player, &mut game.clone(), &mut BySide([player.spec.limits.clock(); 2]))
}

fn play(player: &mut Player, game: &mut Game, clocks: &mut Clocks) -> Tried {
    let played = player.play(game, clocks);
    played.map(drop).map_err(|error| (Some(player.spec.proto.position(game)), error))
}

fn whole_game(player: &mut Player, side: Side, conditions: &Conditions) -> Tried {
    player.new_game("a game against random moves").map_err(|error| (None, error))?;
    let (mut game, mut clocks) =
        (Game::new(conditions.rules), BySide([player.spec.limits.clock(); 2]));
    let mut random = fastrand::Rng::with_seed(conditions.seed);
    while game.outcome().is_none() {
        if game.position().side_to_move() == side {
            play(player, &mut game, &mut clocks)?;
        } else if play_at_random(&mut game, &mut random).is_none() {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Stop;
    use crate::rules::Rules;

    #[test]
    fn every_situation_has_examples_under_every_rule_set() {
        for rules in [Rules::HOUSE, Rules::STANDARD, Rules::TWELVE, Rules::TWELVE_DRAW] {
            let conditions = Conditions::new(rules, 1, Stop::new());
            assert_eq!(SITUATIONS.map(|situation| situation.1(&conditions).len()), [4, 4, 3, 4]);
            for game in forced_mills(&conditions) {
                assert!(
                    game.outcome().is_none()
                        && game.legal_moves().iter().all(|mv| mv.capture().is_some())
                );
            }
        }
    }
}
