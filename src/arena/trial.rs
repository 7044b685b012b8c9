//! Positions that show whether an engine knows the rules.

use std::time::Duration;

use anyhow::{Context, Result};

use super::console::warn;
use super::driver::{Conditions, DriverError, EngineSpec, ForfeitReason, OtherRules, Player};
use super::limits::{Clocks, MoveLimits};
use crate::board::{Bitboard, BySide, Side};
use crate::rules::{Game, Move, Phase, Position, Rules};

/// Long enough to tell a slow engine from one that will never answer.
pub const PATIENCE: Duration = Duration::from_secs(5);
const MOVE_TIME: Duration = Duration::from_millis(20);
const RANDOM_GAMES: usize = 400;
pub const MOST_PLIES: usize = 200;
/// For so long, one side of every other game builds two mills that cross.
const BUILDING_PLIES: usize = 12;
const EXAMPLES: usize = 4;
const MOST_ASKINGS: f32 = 10.0;

/// For a position and its moves: the chance that a move at random shows a fault of that kind.
type Chance = fn(&Position, &[Move], Rules) -> f32;

const SITUATIONS: [(&str, Chance); 7] = [
    ("placing", |at, _, _| f32::from(at.phase() == Phase::Placing)),
    ("sliding", |at, _, _| f32::from(at.phase() == Phase::Sliding)),
    ("closing a mill", |at, moves, rules| {
        closing(at, moves, rules, 1) * (in_mills(at, rules) % 1.0)
    }),
    ("a mill against stones that all stand in mills", |at, moves, rules| {
        let waiter = !at.side_to_move();
        let has_spare = at.stones(waiter).len() + u32::from(at.in_hand(waiter)) > 3;
        closing(at, moves, rules, 1) * f32::from(has_spare && in_mills(at, rules) == 1.0)
    }),
    ("two mills at once", |at, moves, rules| closing(at, moves, rules, 2)),
    ("a banned return", |at, moves, _| {
        at.banned_return(at.side_to_move()).map_or(0.0, |_| 1.0 / (moves.len() + 1) as f32)
    }),
    ("three stones", |at, _, _| f32::from(at.phase() == Phase::ThreeStones)),
];

/// What went wrong, and after which `position` line.
pub type Tried = Result<(), (Option<String>, DriverError)>;

/// The share of the ways to place or move a stone that close at least so many `mills`.
fn closing(at: &Position, moves: &[Move], rules: Rules, mills: usize) -> f32 {
    let mut steps = Vec::from_iter(moves.iter().filter_map(|mv| Some((mv.from(), mv.to()?))));
    steps.sort_unstable();
    steps.dedup();
    let closers = steps.iter().filter(|&&(from, to)| {
        let own = at.stones(at.side_to_move());
        let is_own = |point| point == to || own.contains(point) && Some(point) != from;
        let through = rules.board().mills().iter().filter(|mill| mill.contains(to));
        through.filter(|mill| mill.into_iter().all(is_own)).count() >= mills
    });
    closers.count() as f32 / steps.len() as f32
}

/// The share of the opposing stones that stand in mills.
fn in_mills(at: &Position, rules: Rules) -> f32 {
    let stones = at.stones(!at.side_to_move());
    stones.in_mills(rules.board()).len() as f32 / stones.len().max(1) as f32
}

/// For each kind of position that these rules have, the most telling games that end in one. A
/// game comes the more often, the easier it is to pass by luck.
pub fn situations(rules: Rules, seed: u64) -> Vec<(&'static str, Vec<Game>)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut found = SITUATIONS.map(|_| Vec::new());
    for number in 0..RANDOM_GAMES {
        let (mut game, side) = (Game::new(rules), Side::BOTH[number / 2 % 2]);
        let (builder, mut best) = (Side::BOTH[random.usize(..2)], SITUATIONS.map(|_| (0.0, 0)));
        let corner = random.choice(Vec::from_iter(game.position().free()));
        let lines =
            rules.board().mills().iter().filter(|mill| corner.is_some_and(|at| mill.contains(at)));
        let site = lines.take(2).fold(Bitboard::from_bits(0), |site, &line| site | line);
        while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
            let (at, mut moves, plies) = (game.position(), game.legal_moves(), game.moves().len());
            for ((_, chance), best) in SITUATIONS.iter().zip(&mut best) {
                let chance =
                    if at.side_to_move() == side { chance(&at, &moves, rules) } else { 0.0 };
                // Of equal ones the latest, by when a wrong board shows in most moves.
                *best = if chance >= best.0 { (chance, plies) } else { *best };
            }
            let builds = |mv: &Move| mv.to().is_some_and(|to| site.contains(to));
            let keeps_to_plan = |mv: &Move| builds(mv) == (at.side_to_move() == builder);
            if number % 2 == 1 && plies < BUILDING_PLIES && moves.iter().any(keeps_to_plan) {
                moves.retain(keeps_to_plan);
            }
            let Some(Ok(())) = random.choice(moves).map(|mv| game.play(mv)) else { break };
        }
        for (found, (chance, plies)) in found.iter_mut().zip(best).filter(|(_, best)| best.0 > 0.0)
        {
            found.push((chance, part(&game, 0, plies)));
            found.sort_by(|one, other| other.0.total_cmp(&one.0));
            found.truncate(EXAMPLES);
        }
    }
    let repeated = |(chance, game): (f32, Game)| {
        vec![game; (4.0 / chance - 3.0).min(MOST_ASKINGS).ceil() as usize]
    };
    let games = found.map(|found| Vec::from_iter(found.into_iter().flat_map(repeated)));
    let titled = SITUATIONS.into_iter().zip(games).map(|((title, _), games)| (title, games));
    titled.filter(|(_, games)| !games.is_empty()).collect()
}

/// The plies of `game` from `first` up to `end`, after a set-up unless `first` is 0.
pub fn part(game: &Game, first: usize, end: usize) -> Game {
    let start = game.earlier_positions().get(first).copied().unwrap_or(game.position());
    let mut part = Game::from_position(game.rules(), start);
    game.moves()[first..end].iter().for_each(|&mv| _ = part.play(mv));
    part
}

pub fn ask(player: &mut Player, game: &Game) -> Tried {
    player.new_game("a position").map_err(|error| (None, error))?;
    play(player, &mut game.clone(), &mut BySide([player.spec.limits.clock(); 2]))
}

pub fn play(player: &mut Player, game: &mut Game, clocks: &mut Clocks) -> Tried {
    let played = player.play(game, clocks);
    played.map(drop).map_err(|error| (Some(player.spec.proto.position(game)), error))
}

/// Starts the engine to see that it works. One that cannot be told the rules is tried on them.
pub fn try_out(spec: &EngineSpec, conditions: &Conditions) -> Result<()> {
    let name = || format!("engine {}", spec.name);
    let remarks = match Player::new(spec, conditions).start() {
        // Unwrapped, so that the caller can tell `OtherRules`.
        Err(DriverError::Unusable(cause)) => return Err(cause.context(name())),
        started => started.with_context(name)?,
    };
    remarks.warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", name())));
    match remarks.is_untold.then(|| other_rules(spec, conditions)).flatten() {
        // Nobody chose a contest's bots, so they play as far as they can.
        Some(cause) if spec.is_from_folder => warn(format_args!("{}: {cause}", name())),
        Some(cause) => return Err(cause).with_context(name),
        None => {}
    }
    Ok(())
}

/// An engine that fails under every preset is merely faulty, which its games will show.
fn other_rules(spec: &EngineSpec, conditions: &Conditions) -> Option<OtherRules> {
    let is_timed = spec.limits.control.is_some() || spec.limits.move_time.is_some();
    let limits =
        MoveLimits { control: None, move_time: is_timed.then_some(MOVE_TIME), ..spec.limits };
    let spec = &EngineSpec { limits, time_margin: Some(PATIENCE), restart: false, ..spec.clone() };
    let mut player = Player::new(spec, conditions);
    ask(&mut player, &Game::new(conditions.rules)).ok()?;
    let mut tried = |rules| {
        let mut games = situations(rules, conditions.seed).into_iter().flat_map(|it| it.1);
        games.try_for_each(|game| ask(&mut player, &game))
    };
    let rules = conditions.rules;
    let Err((Some(position), DriverError::Forfeit(fault))) = tried(rules) else { return None };
    let is_of_rules = matches!(fault.reason, ForfeitReason::IllegalMove | ForfeitReason::Crash);
    let mut presets = Rules::PRESETS.map(|(_, preset)| preset).into_iter().filter(|_| is_of_rules);
    let own = presets.find(|&preset| {
        preset != rules.with_draw_plies(preset.draw_plies()) && tried(preset).is_ok()
    })?;
    Some(OtherRules(format!(
        "it has no option Rules, and plays as under --rules {own}; under {rules} it fails after \
         `{position}` with {fault}"
    )))
}
