//! Solved values. They are checked as far as a small solve goes, and in full for each set that is in
//! the folder `MUEHLE_FULL_TABLES`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use muehle::{Game, Position, Rules, Setup, Side, Tables};

use crate::rows;
use crate::support::{Dialogue, lines_of, muehle};

const SMALL_SOLVE: usize = 9;

static HOUSE: LazyLock<Set> = LazyLock::new(|| Set::new(Rules::HOUSE));
static STANDARD: LazyLock<Set> = LazyLock::new(|| Set::new(Rules::STANDARD.with_draw_plies(0)));
static TWELVE: LazyLock<Set> = LazyLock::new(|| Set::new(Rules::TWELVE_DRAW.with_draw_plies(0)));

struct Set {
    folder: PathBuf,
    is_whole: bool,
    tables: Tables,
}

impl Set {
    fn new(rules: Rules) -> Self {
        Self::solved(rules, Some(SMALL_SOLVE))
    }

    /// The whole game of a rules text, with no draw count.
    fn small_game(text: &str) -> Self {
        Self::solved(text.parse::<Rules>().unwrap().with_draw_plies(0), None)
    }

    fn solved(rules: Rules, max_stones: Option<usize>) -> Self {
        let name = format!("{}-{}", rules.name(), rules.draw_plies());
        let full = std::env::var_os("MUEHLE_FULL_TABLES").map(|all| PathBuf::from(all).join(&name));
        let full = full.filter(|folder| folder.exists());
        let (is_there, is_whole) = (full.is_some(), full.is_some() || max_stones.is_none());
        let folder = full.unwrap_or_else(|| PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(&name));
        println!("{name}: {}", if is_whole { "whole" } else { "endgames only" });
        let set = Self { tables: Tables::new(Some(&folder), rules), folder, is_whole };
        if !is_there {
            std::fs::remove_dir_all(&set.folder).ok();
            let limit = max_stones.map(|stones| format!("--max-stones={stones}"));
            set.solve(limit.as_deref().as_slice());
        }
        set
    }

    fn solve(&self, flags: &[&str]) -> Vec<String> {
        let rules = self.tables.rules();
        let (set, plies) = (rules.name(), rules.draw_plies().to_string());
        let mut solve = muehle(&["solve", "--rules", &set, "--draw-plies", &plies, "--out"]);
        lines_of(solve.arg(&self.folder).args(flags).output().unwrap())
    }

    /// Whether the tables know the value of `fen`, which must be `expected` then. They may lack a
    /// placing position, as those of the reference are set up at random.
    fn knows(&self, fen: &str, expected: &str) -> bool {
        let position = Position::parse(fen, self.tables.rules()).unwrap();
        let value = self.tables.probe(&position).map(|value| value.wdl().to_string());
        let stones = fen.split(' ').next().unwrap().matches(['w', 'b']).count();
        let is_solved =
            position.in_hand(Side::Black) == 0 && (self.is_whole || stones <= SMALL_SOLVE);
        assert!(value.as_ref().map_or(!is_solved, |value| value == expected), "{fen}: {value:?}");
        value.is_some()
    }

    /// How many of the values in `file` are known, and how many it has.
    fn check_values(
        &self,
        file: &str,
        fen: impl Fn(&HashMap<String, String>) -> String,
    ) -> [usize; 2] {
        let rows = rows(file);
        let known = rows.iter().filter(|row| self.knows(&fen(row), &row["value"])).count();
        println!("{file}: {known} of {} known", rows.len());
        [known, rows.len()]
    }

    /// The wins, draws and losses by the mover's and the waiter's stones, and then their hands.
    fn counts(&self) -> HashMap<[u64; 4], [u64; 3]> {
        let sector = |line: &String| {
            let mut numbers = line.split('\t').map(|field| field.parse().unwrap());
            let [own, other, won, drawn, lost, own_hand, other_hand] =
                [(); _].map(|()| numbers.next().unwrap_or(0));
            ([own, other, own_hand, other_hand], [won, drawn, lost])
        };
        self.solve(&["--counts"])[1..].iter().map(sector).collect()
    }

    /// Checks that the sectors which this set has are in the order of `file`, and counts them.
    fn check_ranks(&self, file: &str) -> usize {
        let (counts, mut ranked) = (self.counts(), Vec::new());
        for row in rows(file) {
            let [own, other, own_hand, other_hand] = sector_of(&row);
            let pair = [sector_of(&row), [other, own, other_hand, own_hand]];
            // No game has the twin of a sector in which the mover's stones are all in hand.
            let [twin_lost, twin_drawn, twin_won] = counts.get(&pair[1]).unwrap_or(&[0; 3]);
            if let Some([won, drawn, lost]) = counts.get(&pair[0]) {
                let (won, drawn, lost) = (won + twin_won, drawn + twin_drawn, lost + twin_lost);
                let share = (2 * won + drawn) as f64 / (2 * (won + drawn + lost)) as f64;
                ranked.push((row["rank"].parse::<i32>().unwrap(), share, pair[0]));
            }
        }
        ranked.sort_by_key(|&(rank, ..)| rank);
        for pair in ranked.windows(2) {
            // Malom gives some equal shares ranks of their own.
            let is_in_order = pair[0].1.total_cmp(&pair[1].1) == pair[0].0.cmp(&pair[1].0);
            assert!(is_in_order || pair[0].1 == pair[1].1, "{pair:?}");
        }
        ranked.len()
    }

    /// Checks the starts of Malom's `game` that this set has, and counts them.
    fn check_starts(&self, game: &str) -> usize {
        let check = |row: &HashMap<String, String>| {
            let [white, black] = numbers(row, ["white_stones", "black_stones"]).map(|it| it as u8);
            let rules = self.tables.rules();
            let is_solved = rules.slides_early() || white == rules.stones();
            let start = Setup::new().hands(white, black).build(rules).ok().filter(|_| is_solved)?;
            assert_eq!(
                self.tables.probe(&start).unwrap().wdl().to_string(),
                row["value"],
                "{row:?}"
            );
            Some(())
        };
        rows("public/malom-starts.tsv")
            .iter()
            .filter(|it| it["rules"] == game)
            .filter_map(check)
            .count()
    }
}

fn sector_of(row: &HashMap<String, String>) -> [u64; 4] {
    let names = ["mover_board", "waiter_board", "mover_hand", "waiter_hand"];
    names.map(|name| row.get(name).map_or(0, |count| count.parse().unwrap()))
}

fn numbers<const N: usize>(row: &HashMap<String, String>, names: [&str; N]) -> [u64; N] {
    names.map(|name| row[name].parse().unwrap())
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_value_holds() {
    for (set, name) in [(&HOUSE, "house"), (&STANDARD, "standard"), (&TWELVE, "twelve")] {
        let file = format!("reference/values-{name}.tsv");
        assert!(set.check_values(&file, |row| row["fen"].clone())[0] > 100);
    }
}

/// Half of the moves close a mill if they can, so the games reach the edge of what is covered.
#[test]
#[ignore = "needs MUEHLE_FULL_TABLES"]
fn a_whole_set_knows_every_position_of_any_game() {
    let mut random = fastrand::Rng::with_seed(1);
    let sets = [&HOUSE, &STANDARD, &TWELVE];
    assert!(sets.iter().any(|set| set.is_whole), "MUEHLE_FULL_TABLES has no set");
    for set in sets.into_iter().filter(|set| set.is_whole) {
        for _ in 0..300 {
            let mut game = Game::new(set.tables.rules());
            while game.outcome().is_none() && game.moves().len() < 26 {
                assert!(set.tables.probe(&game.position()).is_some(), "{}", game.position());
                let moves = game.legal_moves();
                let mills: Vec<_> = moves.iter().filter(|mv| mv.capture().is_some()).collect();
                let mill = random.choice(mills).filter(|_| random.bool());
                game.play(*mill.or_else(|| random.choice(&moves)).unwrap()).unwrap();
            }
        }
    }
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_critical_move_keeps_the_value() {
    for set in [&HOUSE, &STANDARD] {
        let (rules, mut checked) = (set.tables.rules(), 0);
        let mut engine = Dialogue::start(&["--strict", "--option", "Notation=wmd"]);
        engine.send(&format!("setoption name Rules value {}", rules.name()));
        engine.send(&format!("setoption name DrawPlies value {}", rules.draw_plies()));
        engine.send(&format!("setoption name TablePath value {}", set.folder.display()));
        for row in rows(&format!("reference/critical-{}.tsv", rules.name())) {
            let is_known = set.knows(&row["fen"], &row["value"]);
            assert!(is_known || !set.is_whole, "{row:?}");
            if is_known && (set.is_whole || row["fen"].split(' ').nth(3) == Some("0")) {
                let answer =
                    engine.ask(&format!("position fen {}\ngo depth 1", row["fen"]), "bestmove");
                let best = answer.split(' ').next().unwrap();
                assert!(
                    row["moves_that_keep_it"].split(' ').any(|mv| mv == best),
                    "{row:?}: {best}"
                );
                checked += 1;
            }
        }
        assert!(checked > 100);
    }
}

/// The position text of a row of Malom's values.
fn fen(row: &HashMap<String, String>) -> String {
    const POINTS: &str =
        "a7 d7 g7 / b6 d6 f6 / c5 d5 e5 / a4 b4 c4 e4 f4 g4 / c3 d3 e3 / b2 d2 f2 / a1 d1 g1";
    let side = if row["mover_hand"] == row["waiter_hand"] { 'w' } else { 'b' };
    let [white, black] = if side == 'w' { ["mover", "waiter"] } else { ["waiter", "mover"] };
    let mark = |point: &str| match point {
        "/" => '/',
        _ if row[white].contains(point) => 'w',
        _ if row[black].contains(point) => 'b',
        _ => '.',
    };
    let board: String = POINTS.split(' ').map(mark).collect();
    format!("{board} {side} {} {} 0", row[&format!("{white}_hand")], row[&format!("{black}_hand")])
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_value_of_malom_holds() {
    assert!(STANDARD.check_values("public/malom-values.tsv", fen)[0] > 100);
    let [known, all] =
        TWELVE.check_values("public/malom-twelve-values.tsv", |row| row["fen"].clone());
    assert!(known == all || !TWELVE.is_whole);
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn the_embedded_plies_of_lasker_morris_have_the_values_of_malom() {
    let tables = Tables::new(None, Rules::LASKER.with_draw_plies(0));
    for row in rows("public/malom-lasker-values.tsv") {
        let value = tables.probe(&Position::parse(&row["fen"], tables.rules()).unwrap());
        assert_eq!(value.map(|it| it.wdl().to_string()).as_ref(), Some(&row["value"]), "{row:?}");
    }
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_sector_has_the_expected_counts() {
    for (set, file) in
        [(&STANDARD, "public/moving-counts.tsv"), (&TWELVE, "reference/counts-twelve.tsv")]
    {
        let counts = set.counts();
        for row in rows(file) {
            let sector = sector_of(&row);
            if set.is_whole || sector[0] + sector[1] <= SMALL_SOLVE as u64 {
                assert_eq!(counts[&sector], numbers(&row, ["win", "draw", "loss"]), "{sector:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn twelve_mens_sectors_rank_as_in_malom() {
    assert!(TWELVE.check_ranks("public/malom-twelve-ranks.tsv") >= 10);
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn small_games_have_the_values_of_malom() {
    let lasker = Set::small_game("lasker,stones=5");
    assert_eq!(lasker.check_starts("lasker"), 9);
    assert_eq!(lasker.check_ranks("public/malom-lasker-ranks.tsv"), 180);
    for (game, stones) in [("standard", 3), ("standard", 4), ("twelve-draw", 3), ("twelve-draw", 4)]
    {
        assert_eq!(Set::small_game(&format!("{game},stones={stones}")).check_starts(game), 1);
    }
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn endgames_in_which_mills_are_always_safe_have_the_shares_of_loewer() {
    let text = "standard,protection=always";
    let counts = Set::new(text.parse::<Rules>().unwrap().with_draw_plies(0)).counts();
    let rows = rows("public/loewer-moving-shares.tsv");
    let solved =
        rows.iter().filter(|it| it["rules"] == text && counts.contains_key(&sector_of(it)));
    let check = |row: &HashMap<String, String>| {
        let counts = counts[&sector_of(row)];
        for (count, name) in counts.into_iter().zip(["win_pct", "draw_pct", "loss_pct"]) {
            let share = 100.0 * count as f64 / counts.iter().sum::<u64>() as f64;
            let printed =
                if count > 0 && share < 0.05 { "0+".into() } else { format!("{share:.1}") };
            assert_eq!(if count == 0 { "0" } else { &printed }, row[name], "{row:?}");
        }
    };
    assert!(solved.map(check).count() >= 10);
}

#[test]
#[ignore = "needs MUEHLE_REFERENCE"]
fn every_value_under_other_switches_holds() {
    let mut sets = HashMap::new();
    let is_known = |row: &&HashMap<String, String>| {
        let solve = |text: &String| Set::new(text.parse().unwrap());
        let set = sets.entry(row["rules"].clone()).or_insert_with_key(solve);
        let is_known = set.knows(&row["fen"], &row["value"]);
        assert!(is_known || !set.is_whole, "{row:?}");
        is_known
    };
    assert!(rows("reference/values-switches.tsv").iter().filter(is_known).count() > 100);
}
