//! The commands of each dialect.

use std::time::Duration;

use super::output::{InfoLine, ReportedScore};
use super::sanmill;
use crate::arena::limits::{Clocks, GameClock, MoveLimits};
use crate::board::Side;
use crate::notation::Notation;
use crate::rules::{Game, Move};

/// GBGP counts a stone as 10.
const GBGP_SCORE_SCALE: i32 = 10;
/// Covers a busy machine's delay in waking an engine and passing on its answer.
const TIME_MARGIN: Duration = Duration::from_millis(100);

/// The dialect that an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Proto {
    #[default]
    Uci,
    Ugi,
    Gbgp,
    Sanmill,
}

impl Proto {
    /// Its words for the handshake and for a new game.
    pub(super) fn words(self) -> [&'static str; 2] {
        match self {
            Self::Uci | Self::Sanmill => ["uci", "ucinewgame"],
            Self::Ugi => ["ugi", "uginewgame"],
            Self::Gbgp => ["gbgp", "newgame"],
        }
    }

    /// The whole game, in the point names that engines of every dialect read.
    pub fn position(self, game: &Game) -> String {
        let (start, rules) = (game.start(), game.rules());
        let mut line = match self {
            _ if start == rules.start() => "position startpos".to_owned(),
            Self::Uci | Self::Ugi => format!("position fen {start}"),
            Self::Gbgp => format!("position pos {}", start.to_gbgp(rules)),
            Self::Sanmill => format!("position fen {}", start.to_sanmill_fen(rules)),
        };
        if !game.moves().is_empty() {
            line += " moves";
        }
        let tokens =
            |&mv: &Move| if self == Self::Sanmill { mv.parts().collect() } else { vec![mv] };
        let tokens = game.moves().iter().flat_map(tokens);
        line.extend(tokens.map(|token| format!(" {}", token.display(Notation::Wmd))));
        line
    }

    pub(super) fn go(self, limits: &MoveLimits, clocks: &Clocks, mover: Side) -> String {
        let mut line = "go".to_owned();
        let mut move_time = limits.move_time;
        match (self, clocks[mover]) {
            (_, None) => {}
            (Self::Sanmill, Some(clock)) => {
                move_time = move_time.into_iter().chain([sanmill::move_time(&clock)]).min();
            }
            (_, Some(own)) => line += &self.clock_words(clocks, own),
        }
        line.extend(move_time.map(|time| format!(" movetime {}", time.as_millis())));
        line.extend(limits.nodes.map(|nodes| format!(" nodes {nodes}")));
        line.extend(limits.depth.map(|depth| format!(" depth {depth}")));
        line
    }

    /// An opponent with no clock is said to have the mover's, as some engines need both.
    fn clock_words(self, clocks: &Clocks, own: GameClock) -> String {
        let [white, black] = clocks.0.map(|clock| clock.unwrap_or(own));
        let [w, b] = if self == Self::Ugi { ["p1", "p2"] } else { ["w", "b"] };
        // Some engines read a time of 0 as no limit.
        let [white_time, black_time] = [white, black].map(|clock| clock.left.as_millis().max(1));
        let [white_gain, black_gain] = [white, black].map(|clock| clock.increment().as_millis());
        let mut words = format!(" {w}time {white_time} {b}time {black_time}");
        words += &format!(" {w}inc {white_gain} {b}inc {black_gain}");
        words.extend(own.moves_to_go.map(|moves| format!(" movestogo {moves}")));
        words
    }

    pub(super) fn time_margin(self, limits: &MoveLimits) -> Duration {
        match (self, limits.move_time) {
            (Self::Sanmill, Some(move_time)) => sanmill::time_margin(move_time),
            _ => TIME_MARGIN,
        }
    }

    /// What can be believed of an engine's words, from the mover's view, with a stone at about 100.
    ///
    /// Sanmill names the depth that it aimed at, and its mates have either sign. A mate in 0 has none.
    pub(super) fn understand(self, mover: Side, info: InfoLine) -> InfoLine {
        let is_sanmill = self == Self::Sanmill;
        let whites_view = if mover == Side::White { 1 } else { -1 };
        let (sign, scale) = match self {
            Self::Uci | Self::Ugi => (1, 1),
            Self::Gbgp => (whites_view, GBGP_SCORE_SCALE),
            Self::Sanmill => (whites_view, sanmill::SCORE_SCALE),
        };
        let score = info.score.and_then(|score| match score {
            ReportedScore::Points(points) => {
                Some(ReportedScore::Points(points.saturating_mul(sign * scale)))
            }
            ReportedScore::Mate(moves) if moves == 0 || is_sanmill => None,
            ReportedScore::Mate(moves) => Some(ReportedScore::Mate(moves.saturating_mul(sign))),
        });
        InfoLine { score, depth: info.depth.filter(|_| !is_sanmill) }
    }
}
