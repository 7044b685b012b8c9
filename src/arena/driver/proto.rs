//! The commands of each dialect.

use std::fmt::Write;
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
    pub(super) fn greeting(self) -> &'static str {
        match self {
            Self::Uci | Self::Sanmill => "uci",
            Self::Ugi => "ugi",
            Self::Gbgp => "gbgp",
        }
    }

    pub(super) fn new_game(self) -> &'static str {
        match self {
            Self::Uci | Self::Sanmill => "ucinewgame",
            Self::Ugi => "uginewgame",
            Self::Gbgp => "newgame",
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
        for token in game.moves().iter().flat_map(|&mv| self.tokens(mv)) {
            let _ = write!(line, " {}", token.display(Notation::Wmd));
        }
        line
    }

    fn tokens(self, mv: Move) -> Vec<Move> {
        if self == Self::Sanmill { mv.parts().collect() } else { vec![mv] }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::words::Word;
    use crate::board::BySide;
    use crate::rules::Rules;

    const ALL: [Proto; 4] = [Proto::Uci, Proto::Ugi, Proto::Gbgp, Proto::Sanmill];

    #[test]
    fn only_sanmill_gets_captures_as_tokens_of_their_own() {
        let mut game = Game::new(Rules::TOURNAMENT);
        for entry in "a7 b6 d7 d6 g4 c5 g1 d5 g7xb6xd6".split(' ') {
            game.enter(entry.parse().unwrap()).unwrap();
        }
        assert!(Proto::Gbgp.position(&game).ends_with(" d5 g7xb6xd6"));
        assert!(Proto::Sanmill.position(&game).ends_with(" d5 g7 xb6 xd6"));
    }

    #[test]
    fn each_dialect_has_its_words_for_a_clock() {
        let mut limits = MoveLimits::default();
        limits.set(Word { key: "tc", value: "40/5.9+0.1" }).unwrap();
        let clocks = BySide([None, limits.clock()]);
        let lines = [
            "go wtime 6000 btime 6000 winc 100 binc 100 movestogo 40",
            "go p1time 6000 p2time 6000 p1inc 100 p2inc 100 movestogo 40",
            "go wtime 6000 btime 6000 winc 100 binc 100 movestogo 40",
            "go movetime 75",
        ];
        assert_eq!(ALL.map(|dialect| dialect.go(&limits, &clocks, Side::Black)), lines);
    }

    fn understood(score: ReportedScore) -> [InfoLine; 4] {
        let info = InfoLine { score: Some(score), depth: Some(30) };
        ALL.map(|dialect| dialect.understand(Side::Black, info))
    }

    #[test]
    fn scores_turn_to_the_movers_view() {
        let scores = understood(ReportedScore::Points(5)).map(|info| info.score);
        assert_eq!(scores, [5, 5, -50, -100].map(ReportedScore::Points).map(Some));
    }

    #[test]
    fn what_would_mislead_is_left_out() {
        let mates = understood(ReportedScore::Mate(2));
        let moves = [Some(2), Some(2), Some(-2), None];
        assert_eq!(mates.map(|info| info.score), moves.map(|moves| moves.map(ReportedScore::Mate)));
        assert_eq!(mates.map(|info| info.depth), [Some(30), Some(30), Some(30), None]);
        assert_eq!(understood(ReportedScore::Mate(0)).map(|info| info.score), [None; 4]);
    }
}
