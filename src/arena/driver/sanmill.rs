//! What it takes to play Sanmill's engine fairly.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::arena::limits::GameClock;
use crate::rules::Rules;

/// How its `id name` begins.
pub const NAME: &str = "TGF Mill";
/// It counts a stone as 5.
pub const SCORE_SCALE: i32 = 20;
/// The draw counts that it can be set to.
pub const DRAW_PLIES: RangeInclusive<u32> = 10..=200;
pub const DRAW_OPTIONS: [&str; 2] = ["NMoveRule", "EndgameNMoveRule"];
pub const SEED_OPTION: &str = "SearchShuffleSeed";

/// Its defaults are those of a phone app. These give full strength, deepening under every kind
/// of limit with no time limit but the one in `go`, our reading of repetitions, and errors in
/// place of guesses.
pub const OPTIONS: [(&str, &str); 7] = [
    ("DeveloperMode", "false"),
    ("DrawOnHumanExperience", "false"),
    ("SkillLevel", "30"),
    ("MoveTimeMs", "0"),
    ("IDSEnabled", "true"),
    ("StrictFailurePolicy", "true"),
    ("StrictRefereeProfile", "mif-stable-moving-v1"),
];

/// It starts its clock again at each of this many depths.
const DEPTHS: u32 = 30;
/// Its usual overrun, with some room.
const USUAL_OVERRUN: u32 = 4;
/// The moves over which it spreads a clock.
const MOVES_AHEAD: u32 = 30;
/// It clears a large table before a search.
const PREPARATION: Duration = Duration::from_secs(1);

/// The options that set it to the game. Its defaults are nine men's.
pub fn game_options(set: Rules) -> Vec<(&'static str, String)> {
    let full_board = if set.draws_full_board() { "4" } else { "0" };
    let options = [
        ("PiecesCount", set.stones().to_string()),
        ("HasDiagonalLines", true.to_string()),
        ("BoardFullAction", full_board.to_owned()),
    ];
    if set.board().has_diagonals() { options.into() } else { Vec::new() }
}

/// The most by which a search can overrun `move_time`.
pub fn time_margin(move_time: Duration) -> Duration {
    PREPARATION + move_time * DEPTHS
}

/// The move time at which it really takes its usual share of `clock`. Given the clock itself,
/// it would overrun that share at every move and lose on time.
pub fn move_time(clock: &GameClock) -> Duration {
    let share = (clock.left / MOVES_AHEAD + clock.increment()).min(clock.left / 2);
    (share / USUAL_OVERRUN).max(Duration::from_millis(1))
}
