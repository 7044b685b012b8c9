//! The solver against one that takes position by position.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use rayon::prelude::*;
use tempfile::TempDir;

use super::plane::ByRole;
use super::solution::Solution;
use super::space::Spaces;
use super::step::Step;
use super::writer::Writer;
use super::{Extent, Progress, SolveError, encode, moving, solve, verify};
use crate::board::Bitboard;
use crate::cpu::Portable;
use crate::rules::testing::{naive, random_rules, random_setup_under};
use crate::rules::{Game, Position, Rules, Switch};
use crate::tables::container::{Identity, Reader};
use crate::tables::index::{Row, Rows, columns};
use crate::tables::{Layer, Sector, Tables, Value, set_folder};
use crate::{Engine, Limits, Settings};

struct Silence;

impl Progress for Silence {
    fn advance(&self, _: &str, _: u64, _: u64) {}
    fn note(&self, _: &str) {}
}

fn sample(sample: u64) -> Extent {
    Extent { sample, seed: 1, is_full: false }
}

fn solved(rules: Rules, max_stones: Option<u8>) -> (TempDir, Tables) {
    let folder = TempDir::new().unwrap();
    solve(folder.path(), rules, max_stones, &Silence).unwrap();
    let tables = Tables::with_cache(folder.path(), rules, 1 << 30);
    (folder, tables)
}

/// Lasker Morris and random rules, with so many `stones` a side.
fn small_games(stones: u32, seeds: RangeInclusive<u64>) -> impl Iterator<Item = Rules> {
    let rules = seeds.map(|seed| random_rules(&mut fastrand::Rng::with_seed(seed)));
    [Rules::LASKER].into_iter().chain(rules).map(move |it| it.with_value(Switch::Stones, stones))
}

/// A move's value, from the one that it leads to.
fn worth(position: &Position, rules: Rules, is_counted: bool, after: Value) -> Value {
    let unplaced = position.mover_hand() + position.waiter_hand();
    -after.at_distance(match is_counted {
        true => after.distance() + 1,
        false if position.must_place(rules) => unplaced.into(),
        false => 1,
    })
}

/// Every position that a game reaches, after one that stands for all that have ended it.
struct Graph {
    positions: Vec<Position>,
    /// Twice the number of each successor, plus 1 if the draw count runs on.
    moves: Vec<Box<[u32]>>,
}

impl Graph {
    fn new(rules: Rules) -> Self {
        let mut numbers = HashMap::default();
        let mut graph = Self { positions: vec![rules.start(); 2], moves: vec![Box::default()] };
        while let Some(&position) = graph.positions.get(graph.moves.len()) {
            let mut number = |next: Position| {
                let class = next.canonical();
                *numbers.entry((class.stones_and_hands(), class.bans())).or_insert_with(|| {
                    graph.positions.push(next.with_quiet_plies(0));
                    graph.positions.len() as u32 - 1
                })
            };
            let edge = |mv| match position.after(mv, rules) {
                next if next.lacks_stones() => 0,
                next => 2 * number(next) + next.quiet_plies(),
            };
            let moves = position.legal_moves(rules).into_iter().map(edge).collect();
            graph.moves.push(moves);
        }
        graph
    }

    /// Takes the positions with the least material first. Among them, round d finds those that are
    /// decided in d plies. Mills that take nothing stay among them, so it starts again with what it
    /// has found until nothing is new.
    fn solve(&self, rules: Rules) -> Vec<Value> {
        let material = |&number: &usize| self.positions[number].material();
        let mut order: Vec<_> = (1..self.positions.len()).collect();
        order.sort_by_cached_key(material);
        let mut values = vec![Value::DRAW; self.positions.len()];
        values[0] = Value::loss(0);
        for stage in order.chunk_by(|a, b| material(a) == material(b)) {
            let is_spared = |&edge: &u32| {
                edge > 0 && edge % 2 == 0 && material(&(edge as usize / 2)) == material(&stage[0])
            };
            let has_spared = stage.iter().any(|&number| self.moves[number].iter().any(is_spared));
            loop {
                let earlier = values.clone();
                stage.iter().for_each(|&number| values[number] = Value::DRAW);
                self.run_rounds(rules, stage.to_vec(), &earlier, &mut values);
                if !has_spared || values == earlier {
                    break;
                }
            }
        }
        values
    }

    fn run_rounds(
        &self,
        rules: Rules,
        mut open: Vec<usize>,
        earlier: &[Value],
        values: &mut [Value],
    ) {
        for round in 0.. {
            let decide = |&number: &usize| {
                let position = &self.positions[number];
                let worth = |&edge: &u32| {
                    let known = if edge % 2 == 1 { &*values } else { earlier };
                    worth(position, rules, edge % 2 == 1, known[edge as usize / 2])
                };
                let best = self.moves[number].iter().map(worth).max().unwrap_or(Value::loss(0));
                let is_due = best.distance() <= round.min(position.plies_left(rules));
                (best != Value::DRAW && (is_due || position.must_place(rules)))
                    .then_some((number, best))
            };
            let decided: Vec<_> = open.par_iter().filter_map(decide).collect();
            if decided.is_empty() && round > 0 {
                return;
            }
            decided.into_iter().for_each(|(number, value)| values[number] = value);
            open.retain(|&number| values[number] == Value::DRAW);
        }
    }
}

/// Solves and writes the whole game, and reads every position back.
fn check_whole_game(rules: Rules) {
    let ((folder, tables), graph) = (solved(rules, None), Graph::new(rules));
    let expected = graph.solve(rules);
    println!("{rules}: {} positions", expected.len());
    assert!(expected[1..].iter().any(|value| value.distance() > 1));
    let embedded = Tables::new(None, rules);
    graph.positions.par_iter().zip(&expected).skip(1).for_each(|(position, &expected)| {
        assert_eq!(tables.probe(position), Some(expected), "{position} under {rules}");
        assert!(embedded.probe(position).is_none_or(|it| it == expected), "{position}: {rules}");
    });
    // What a search proves without the set is true as well.
    let mut engine = Engine::new(Settings { hash_mib: 1, ..Settings::default() });
    let (all, mut proofs) = (graph.positions.iter().zip(&expected), 0);
    for (&position, expected) in all.skip(1).step_by(expected.len() / 200) {
        let game = Game::from_position(rules.with_repetition(false), position);
        let proven = engine.search(&game, &Limits::nodes(5_000)).verdict.proven();
        assert!(proven.is_none_or(|wdl| wdl == expected.wdl()), "{position} under {rules}");
        proofs += usize::from(proven.is_some());
    }
    assert!(proofs > 0);
    assert!(verify(folder.path(), rules, None, sample(1000), &Silence).unwrap() > 500);
}

/// The value of a live `position` must be that of its best move, by the naive generator.
fn check_by_successors(tables: &Tables, position: &Position) -> Value {
    let (rules, value) = (tables.rules(), tables.probe(position).unwrap());
    let worth = |(_, next): (_, Position)| {
        worth(position, rules, next.quiet_plies() > 0, tables.probe(&next).unwrap())
    };
    let best = naive::successors(position, rules).into_iter().map(worth).max();
    assert_eq!(Some(value), best, "{position} under {rules}");
    value
}

#[test]
fn small_games_of_three_stones_equal_a_naive_solver() {
    small_games(3, 2..=5).for_each(check_whole_game);
}

/// From four stones on, a game goes on after a capture.
#[test]
#[ignore = "takes minutes; .ci/run asks for it"]
fn small_games_of_four_stones_equal_a_naive_solver() {
    small_games(4, 2..=2).for_each(check_whole_game);
}

/// Five stones make two mills, which a second capture and a ban need. They are too many for the
/// naive solver, so set-ups that are rich in mills are held against their successors.
#[test]
#[ignore = "takes minutes; .ci/run asks for it"]
fn small_games_of_five_stones_agree_with_their_successors() {
    for rules in small_games(5, 5..=6) {
        println!("{rules}");
        let ((_folder, tables), embedded) = (solved(rules, None), Tables::new(None, rules));
        (0..30_000).into_par_iter().for_each(|seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut setups = std::iter::repeat_with(|| random_setup_under(rules, &mut random));
            let is_covered = |at: &Position| Sector::of(at).covers(rules, at.mover(), at.waiter());
            let is_fit = |at: &Position| {
                let is_large = at.mover().len() + u32::from(seed % 2 == 0) * 5 >= 4;
                let is_uncounted = at.quiet_plies() == 0 || !at.must_place(rules);
                is_large && is_uncounted && is_covered(at) && at.outcome(rules).is_none()
            };
            let position = setups.find(is_fit).unwrap();
            let value = check_by_successors(&tables, &position);
            assert!(embedded.probe(&position).is_none_or(|it| it == value), "{position}: {rules}");
        });
    }
}

/// The positions of the moving phase with these movers and any so many waiters.
fn against_any(mover: Bitboard, waiters: u8) -> impl ParallelIterator<Item = Position> {
    let layer = Layer::moving(mover.len() as u8 + waiters);
    let position = move |column| layer.position(mover, Row(!mover).stones(Portable, column));
    columns(24 - mover.len() as u8, waiters).into_par_iter().filter_map(position)
}

#[test]
fn a_ban_and_a_second_capture_change_what_slides_are_worth() {
    let plain: Rules = "twelve,stones=5,flying=no,draw=3".parse().unwrap();
    let (_folder, without) = solved(plain, Some(9));
    for (switch, text, distances) in [
        (Switch::MillReturn, "w.w/www/.../....../bbb/..b/... w 0 0", [1, 3]),
        (Switch::Captures, ".ww/w../.../w...../bbb/..b/w.. w 0 0", [3, 1]),
    ] {
        let (_folder, tables) = solved(plain.with_value(switch, 1), Some(9));
        let position = Position::parse(text, plain).unwrap();
        let values = [&without, &tables].map(|tables| check_by_successors(tables, &position));
        assert_eq!(values, distances.map(Value::win));
        let is_tried = |at: &Position| at.key().is_multiple_of(3) && at.outcome(plain).is_none();
        let others = against_any(position.mover(), 4).filter(is_tried);
        let differs = |at: &Position| Some(check_by_successors(&tables, at)) != without.probe(at);
        assert!(others.filter(differs).count() > 10);
    }
}

/// With ten stones, mills that take nothing decide games, and half the rows are left out.
#[test]
fn positions_with_protected_stones_agree_with_their_successors() {
    let (rules, (folder, tables)) = (Rules::HOUSE, solved(Rules::HOUSE, Some(10)));
    for (protected, others) in [(5, 3), (5, 4), (5, 5), (6, 3), (6, 4), (7, 3)] {
        let waiters = Rows::with(protected).all().par_iter().map(|row| row.0);
        let waiters = waiters.filter(|&waiter| waiter.in_mills(rules.board()) == waiter);
        let positions =
            waiters.flat_map(|waiter| against_any(waiter, others)).map(|it| it.passed());
        let offers = positions.filter(|position| !position.mill_targets(rules).is_empty());
        assert!(offers.map(|position| check_by_successors(&tables, &position)).count() > 0);
    }
    verify(folder.path(), rules, None, sample(400), &Silence).unwrap();
}

/// Other bytes for the same values are a new format, on whichever machine they are written.
#[test]
fn the_same_values_give_the_same_bytes() {
    let (rules, (folder, _)) = (Rules::HOUSE, solved(Rules::HOUSE, Some(7)));
    let path = Identity::table(rules, Layer::moving(7)).path(&set_folder(folder.path(), rules));
    assert_eq!(crc32fast::hash(&std::fs::read(path).unwrap()), 2_581_427_820);
}

#[test]
fn a_full_board_is_lost_or_drawn_as_the_rules_say() {
    let (spaces, load) = (&Spaces::new(Rules::TWELVE.board(), 24).unwrap(), &|_, _| Ok(None));
    for (rules, expected) in [(Rules::TWELVE, Value::loss(0)), (Rules::TWELVE_DRAW, Value::DRAW)] {
        let step = Step { cpu: Portable, rules, spaces, load, tables: Tables::new(None, rules) };
        let solutions = moving::solve(&step, Layer::moving(24), &|_| ()).unwrap();
        let column = Row(Bitboard::FULL).column(Portable, Bitboard::from_bits(0xaa_55aa));
        assert_eq!(solutions[0].row(0).value(column), expected);
    }
}

/// No game that a test can solve has them, so they are made up.
#[test]
fn distances_past_255_are_kept() {
    use super::frontier::{Found, Frontier};
    use super::plane::Role;

    let (rules, layer) = (Rules::STANDARD.with_draw_plies(0), Layer::SMALLEST);
    let (folder, spaces) = (TempDir::new().unwrap(), Spaces::new(rules.board(), 6).unwrap());
    let space = spaces.with(6);
    let results = ByRole::try_from_fn(|_| space.empty_plane()).unwrap();
    let mut solution = Solution::new(rules, layer, space, results).unwrap();
    // A row without symmetries of its own, in which no game is over.
    let number = (0..).find(|&row| space.own_symmetries(row).count() == 1).unwrap();
    let distances = [126, 127, 128, 255, 256, 300, 1000, Value::LONGEST];
    let cases: Vec<_> = Role::BOTH.iter().flat_map(|&it| distances.map(|far| (it, far))).collect();
    let cases = columns(6, 3).into_iter().zip(cases);
    for (column, (role, distance)) in cases.clone() {
        let (mut found, mut fresh) =
            (Found::default(), Frontier::new(space.scratch_plane().unwrap(), space.rows.len()));
        found.add_columns(number, &[column ^ (role.flip() as u32 % 64)]);
        fresh.replace(&[found]);
        solution.enter(Portable, role, &fresh, distance).unwrap();
    }
    let writer = Writer::create(folder.path(), Identity::table(rules, layer)).unwrap();
    encode::write_table(Portable, rules, &solution, [&solution].into_iter(), writer).unwrap();
    for (column, (role, distance)) in cases {
        let (row, tables) = (space.row(number), Tables::open(folder.path(), rules));
        let mover = row.stones(Portable, column);
        let expected = if role == Role::Winner { Value::win } else { Value::loss }(distance);
        assert_eq!(tables.probe(&layer.position(mover, row.0 - mover).unwrap()), Some(expected));
    }
}

#[test]
fn wrong_values_under_sound_checksums_fail_the_check() {
    let (short, long) = (Rules::HOUSE.with_draw_plies(1), Rules::HOUSE);
    let (folder, _) = solved(short, Some(6));
    assert!(
        verify(folder.path(), short, None, Extent { is_full: true, ..sample(1) }, &Silence)
            .unwrap()
            > 169_626
    );

    let set = |rules| set_folder(folder.path(), rules);
    let identity = |rules| Identity::table(rules, Layer::SMALLEST);
    let reader = Reader::open(&set(short), identity(short)).unwrap().unwrap();
    std::fs::create_dir(set(long)).unwrap();
    let mut writer = Writer::create(&set(long), identity(long)).unwrap();
    (0..reader.chunk_count()).for_each(|chunk| writer.push(&reader.chunk(chunk).unwrap()).unwrap());
    writer.finish().unwrap();
    // The full check gets no sample, so that it is the second solve which tells.
    let errors = [sample(1000), Extent { is_full: true, seed: 2, sample: 0 }]
        .map(|extent| verify(folder.path(), long, None, extent, &Silence));
    assert!(errors.iter().all(|it| matches!(it, Err(SolveError::WrongValue { .. }))));
}

/// The bounds on a ban are told apart only by counts that run out, and by a second way from mill to
/// mill, which takes six stones.
#[test]
#[ignore = "takes minutes; .ci/run asks for it"]
fn small_games_with_bans_agree_with_their_successors() {
    let rules: Rules = "morabaraba,stones=6,draw=7,endgame-draw=4".parse().unwrap();
    let (_folder, tables) = solved(rules, Some(11));
    let returns = |stones: Bitboard| {
        let slides = stones.in_mills(rules.board()).into_iter().map(Bitboard::from);
        slides
            .map(|it| {
                ((stones - it).completing_mills(rules.board())
                    & (it.neighbours(rules.board()) - stones))
                    .len()
            })
            .sum::<u32>()
    };
    for (stones, others, step) in [(5, 4, 10), (6, 4, 60), (6, 5, 200)] {
        let movers = Rows::with(stones).all().par_iter().filter(|row| returns(row.0) > 0);
        let positions = movers.flat_map(|row| against_any(row.0, others));
        let is_tried =
            |at: &Position| (at.key() % 1009).is_multiple_of(step) && at.outcome(rules).is_none();
        assert!(
            positions.filter(is_tried).map(|it| check_by_successors(&tables, &it)).count() > 100
        );
    }
}
