//! A game: its moves, its repetitions and its end.

use std::collections::HashMap;

use super::{EndReason, IllegalMove, Move, Outcome, Position, Rules, SetupError};
use crate::board::{Point, Side};

/// Why a game cannot be replayed under other rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayError {
    /// Its first position does not fit them.
    Start(SetupError),
    /// They refuse the move with this index, or the declared end after the last move.
    Move(usize, IllegalMove),
}

/// A game from some first position, with undo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    /// The first position as it was given.
    start: Position,
    /// The last move lacks its capture while that is owed.
    moves: Vec<Move>,
    /// The position before each move.
    earlier: Vec<Position>,
    position: Position,
    /// How often each [`Position::key`] has stood, the current position included. Empty if the
    /// rules have no draw by repetition.
    occurrences: HashMap<u64, u8>,
    /// The second occurrences, in their order.
    seen_twice: Vec<Position>,
    /// The positions after fewer plies are no occurrences.
    first_counted_ply: usize,
    /// The end by resignation, agreement or time.
    declared: Option<Outcome>,
}

impl Game {
    /// A game from the empty board.
    pub fn new(rules: Rules) -> Self {
        Self::from_position(rules, rules.start())
    }

    /// [`Self::try_from_position`] for a position that is known to fit.
    pub(crate) fn from_position(rules: Rules, start: Position) -> Self {
        let position = if start.owes_capture() { start.settled(rules) } else { start };
        let mut game = Self {
            rules,
            start,
            moves: Vec::new(),
            earlier: Vec::new(),
            position,
            occurrences: HashMap::new(),
            seen_twice: Vec::new(),
            first_counted_ply: 0,
            declared: None,
        };
        game.count_repetitions_from(0);
        game
    }

    /// A game from a set-up, if that fits `rules`. If a capture is owed and nothing may be taken,
    /// the turn passes.
    pub fn try_from_position(rules: Rules, start: Position) -> Result<Self, SetupError> {
        rules.check(&start).map(|()| Self::from_position(rules, start))
    }

    /// Lets only the positions after at least `plies` plies count towards a repetition.
    pub fn count_repetitions_from(&mut self, plies: usize) {
        self.first_counted_ply = plies;
        self.occurrences.clear();
        self.seen_twice.clear();
        for ply in plies..=self.earlier.len() {
            self.count_position(self.earlier.get(ply).copied().unwrap_or(self.position));
        }
    }

    /// The rules that the game is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The first position.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The current position.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The moves so far, each with its captures; the last lacks those that are owed.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The count at which the game is now drawn, if there is one.
    pub fn draw_limit(&self) -> Option<u32> {
        Some(self.rules().count_limit(self.position().is_endgame())).filter(|&it| it < u32::MAX)
    }

    /// Whether the last move closed a mill and found no stone that it could take.
    pub fn last_mill_took_nothing(&self) -> bool {
        let mut last = self.earlier_positions().last().zip(self.moves().last());
        last = last.filter(|(_, mv)| mv.capture().is_none() && !self.position().owes_capture());
        last.is_some_and(|(before, &mv)| before.closes_mill(mv, self.rules().board()))
    }

    /// The position before each of [`Self::moves`].
    pub fn earlier_positions(&self) -> &[Position] {
        &self.earlier
    }

    /// How often `position` has stood in this game, now included; 0 if repetitions do not draw.
    pub(crate) fn occurrences(&self, position: &Position) -> u8 {
        self.occurrences.get(&position.key()).copied().unwrap_or(0)
    }

    /// The positions that can come again and would then stand for the third time.
    pub(crate) fn positions_seen_twice(&self) -> impl Iterator<Item = &Position> {
        // Material, not the draw count, says what can come again: a mill may take nothing.
        self.seen_twice.iter().rev().take_while(|seen| seen.material() == self.position.material())
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let repeated = || {
            (self.occurrences(&self.position) >= 3).then_some(Outcome::draw(EndReason::Repetition))
        };
        self.declared.or_else(|| self.position.outcome(self.rules)).or_else(repeated)
    }

    /// The legal whole moves, or the ways to make all captures that are owed; none once the game
    /// is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        match self.outcome() {
            Some(_) => Vec::new(),
            None => self.position.legal_moves(self.rules),
        }
    }

    /// The stones that may be taken next, while a capture is owed.
    pub fn takeable(&self) -> Vec<Point> {
        let targets = self.position.owed_targets(self.rules).into_iter();
        targets.filter(|_| self.declared.is_none()).collect()
    }

    /// Plays `mv` whole or not at all. A mill without its captures leaves them owed.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_live()?;
        let (mv, next) = self.position.try_move(mv, self.rules)?;
        match self.moves.last_mut() {
            Some(mill) if self.position.owes_capture() => {
                *mill = mv.captures().fold(*mill, Move::with_capture);
                self.forget_position();
            }
            _ => {
                self.moves.push(mv);
                self.earlier.push(self.position);
            }
        }
        self.position = next;
        if self.moves.len() >= self.first_counted_ply {
            self.count_position(next);
        }
        Ok(())
    }

    /// The side to move resigns.
    pub fn resign(&mut self) -> Result<(), IllegalMove> {
        self.resign_for(self.position.side_to_move())
    }

    /// `side` resigns, whether or not it is to move.
    pub fn resign_for(&mut self, side: Side) -> Result<(), IllegalMove> {
        self.declare(Outcome::loss_of(side, EndReason::Resignation))
    }

    /// `side` has run out of time.
    pub fn lose_on_time(&mut self, side: Side) -> Result<(), IllegalMove> {
        self.declare(Outcome::loss_of(side, EndReason::Time))
    }

    /// Ends the game as a draw.
    pub fn agree_draw(&mut self) -> Result<(), IllegalMove> {
        self.declare(Outcome::draw(EndReason::Agreement))
    }

    /// Takes back an end by resignation, agreement or time, or else one ply with its capture.
    /// Returns whether there was anything to take back.
    pub fn undo(&mut self) -> bool {
        if self.declared.take().is_some() {
            return true;
        }
        let Some(previous) = self.earlier.pop() else { return false };
        self.moves.pop();
        self.forget_position();
        self.position = previous;
        true
    }

    /// This game replayed under `rules`. One from the empty board gets their hands.
    pub fn replayed_under(&self, rules: Rules) -> Result<Self, ReplayError> {
        let is_set_up = self.start != self.rules.start();
        let start = if is_set_up { self.start } else { rules.start() };
        let mut game = Self::try_from_position(rules, start).map_err(ReplayError::Start)?;
        game.count_repetitions_from(self.first_counted_ply);
        for (index, &mv) in self.moves.iter().enumerate() {
            game.play(mv).map_err(|reason| ReplayError::Move(index, reason))?;
        }
        if let Some(outcome) = self.declared {
            game.declare(outcome).map_err(|reason| ReplayError::Move(self.moves.len(), reason))?;
        }
        Ok(game)
    }

    fn declare(&mut self, outcome: Outcome) -> Result<(), IllegalMove> {
        self.check_live()?;
        self.declared = Some(outcome);
        Ok(())
    }

    fn check_live(&self) -> Result<(), IllegalMove> {
        self.outcome().map_or(Ok(()), |_| Err(IllegalMove::GameOver))
    }

    fn count_position(&mut self, position: Position) {
        if self.rules.draws_by_repetition() {
            let count = self.occurrences.entry(position.key()).or_default();
            *count += 1;
            self.seen_twice.extend((*count == 2).then_some(position));
        }
    }

    fn forget_position(&mut self) {
        let key = self.position.key();
        if let Some(count @ 2..) = self.occurrences.remove(&key) {
            self.seen_twice.pop_if(|_| count == 2);
            self.occurrences.insert(key, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_game;

    fn game(rules: Rules, start: &str, entries: &str) -> Game {
        let mut game = Game::from_position(rules, Position::parse(start, rules).unwrap());
        for entry in entries.split_whitespace() {
            game.enter(entry.parse().unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn undo_retraces_whole_games() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..50 {
            let mut game = random_game(Rules::HOUSE, 200, &mut random);
            while game.undo() {
                assert_eq!(game.replayed_under(Rules::HOUSE).as_ref(), Ok(&game));
            }
            assert_eq!(game, Game::new(Rules::HOUSE));
        }
    }

    #[test]
    fn a_capture_joins_its_mill() {
        let start = "ww./bb./.../....../.../.../... w 7 7";
        assert_eq!(game(Rules::HOUSE, start, "17 22"), game(Rules::HOUSE, start, "17*22"));
    }

    #[test]
    fn a_mill_against_protected_stones_depends_on_the_rule_set() {
        let start = "ww./bbb/.../....../..w/.../... w 6 6";
        assert_eq!(game(Rules::HOUSE, start, "17").position().side_to_move(), Side::Black);
        assert!(game(Rules::STANDARD, start, "17").position().owes_capture());
        let taken = game(Rules::STANDARD, start, "17 22");
        assert!(matches!(
            taken.replayed_under(Rules::HOUSE),
            Err(ReplayError::Move(0, IllegalMove::Protected(_)))
        ));
    }

    #[test]
    fn two_mills_take_two_stones_in_any_order_that_is_legal() {
        let start = "ww./bbb/.../.....w/.../..b/..w w 3 3";
        let whole = game(Rules::TOURNAMENT, start, "17*66*22");
        assert_eq!(whole.position().to_string(), "www/.bb/.../.....w/.../.../..w b 2 3 0");
        for entries in ["17 66 22", "17*66 22", "17 *22*66", "172266"] {
            let same = game(Rules::TOURNAMENT, start, entries);
            assert_eq!((&same, format!("{:?}", same.moves())), (&whole, "[1:7*6:6*2:2]".into()));
        }
        let refusal = |rules, entry: &str| game(rules, start, "").enter(entry.parse().unwrap());
        assert!(matches!(refusal(Rules::TOURNAMENT, "17*22*24"), Err(IllegalMove::Protected(_))));
        assert!(matches!(refusal(Rules::STANDARD, "17*66*22"), Err(IllegalMove::ExtraCapture(_))));
    }

    #[test]
    fn a_return_is_banned_for_one_move() {
        let start = "w.w/www/b.b/b....b/b.b/.b./... w 0 0";
        let mut game = game(Rules::MORABARABA, start, "24-14*33 64-74");
        assert!(game.position().to_string().ends_with(" w 0 0 1 ban=d7-d6"));
        assert!(matches!(game.enter("14-24".parse().unwrap()), Err(IllegalMove::BannedReturn(..))));
        game.play_all("22-42 74-64 42-22 64-74 14-24").unwrap();
    }

    #[test]
    fn early_slides_count_and_a_placement_resets_the_count() {
        let count = |entries| {
            game(Rules::LASKER, &Rules::LASKER.start().to_string(), entries)
                .position()
                .quiet_plies()
        };
        assert_eq!(["24 46 2434 4647", "24 46 2434 11"].map(count), [2, 0]);
    }

    #[test]
    fn the_lower_count_holds_only_at_three_stones() {
        let outcome = |start| game(Rules::MORABARABA, start, "11-14").outcome();
        let drawn = Some(Outcome::draw(EndReason::DrawCount));
        assert_eq!(outcome("w../.../..w/w.w.../b.b/.b./... w 0 0 9"), drawn);
        assert_eq!(outcome("w../.../..w/w.w.../b.b/.b./..b w 0 0 9"), None);
    }

    #[test]
    fn a_blockade_outranks_the_draw_count() {
        let ended = game(Rules::HOUSE, "bbb/.w./.../w....b/..w/..w/..w w 0 0 19", "66-46");
        assert_eq!(ended.outcome(), Some(Outcome::loss_of(Side::Black, EndReason::Blocked)));
    }

    #[test]
    fn the_third_occurrence_draws_and_can_be_undone() {
        let start = "bb./w.w/.w./b...../.../.w./..b w 0 0";
        let round = "64-62 14-17 62-64 17-14 ";
        let mut game = game(Rules::HOUSE, start, &round.repeat(2));
        assert_eq!(game.outcome(), Some(Outcome::draw(EndReason::Repetition)));
        assert_eq!(game.resign(), Err(IllegalMove::GameOver));
        assert!(game.undo());
        assert_eq!(game.outcome(), None);
    }

    #[test]
    fn repetitions_can_be_counted_later_or_not_at_all() {
        let start = "bb./w.w/.w./b...../.../.w./..b w 0 0";
        let round = "64-62 14-17 62-64 17-14 ";
        let mut later = game(Rules::HOUSE, start, &round.repeat(2));
        later.count_repetitions_from(1);
        assert_eq!(later.outcome(), None);
        later.enter("64-62".parse().unwrap()).unwrap();
        assert_eq!(later.outcome(), Some(Outcome::draw(EndReason::Repetition)));
        let endless = Rules::HOUSE.with_draw_plies(0).with_repetition(false);
        let never = game(endless, start, &round.repeat(300));
        assert_eq!((never.outcome(), never.positions_seen_twice().count()), (None, 0));
    }

    #[test]
    fn a_full_board_loses_for_white_or_draws() {
        let last = "wbw/bwb/wbw/bwbbwb/wbw/bwb/w.w b 0 1";
        let outcome = |rules| game(rules, last, "74").outcome();
        assert_eq!(outcome(Rules::TWELVE), Some(Outcome::loss_of(Side::White, EndReason::Blocked)));
        assert_eq!(outcome(Rules::TWELVE_DRAW), Some(Outcome::draw(EndReason::FullBoard)));
    }

    #[test]
    fn other_rules_bring_their_own_start_and_refuse_a_set_up_that_does_not_fit() {
        let opened = |rules: Rules| game(rules, &rules.start().to_string(), "11 22");
        assert_eq!(opened(Rules::HOUSE).replayed_under(Rules::TWELVE), Ok(opened(Rules::TWELVE)));
        let set_up = Game::from_position(Rules::TWELVE, opened(Rules::TWELVE).position());
        let refusal = ReplayError::Start(SetupError::TooManyStones { side: Side::White, most: 9 });
        assert_eq!(set_up.replayed_under(Rules::HOUSE), Err(refusal));
    }

    #[test]
    fn either_side_can_resign_or_lose_on_time() {
        let mut game = Game::new(Rules::HOUSE);
        game.resign_for(Side::Black).unwrap();
        assert_eq!(game.outcome().unwrap().to_string(), "Black resigns");
        assert_eq!(game.lose_on_time(Side::White), Err(IllegalMove::GameOver));
        assert!(game.undo() && game.lose_on_time(Side::White).is_ok());
        assert_eq!(game.outcome(), Some(Outcome::loss_of(Side::White, EndReason::Time)));
    }
}
