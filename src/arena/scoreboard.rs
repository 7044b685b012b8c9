//! The running count of the games within one field.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::driver::ForfeitReason;
use super::entrant::Entrant;
use super::plan::{Plan, Tournament};
use super::schedule::{Pair, Schedule, Shard};
use super::scoresheet::{MoveStats, Scoresheet};
use super::stats::{
    Anchor, CrossTable, GameCounts, PairCounts, Rating, Sprt, SprtState, fit_ratings,
};
use crate::board::Side;
use crate::rules::Wdl;

/// After so many copied pairs in a row, no new ones are to be expected.
const MOST_COPIES: u32 = 100;

/// A result of a pair's first engine, and the game's `play`.
type Outcome = (Wdl, u64);

#[derive(Default)]
pub struct Scoreboard {
    /// What is owed, if the games are those of one match, and the only part of it that is.
    pub schedule: Option<Schedule>,
    pub shard: Option<Shard>,
    pub anchor: Option<Anchor>,
    pub field: Vec<EngineStats>,
    pub table: CrossTable,
    pub games: u64,
    pub distinct_games: u64,
    /// The games whose text is kept, with their players' places.
    pub sheets: Vec<([usize; 2], Scoresheet)>,
    /// Of the collection's entrants in `field`.
    places: HashMap<usize, usize>,
    /// For each match, the games in which the first engine had White, and those with Black.
    pairs: BTreeMap<(Pair, usize), [Vec<Outcome>; 2]>,
    /// Of all games and pairs so far.
    plays: HashSet<([usize; 2], u64, Option<u64>)>,
}

#[derive(Clone, Debug, Default)]
pub struct EngineStats {
    pub entrant: Entrant,
    /// From openings that were won, drawn and lost for this engine.
    pub by_opening: [GameCounts; 3],
    pub forfeits: Vec<ForfeitReason>,
    pub moves: MoveStats,
}

/// An SPRT that takes each distinct pair once, in the order of the rounds. So quick games get no
/// head start, and the verdict does not depend on how many games run at once.
pub struct SequentialTest {
    pub state: SprtState,
    pub next_round: u32,
    seen: HashSet<[u64; 2]>,
    copies: u32,
}

impl Scoreboard {
    /// Entrants of one name are told apart by their builds.
    pub fn new(entrants: &[Entrant], field: &[usize], schedule: Option<Schedule>) -> Self {
        let players = Vec::from_iter(field.iter().map(|&number| &entrants[number]));
        let stats = Vec::from_iter(players.iter().map(|&one| {
            let is_shared = players.iter().filter(|other| other.name == one.name).count() > 1;
            let build = one.checksum().filter(|_| is_shared);
            let name = build.map_or(one.name.clone(), |build| format!("{} ({build})", one.name));
            EngineStats { entrant: Entrant { name, ..one.clone() }, ..EngineStats::default() }
        }));
        Self {
            table: CrossTable::new(stats.iter().map(|one| one.entrant.name.clone()).collect()),
            field: stats,
            places: field.iter().copied().zip(0..).collect(),
            schedule,
            ..Self::default()
        }
    }

    /// Counts a game, if both its players are in the field.
    pub fn add(&mut self, sheet: &Scoresheet) {
        let places = sheet.players.map(|player| self.places.get(&player).copied());
        let ([Some(white), Some(black)], Some(result)) = (places, sheet.result.wdl(Side::White))
        else {
            return;
        };
        self.games += 1;
        self.sheets.extend((!sheet.text.is_empty()).then(|| ([white, black], sheet.clone())));
        for (side, place, result) in [(Side::White, white, result), (Side::Black, black, -result)] {
            let stats = &mut self.field[place];
            if let Some(opening) = sheet.opening_value.wdl(side) {
                *stats.by_opening[(Wdl::Win as isize - opening as isize) as usize].of(result) += 1;
            }
            stats.forfeits.extend(sheet.reason.filter(|_| result == Wdl::Loss));
            stats.moves += sheet.stats[side as usize];
        }
        let is_new = self.plays.insert(([white, black], sheet.play, None));
        self.distinct_games += u64::from(is_new);
        self.table.add_game([white, black], result, is_new);
        let (Some(of_match), round) = (sheet.of_match, sheet.round) else { return };
        let (places, is_reversed) = ([white.min(black), white.max(black)], white > black);
        let games = self.pairs.entry((Pair { round, places }, of_match)).or_default();
        let own = &mut games[usize::from(is_reversed)];
        own.push((if is_reversed { -result } else { result }, sheet.play));
        let index = own.len() - 1;
        if let [Some(first), Some(second)] = games.each_ref().map(|games| games.get(index)) {
            let is_new = self.plays.insert((places, first.1, Some(second.1)));
            self.table.add_pair(places, [first.0, second.0], is_new);
        }
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.schedule.as_ref().map(|schedule| &schedule.plan)
    }

    /// Those that are to meet, or else those that have met.
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let later =
            |one| self.table.row(one).filter(move |it| it.0 > one).map(move |it| [one, it.0]);
        let met = || (0..self.field.len()).flat_map(later).collect();
        self.schedule.as_ref().map_or_else(met, |schedule| schedule.pairings().collect())
    }

    /// The pairs that are to be played, each with its shard.
    pub fn pairs(&self) -> impl Iterator<Item = (Pair, Shard)> {
        let all = self.schedule.iter().flat_map(Schedule::pairs);
        all.filter(|&(_, shard)| self.shard.is_none_or(|own| own == shard))
    }

    /// By rank and then by name. Points decide, or in a gauntlet, whose host has more games than
    /// the others, points per game.
    pub fn ranking(&self) -> Vec<(usize, Rating)> {
        let is_gauntlet = self.plan().is_some_and(|it| it.terms.tournament == Tournament::Gauntlet);
        let merit = |player| {
            let games = self.table.total(player).games;
            games.points() / if is_gauntlet { games.total().max(1) as f64 } else { 1.0 }
        };
        let rank =
            |one| 1 + (0..self.field.len()).filter(|&other| merit(other) > merit(one)).count();
        let ratings = fit_ratings(&self.table, self.anchor).into_iter();
        let mut ranking = Vec::from_iter(ratings.map(|rating| (rank(rating.player), rating)));
        ranking.sort_by_key(|(rank, rating)| (*rank, &self.table.names()[rating.player]));
        ranking
    }

    /// The games of `pair` that the only match lacks, as the places of White and Black.
    pub fn owed(&self, pair: Pair) -> impl Iterator<Item = [usize; 2]> {
        let ([first, second], played) = (pair.places, self.pairs.get(&(pair, 0)));
        let games = [[first, second], [second, first]].into_iter().enumerate();
        games.filter(move |(at, _)| played.is_none_or(|all| all[*at].is_empty())).map(|game| game.1)
    }
}

impl EngineStats {
    pub fn forfeits_by(&self, reason: &ForfeitReason) -> usize {
        self.forfeits.iter().filter(|&other| other == reason).count()
    }
}

impl SequentialTest {
    pub fn new(test: Sprt) -> Self {
        let state = test.after(PairCounts::default());
        Self { state, next_round: 1, seen: HashSet::new(), copies: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.state.verdict.is_some() || self.copies >= MOST_COPIES
    }

    /// Takes the pairs after those that it has seen. If it `waits`, it stops before a gap.
    pub fn advance(&mut self, scoreboard: &Scoreboard, waits: bool) {
        let next = (Pair { round: self.next_round, places: [0; 2] }, 0);
        for ((pair, _), [with_white, with_black]) in scoreboard.pairs.range(next..) {
            for (first, second) in with_white.iter().zip(with_black) {
                if self.is_over() || waits && pair.round > self.next_round {
                    return;
                }
                (self.next_round, self.copies) = (pair.round + 1, self.copies + 1);
                if self.seen.insert([first.1, second.1]) {
                    self.state.pair_counts.count([first.0, second.0]);
                    (self.state, self.copies) = (self.state.test.after(self.state.pair_counts), 0);
                }
            }
        }
    }
}
