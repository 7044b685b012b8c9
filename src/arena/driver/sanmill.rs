//! What it takes to play Sanmill's engine fairly.

use std::time::Duration;

use crate::arena::limits::GameClock;
use crate::rules::{Flying, Protection, Rules, Switch};

/// How its `id name` begins.
pub const NAME: &str = "TGF Mill";
/// It counts a stone as 5.
pub const SCORE_SCALE: i32 = 20;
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

/// The option that stands for `switch`, and its value for `rules` if Sanmill has one.
pub fn option(switch: Switch, rules: Rules) -> (&'static str, Option<String>) {
    let check = |is_on: bool, is_possible: bool| is_possible.then(|| is_on.to_string());
    let spin = |value: u32, least, most| (least..=most).contains(&value).then(|| value.to_string());
    let (value, protection) = (rules.value(switch), rules.protection());
    match switch {
        Switch::Stones => ("PiecesCount", spin(value, 9, 12)),
        Switch::Diagonals => ("HasDiagonalLines", check(rules.has_diagonals(), true)),
        Switch::Sliding => ("MayMoveInPlacingPhase", check(rules.slides_early(), true)),
        Switch::Flying => {
            let is_early = rules.flying() == Flying::Early && rules.slides_early();
            ("MayFly", check(rules.flying() != Flying::No, !is_early))
        }
        Switch::Protection => {
            let is_never = protection == Protection::Never;
            (
                "MayRemoveFromMillsAlways",
                check(is_never, is_never || protection == Protection::UnlessAll),
            )
        }
        Switch::Captures => ("MayRemoveMultiple", check(rules.takes_each(), true)),
        Switch::FullBoard => ("BoardFullAction", spin(4 * value, 0, 4)),
        // It bans no return while stones are in hand.
        Switch::MillReturn => {
            let bans = rules.bans_return();
            ("RestrictRepeatedMillsFormation", check(bans, !bans || !rules.slides_early()))
        }
        Switch::Draw => ("NMoveRule", spin(value, 10, 200)),
        Switch::EndgameDraw => {
            let plies =
                if (1..rules.draw_plies()).contains(&value) { value } else { rules.draw_plies() };
            ("EndgameNMoveRule", spin(plies, 5, 200))
        }
        Switch::Repetition => ("ThreefoldRepetitionRule", check(rules.draws_by_repetition(), true)),
    }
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
