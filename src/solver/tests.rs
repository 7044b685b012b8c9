//! The solver against one that takes position by position.

use std::collections::HashMap;

use rayon::prelude::*;

use super::plane::{ByRole, Results, Role, has_bit, put_bit};
use super::space::Space;
use super::{Extent, Progress, SolveError, placing, plan, solve, verify};
use crate::cpu::{Portable, with_best_cpu};
use crate::rules::{Position, RuleSet, Rules, Wdl};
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

/// Every position with up to seven stones, and for each move its successor and whether it is a mill.
struct Graph {
    positions: Vec<Position>,
    moves: Vec<Vec<(Option<u32>, bool)>>,
}

impl Graph {
    fn new() -> Self {
        let sectors =
            [6, 7].into_iter().flat_map(|stones| Layer::moving(stones).sectors(RuleSet::House));
        let positions: Vec<_> = sectors.flat_map(positions).collect();
        let numbers: HashMap<_, _, foldhash::fast::FixedState> =
            positions.iter().map(class).zip(0..).collect();
        let moves_of = |position: &Position| {
            let successors =
                position.legal_moves(RuleSet::House).into_iter().map(|mv| position.after(mv));
            successors
                .map(|next| (numbers.get(&class(&next)).copied(), next.quiet_plies() == 0))
                .collect()
        };
        Self { moves: positions.par_iter().map(moves_of).collect(), positions }
    }

    /// Round d finds the positions that are decided in d plies, first for six stones, then seven.
    fn solve(&self, rounds: u32) -> Vec<Value> {
        let mut values = vec![Value::DRAW; self.positions.len()];
        for (stones, round) in
            [6, 7].into_iter().flat_map(|stones| (1..=rounds).map(move |round| (stones, round)))
        {
            let worth = |&(next, is_mill): &(Option<u32>, bool)| {
                let after = next.map_or(Value::loss(0), |next| values[next as usize]);
                (-after).at_distance(if is_mill { 1 } else { after.distance() + 1 })
            };
            let decide = |(number, moves): (usize, &Vec<_>)| {
                let is_open =
                    values[number] == Value::DRAW && self.positions[number].material() == stones;
                let best = is_open.then(|| moves.iter().map(worth).max().unwrap_or(Value::loss(0)));
                best.filter(|best| best.distance() <= round).unwrap_or(values[number])
            };
            values = self.moves.par_iter().enumerate().map(decide).collect();
        }
        values
    }
}

#[test]
fn the_smallest_sectors_equal_those_of_a_naive_solver() {
    let (graph, folder) = (Graph::new(), tempfile::tempdir().unwrap());
    for rules in [Rules::HOUSE, Rules::STANDARD.with_draw_plies(5)] {
        solve(folder.path(), rules, Some(7), &Silence).unwrap();
        let (tables, expected) =
            (Tables::open(folder.path(), rules), graph.solve(rules.draw_plies()));
        graph.positions.par_iter().zip(expected).for_each(|(position, expected)| {
            assert_eq!(tables.probe(position), Some(expected), "{position}");
        });
    }
}

/// With ten stones, mills that take nothing decide games, and half the rows are left out.
#[test]
fn positions_with_protected_stones_agree_with_their_successors() {
    let folder = tempfile::tempdir().unwrap();
    solve(folder.path(), Rules::HOUSE, Some(10), &Silence).unwrap();
    let (tables, mut decided) = (Tables::open(folder.path(), Rules::HOUSE), 0);
    let sectors =
        [8, 9, 10].into_iter().flat_map(|stones| Layer::moving(stones).sectors(RuleSet::House));
    for sector in sectors.filter(|sector| sector.waiter() >= 5) {
        let waiters = Rows::with(sector.waiter())
            .all()
            .iter()
            .filter(|row| row.0.in_mills(crate::board::Board::Plain) == row.0);
        for &Row(waiter) in waiters {
            for column in columns(24 - sector.waiter(), sector.mover) {
                let position =
                    sector.position(Row(!waiter).stones(Portable, column), waiter).unwrap();
                let value = tables.probe(&position).unwrap();
                assert_eq!(Some(value), tables.best_move_value(&position), "{position}");
                decided += usize::from(
                    value != Value::DRAW
                        && !position.mill_targets(crate::board::Board::Plain).is_empty(),
                );
            }
        }
    }
    assert!(decided > 0);
    let sample = Extent::Sample { positions: 50_000, seed: 1 };
    verify(folder.path(), Rules::HOUSE, None, sample, &Silence).unwrap();
}

#[test]
fn wrong_values_under_sound_checksums_fail_the_check() {
    let folder = tempfile::tempdir().unwrap();
    let (short, long) = (Rules::HOUSE.with_draw_plies(1), Rules::HOUSE);
    solve(folder.path(), short, Some(6), &Silence).unwrap();
    assert!(verify(folder.path(), short, None, Extent::Full, &Silence).unwrap() > 169_626);

    use crate::tables::container::{Content, Identity, Reader, Writer};
    let (set, layer) = (|rules| crate::tables::set_folder(folder.path(), rules), Layer::moving(6));
    let identity = |rules| Identity { content: Content::Table, rules, layer };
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

fn made_up_results(space: &Space, layer: Layer, set: RuleSet) -> Results {
    let mut results = ByRole::try_from_fn(|_| space.empty_plane()).unwrap();
    for position in layer.sectors(set).flat_map(positions) {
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
    let layer = Layer { unplaced: 11, stones: 6 };
    let (space, larger) = (Space::new(6), Space::new(7));
    for set in RuleSet::NINE_MEN {
        let placed = made_up_results(&larger, plan::after_placement(layer).unwrap(), set);
        let captured = made_up_results(&space, plan::after_capture(layer), set);
        let results = with_best_cpu!(|cpu| placing::solve(
            cpu,
            set,
            layer,
            [&space, &larger],
            Some(&placed),
            Some(&captured)
        ))
        .unwrap();
        let covered = |position: &Position| {
            Sector::of(position).covers(set, position.mover(), position.waiter())
        };
        for position in layer.sectors(set).flat_map(positions).filter(covered) {
            let moves = position.legal_moves(set).into_iter();
            let expected = moves.map(|mv| -made_up(&position.after(mv))).max().unwrap();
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
