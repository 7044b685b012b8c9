//! The solver against one that takes position by position.

use std::collections::HashMap;

use rayon::prelude::*;

use super::plane::{ByRole, Results, Role, has_bit, put_bit};
use super::space::Space;
use super::writer::Writer;
use super::{Extent, Progress, SolveError, moving, placing, plan, solve, verify};
use crate::board::{Bitboard, Board};
use crate::cpu::{Portable, with_best_cpu};
use crate::rules::{Position, Rules, Setup, Wdl};
use crate::tables::container::{Identity, Reader};
use crate::tables::index::{Row, Rows, columns};
use crate::tables::{Layer, Sector, Tables, Value};

struct Silence;

impl Progress for Silence {
    fn advance(&self, _: &str, _: u64, _: u64) {}
    fn note(&self, _: &str) {}
}

fn positions(sector: Sector) -> impl Iterator<Item = Position> {
    let columns = columns(sector.layer.stones, sector.mover);
    Rows::with(sector.layer.stones).all().iter().flat_map(move |row| {
        let movers = columns.clone().into_iter().map(|column| row.stones(Portable, column));
        movers.map(move |mover| sector.position(mover, row.0 - mover).unwrap())
    })
}

/// The same for all images of a position, and for both colours.
fn class(position: &Position) -> u64 {
    position.canonical().both_sides()
}

/// Every position that a game reaches, and for each move its successor, unless the move wins at
/// once, and whether it leaves the draw count running.
struct Graph {
    positions: Vec<Position>,
    moves: Vec<Vec<(Option<u32>, bool)>>,
}

impl Graph {
    fn new(set: Rules, start: Position) -> Self {
        let key = |at: &Position| (class(at), at.mover_hand(), at.waiter_hand());
        let mut numbers = HashMap::<_, _, foldhash::fast::FixedState>::default();
        let mut graph = Self { positions: vec![start], moves: Vec::new() };
        while let Some(&position) = graph.positions.get(graph.moves.len()) {
            let mut number = |next: Position| {
                *numbers.entry(key(&next)).or_insert_with(|| {
                    graph.positions.push(next.with_quiet_plies(0));
                    graph.positions.len() as u32 - 1
                })
            };
            let successors =
                position.legal_moves(set).into_iter().map(|mv| position.after(mv, set));
            let edge = |next: Position| {
                ((!next.lacks_stones()).then(|| number(next)), next.quiet_plies() > 0)
            };
            let moves = successors.map(edge).collect();
            graph.moves.push(moves);
        }
        graph
    }

    /// Takes the positions with the fewest stones and hands first. Among them, round d finds those
    /// that are decided in d plies.
    fn solve(&self, rounds: u32) -> Vec<Value> {
        let unplaced = |number: usize| {
            u32::from(self.positions[number].mover_hand() + self.positions[number].waiter_hand())
        };
        let stage = |&number: &usize| (unplaced(number), self.positions[number].material());
        let mut order: Vec<_> = (0..self.positions.len()).collect();
        order.sort_by_cached_key(stage);
        let mut values = vec![Value::DRAW; order.len()];
        for numbers in order.chunk_by(|a, b| stage(a) == stage(b)) {
            let placements = unplaced(numbers[0]);
            for round in if placements > 0 { placements..=placements } else { 0..=rounds } {
                let worth = |&(next, is_counted): &(Option<u32>, bool)| {
                    let after = next.map_or(Value::loss(0), |next| values[next as usize]);
                    -after.at_distance(if is_counted {
                        after.distance() + 1
                    } else {
                        placements.max(1)
                    })
                };
                let decide = |&number: &usize| {
                    let best = self.moves[number].iter().map(worth).max().unwrap_or(Value::loss(0));
                    (best != Value::DRAW && best.distance() <= round).then_some((number, best))
                };
                let open = numbers.par_iter().filter(|&&number| values[number] == Value::DRAW);
                let decided: Vec<_> = open.filter_map(decide).collect();
                decided.into_iter().for_each(|(number, value)| values[number] = value);
            }
        }
        values
    }
}

/// Solves and writes the whole game with so many `stones` a side, and reads every position back.
fn check_small_game(rules: Rules, stones: u8) {
    let (rules, folder) = (rules.with_stones(stones), tempfile::tempdir().unwrap());
    solve(folder.path(), rules, None, &Silence).unwrap();
    let graph = Graph::new(rules, Setup::new().hands(stones, stones).build(rules).unwrap());
    let (tables, expected) = (Tables::open(folder.path(), rules), graph.solve(rules.draw_plies()));
    // With four stones the first capture ends no game, so the placing may hold no win.
    let counts = |position: &Position| stones > 3 || position.waiter_hand() > 0;
    for wdl in [Wdl::Win, Wdl::Draw] {
        let mut all = graph.positions.iter().zip(&expected);
        assert!(all.any(|(position, value)| counts(position) && value.wdl() == wdl));
    }
    graph.positions.par_iter().zip(expected).for_each(|(position, expected)| {
        assert_eq!(tables.probe(position), Some(expected), "{position}");
    });
    let sample = Extent::Sample { positions: 1000, seed: 1 };
    assert!(verify(folder.path(), rules, None, sample, &Silence).unwrap() > 500);
}

#[test]
fn the_small_games_of_three_stones_equal_a_naive_solver() {
    check_small_game(Rules::STANDARD.with_draw_plies(4), 3);
    check_small_game(Rules::TWELVE.with_draw_plies(5), 3);
}

/// From four stones on, a game slides, and goes on after a capture.
#[test]
#[ignore = "takes a minute; .ci/run asks for it"]
fn the_small_games_of_four_stones_equal_a_naive_solver() {
    check_small_game(Rules::HOUSE.with_draw_plies(9), 4);
    check_small_game(Rules::TWELVE.with_draw_plies(7), 4);
}

/// The embedded files were written on another machine, by another number of threads.
#[test]
fn the_same_values_give_the_same_bytes() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), Rules::HOUSE);
    solve(folder.path(), rules, Some(7), &Silence).unwrap();
    for identity in [6, 7].map(|stones| Identity::table(rules, Layer::moving(stones))) {
        let written =
            std::fs::read(identity.path(&crate::tables::set_folder(folder.path(), rules)));
        assert!(crate::tables::embedded::find(identity) == Some(&written.unwrap()));
    }
}

#[test]
fn a_full_board_is_lost_or_drawn_as_the_rules_say() {
    let spaces = [23, 24].map(|stones| Space::new(Board::Diagonal, stones));
    for (rules, expected) in [(Rules::TWELVE, Value::loss(0)), (Rules::TWELVE_DRAW, Value::DRAW)] {
        let solution = moving::solve(Portable, rules, spaces.each_ref(), None, &|_| ()).unwrap();
        let column = Row(Bitboard::FULL).column(Portable, Bitboard::from_bits(0xaa_55aa));
        assert_eq!(solution.row(0).value(column), expected);
    }
}

/// With ten stones, mills that take nothing decide games, and half the rows are left out.
#[test]
fn positions_with_protected_stones_agree_with_their_successors() {
    let folder = tempfile::tempdir().unwrap();
    solve(folder.path(), Rules::HOUSE, Some(10), &Silence).unwrap();
    let (tables, mut decided) = (Tables::with_cache(folder.path(), Rules::HOUSE, 1 << 30), 0);
    let sectors =
        [8, 9, 10].into_iter().flat_map(|stones| Layer::moving(stones).sectors(Rules::HOUSE));
    for sector in sectors.filter(|sector| sector.waiter() >= 5) {
        let waiters = Rows::with(sector.waiter())
            .all()
            .iter()
            .filter(|row| row.0.in_mills(Board::Plain) == row.0);
        for &Row(waiter) in waiters {
            for column in columns(24 - sector.waiter(), sector.mover) {
                let position =
                    sector.position(Row(!waiter).stones(Portable, column), waiter).unwrap();
                if position.mill_targets(Rules::HOUSE).is_empty() {
                    continue;
                }
                let value = tables.probe(&position).unwrap();
                assert_eq!(Some(value), tables.best_move_value(&position), "{position}");
                decided += usize::from(value != Value::DRAW);
            }
        }
    }
    assert!(decided > 0);
    let sample = Extent::Sample { positions: 400, seed: 1 };
    verify(folder.path(), Rules::HOUSE, None, sample, &Silence).unwrap();
}

#[test]
fn wrong_values_under_sound_checksums_fail_the_check() {
    let folder = tempfile::tempdir().unwrap();
    let (short, long) = (Rules::HOUSE.with_draw_plies(1), Rules::HOUSE);
    solve(folder.path(), short, Some(6), &Silence).unwrap();
    assert!(verify(folder.path(), short, None, Extent::Full, &Silence).unwrap() > 169_626);

    let (set, layer) = (|rules| crate::tables::set_folder(folder.path(), rules), Layer::moving(6));
    let identity = |rules| Identity::table(rules, layer);
    let reader = Reader::open(&set(short), identity(short)).unwrap().unwrap();
    std::fs::create_dir(set(long)).unwrap();
    let mut writer = Writer::create(&set(long), identity(long)).unwrap();
    (0..reader.chunk_count()).for_each(|chunk| writer.push(&reader.chunk(chunk).unwrap()).unwrap());
    writer.finish().unwrap();
    let checked =
        verify(folder.path(), long, None, Extent::Sample { positions: 1000, seed: 1 }, &Silence);
    assert!(matches!(checked, Err(SolveError::WrongValue { .. })));
}

/// A made-up outcome for the mover, which symmetries leave alone.
fn made_up(position: &Position) -> Value {
    match fastrand::Rng::with_seed(class(position)).u32(..16) {
        0 => Value::loss(1),
        1 => Value::DRAW,
        _ => Value::win(1),
    }
}

fn made_up_results(space: &Space, layer: Layer, rules: Rules) -> Results {
    let mut results = ByRole::try_from_fn(|_| space.empty_plane()).unwrap();
    for position in layer.sectors(rules).flat_map(positions) {
        let address = space.address(!position.free());
        let (role, winner) = match made_up(&position).wdl() {
            Wdl::Draw => continue,
            Wdl::Win => (Role::Winner, position.mover()),
            Wdl::Loss => (Role::Loser, position.waiter()),
        };
        put_bit(
            results[role].row_mut(address.row()),
            space.column(Portable, address, winner),
            true,
        );
    }
    results
}

/// Real inputs would take the whole game's solve, so the next ply's results are made up.
#[test]
fn a_placing_layer_follows_from_the_next_ply() {
    for (set, rules) in [Rules::HOUSE, Rules::STANDARD, Rules::TWELVE].map(|it| (it, it)) {
        let layer = Layer { unplaced: 2 * set.stones() - 7, stones: 6 };
        let [space, larger] = [6, 7].map(|stones| Space::new(set.board(), stones));
        let placed = made_up_results(&larger, plan::after_placement(layer).unwrap(), rules);
        let captured = made_up_results(&space, plan::after_capture(layer), rules);
        let (spaces, placed, captured) = ([&space, &larger], Some(&placed), Some(&captured));
        let results =
            with_best_cpu!(|cpu| placing::solve(cpu, rules, layer, spaces, placed, captured))
                .unwrap();
        let covered = |position: &Position| {
            Sector::of(position).covers(rules, position.mover(), position.waiter())
        };
        for position in layer.sectors(rules).flat_map(positions).filter(covered) {
            let moves = position.legal_moves(set).into_iter();
            let expected = moves.map(|mv| -made_up(&position.after(mv, rules))).max().unwrap();
            let address = space.address(!position.free());
            let is = |role: Role, winner| {
                has_bit(results[role].row(address.row()), space.column(Portable, address, winner))
            };
            let found = [is(Role::Winner, position.mover()), is(Role::Loser, position.waiter())];
            assert_eq!(
                found,
                [expected > Value::DRAW, expected < Value::DRAW],
                "{position} under {set}"
            );
        }
    }
}
