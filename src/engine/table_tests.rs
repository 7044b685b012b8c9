//! The search with the embedded tables.

use super::tests::{engine, run};
use super::*;
use crate::rules::testing::{random_game, random_setup};
use crate::rules::{Position, Wdl};
use crate::search::ScoredLine;

pub struct Player {
    engine: Engine,
    pub tables: Tables,
}

impl Player {
    pub fn new(rules: Rules) -> Self {
        Self { engine: engine(Settings::default()), tables: Tables::new(None, rules) }
    }

    fn lines(&mut self, game: &Game, multi_pv: usize) -> Vec<ScoredLine> {
        self.engine.settings.multi_pv = multi_pv;
        run(&mut self.engine, game, &Limits::depth(1)).lines
    }

    fn best(&mut self, game: &Game) -> ScoredLine {
        self.lines(game, 1).remove(0)
    }

    /// Plays both sides to the end. Returns whether the side to move has won.
    fn wins(&mut self, mut game: Game) -> bool {
        let mover = game.position().side_to_move();
        while game.outcome().is_none() {
            game.play(self.best(&game).moves[0]).unwrap();
        }
        game.outcome().unwrap().winner == Some(mover)
    }

    /// Endgames that the mover wins, but not at once.
    pub fn slow_wins(&self, count: usize) -> Vec<(Position, u32)> {
        let mut random = fastrand::Rng::with_seed(1);
        let setups = std::iter::repeat_with(|| random_setup(&mut random).with_quiet_plies(0));
        let endgames =
            setups.filter(|position| position.mover_hand() == 0 && position.material() <= 9);
        let wins = endgames.filter_map(|position| {
            let value = self.tables.probe(&position)?;
            (value > Value::DRAW && value.distance() >= 5).then_some((position, value.distance()))
        });
        wins.take(count).collect()
    }
}

#[test]
fn a_win_is_converted_with_no_ply_to_spare_against_the_longest_defence() {
    let mut player = Player::new(Rules::HOUSE);
    for (position, distance) in player.slow_wins(40) {
        let game = |count| Game::from_position(Rules::HOUSE, position.with_quiet_plies(count));
        let last_count = Rules::HOUSE.draw_plies() - distance;
        assert_eq!(player.best(&game(last_count)).verdict, Value::win(distance).into());
        assert!(player.wins(game(last_count)), "{position}");
        assert!(!player.wins(game(last_count + 1)), "{position}");
    }
}

#[test]
fn a_win_goes_round_positions_that_have_stood_twice() {
    let mut player = Player::new(Rules::STANDARD);
    let (mut detours, mut spoilt) = (0, 0);
    for (position, distance) in player.slow_wins(150) {
        // The best line is played and taken back, twice. Its last position is then closed.
        let mut game = Game::from_position(Rules::STANDARD, position);
        let mut line = Vec::new();
        for _ in 0..2 {
            line.push(player.best(&game).moves[0]);
            game.play(line[line.len() - 1]).unwrap();
        }
        let back = |mv: &Move| Move::slide(mv.to().unwrap(), mv.from().unwrap());
        let mut game = Game::from_position(Rules::STANDARD, game.position());
        let round = [back(&line[0]), back(&line[1]), line[0], line[1]];
        if !round
            .iter()
            .cycle()
            .take(6)
            .all(|&mv| game.play(mv).is_ok() && !game.position().owes_capture())
        {
            continue;
        }
        assert_eq!(game.position().key(), position.key());
        let verdict = player.best(&game).verdict;
        let is_won = player.wins(game);
        assert!(verdict.proven().is_none_or(|wdl| (wdl == Wdl::Win) == is_won), "{position}");
        detours += usize::from(is_won && verdict < Value::win(distance).into());
        spoilt += usize::from(verdict.proven() == Some(Wdl::Draw));
    }
    assert!(detours > 0 && spoilt > 0, "{detours} detours, {spoilt} spoilt");
}

#[test]
fn every_line_has_its_proven_value_and_chances() {
    let (mut player, mut random) = (Player::new(Rules::HOUSE), fastrand::Rng::with_seed(2));
    for _ in 0..50 {
        let game = random_game(Rules::HOUSE, 6, &mut random);
        let lines = player.lines(&game, 256);
        assert_eq!(lines.len(), game.legal_moves().len());
        assert!(lines.is_sorted_by(|better, worse| better.verdict >= worse.verdict));
        for line in lines {
            let value = player.tables.values().move_value(&game.position(), line.moves[0]).unwrap();
            assert_eq!(line.verdict, value.into());
            assert_eq!(line.verdict.chances()[(1 - value.wdl() as i32) as usize], 1000);
        }
    }
}

#[test]
fn the_chosen_draw_leaves_more_ways_to_lose_than_the_average_one() {
    let (mut player, mut random) = (Player::new(Rules::HOUSE), fastrand::Rng::with_seed(3));
    let tables = player.tables.clone();
    let moves_worth = |position: &Position, wanted: fn(Value) -> bool| -> Vec<Move> {
        let moves = position.legal_moves(Rules::HOUSE).into_iter();
        moves.filter(|&mv| wanted(tables.values().move_value(position, mv).unwrap())).collect()
    };
    let (mut chosen, mut average) = (0.0, 0.0);
    for _ in 0..100 {
        let game = random_game(Rules::HOUSE, 4, &mut random);
        let position = game.position();
        if tables.probe(&position) == Some(Value::DRAW) {
            let traps = |mv| {
                moves_worth(&position.after(mv, Rules::HOUSE), |value| value < Value::DRAW).len()
                    as f64
            };
            let draws = moves_worth(&position, |value| value == Value::DRAW);
            let best = player.best(&game).moves[0];
            assert!(draws.contains(&best));
            chosen += traps(best);
            average += draws.iter().copied().map(traps).sum::<f64>() / draws.len() as f64;
        }
    }
    assert!(chosen > 1.3 * average, "{chosen} against {average}");
}

/// How many of `positions` have a mate that a search finds without tables. It must with them too.
fn mates_with_and_without_tables(positions: impl Iterator<Item = Position>) -> usize {
    let mate = |rules, position, nodes| {
        let game = Game::from_position(rules, position);
        run(&mut engine(Settings::default()), &game, &Limits::nodes(nodes)).verdict.mate_in()
    };
    // Nothing is embedded for this count.
    let unaided = Rules::HOUSE.with_draw_plies(19);
    let mates = positions.filter(|&position| mate(unaided, position, 10_000).is_some());
    mates.inspect(|&at| assert!(mate(Rules::HOUSE, at, 100_000).is_some(), "{at}")).count()
}

#[test]
fn tables_at_the_root_hide_no_mate() {
    let wins = Player::new(Rules::HOUSE).slow_wins(60).into_iter();
    assert!(mates_with_and_without_tables(wins.map(|(position, _)| position)) > 5);
}

#[test]
fn tables_within_the_tree_hide_no_mate() {
    let mut random = fastrand::Rng::with_seed(5);
    let stones = Tables::new(None, Rules::HOUSE).most_stones() + 1;
    let setups = std::iter::repeat_with(|| random_setup(&mut random).with_quiet_plies(0));
    let beyond = setups.filter(|at| at.material() == stones && !at.may_place());
    let live = beyond.filter(|at| at.outcome(Rules::HOUSE).is_none() && at.waiter_total() == 4);
    assert!(mates_with_and_without_tables(live.take(150)) > 2);
}
