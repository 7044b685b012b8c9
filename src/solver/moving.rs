//! A layer of the moving phase: mills settle distance 1, and round d settles distance d.

use std::io;

use rayon::prelude::*;

use super::capture::Capture;
use super::flights::Flights;
use super::frontier::{Fresh, Frontier};
use super::moves::{Kind, Link, Question, links, slide};
use super::plane::{ByRole, Plane, Results, Role, has_bit, put_bit, wordwise, zeroed};
use super::solution::Solution;
use super::space::{Space, Workspace};
use super::spared_mills;
use super::unmove::{Unmoves, keep};
use crate::board::Point;
use crate::cpu::{Cpu, prefetch};
use crate::rules::{FLYING_STONES, Rules};
use crate::tables::Layer;
use crate::tables::index::Rows;

/// Solves the moving positions of `space`, given those of `smaller`. Reports each finished round.
pub fn solve<'a>(
    cpu: impl Cpu,
    rules: Rules,
    [smaller, space]: [&'a Space; 2],
    captured: Option<Results>,
    report_round: &dyn Fn(u32),
) -> io::Result<Solution<'a>> {
    let mut rounds = Rounds::new(cpu, rules, [smaller, space], captured)?;
    if usize::from(space.stones) == Point::COUNT && rules.draws_full_board() {
        return Ok(rounds.solution);
    }
    let mut frontier = ByRole([rounds.frontier(|_, _, _| Fresh::default()), rounds.blocked()]);
    for distance in 0.. {
        for mover in Role::BOTH {
            rounds.enter(mover, &mut frontier[mover].rows, distance)?;
        }
        report_round(distance);
        if distance >= rules.count_limit(false)
            || (distance > 0 && frontier.0.iter().all(Frontier::is_empty))
        {
            break;
        }
        frontier =
            ByRole(Role::BOTH.map(|mover| rounds.next(mover, &frontier[!mover], distance == 0)));
    }
    let mut solution = rounds.solution;
    if rules.spares_mills() {
        spared_mills::settle(cpu, rules, &mut solution);
    }
    Ok(solution)
}

/// What one role's half of a round starts from.
struct Round<'a> {
    mover: Role,
    /// What the round before decided for the other role.
    latest: &'a Frontier,
    /// For each row, the columns that its quiet flights have now decided.
    flown: Vec<Vec<u32>>,
    /// The first round also takes in the positions that the mills alone decide.
    first: bool,
}

struct Rounds<'a, C> {
    cpu: C,
    space: &'a Space,
    links: Vec<Vec<Link>>,
    /// The columns of live sectors in which the mover slides, and those in which it flies.
    sliding: ByRole<Vec<u64>>,
    flying: ByRole<Vec<u64>>,
    /// Each role's quiet flights, in layers that have any.
    flights: ByRole<Option<Flights<'a>>>,
    /// Where the mover has a mill that suits it.
    good_mill: ByRole<Plane>,
    solution: Solution<'a>,
}

impl<'a, C: Cpu> Rounds<'a, C> {
    fn new(
        cpu: C,
        rules: Rules,
        [smaller, space]: [&'a Space; 2],
        captured: Option<Results>,
    ) -> io::Result<Self> {
        let layer = Layer::moving(space.stones);
        let columns = |flies: bool| {
            let is_live = |stones| layer.sectors(rules).any(|sector| sector.mover == stones);
            let fits = |stones| (stones == FLYING_STONES) == flies && is_live(stones);
            ByRole(Role::BOTH.map(|mover| space.by_count(mover, fits)))
        };
        let flights =
            |mover, kind| layer.has_flights(rules).then(|| Flights::new(space, mover, kind));
        let stored_rows =
            layer.sectors(rules).map(|sector| Rows::with(space.stones).stored(sector));
        let distances = Some(zeroed(stored_rows.fold(0, usize::max) << space.stones)?);
        let empty = || ByRole::try_from_fn(|_| space.empty_plane());
        let mut rounds = Self {
            cpu,
            space,
            links: links(space),
            sliding: columns(false),
            flying: columns(true),
            flights: ByRole(Role::BOTH.map(|mover| flights(mover, Kind::Quiet))),
            good_mill: empty()?,
            solution: Solution { layer, space, results: empty()?, distances },
        };
        rounds.good_mill = ByRole::try_from_fn(|mover: Role| {
            let smaller = captured.as_ref().map(|results| (smaller, &results[!mover]));
            let set = rules;
            let capture =
                Capture { set, mover, victim_hand: 0, fewest_mills: 1, smaller, untouched: None };
            let question =
                Question { mover, kind: Kind::Mill, target: &capture.plane(cpu, space)? };
            rounds.find_good_mills(question, flights(mover, Kind::Mill))
        })?;
        Ok(rounds)
    }

    fn find_good_mills(&self, question: Question, flights: Option<Flights>) -> io::Result<Plane> {
        let flown = flights.map_or_else(Vec::new, |mut flights| {
            flights.read_mills(self.cpu, question.target);
            flights.mark(self.cpu)
        });
        self.space.plane(
            self.cpu,
            #[inline(always)]
            |number, work, out| {
                let (row, links) = (self.space.row(number), &self.links[number]);
                slide(self.cpu, self.space, row, links, question, work, out);
                wordwise!(out in out, sliding in self.sliding[question.mover] => *out &= sliding);
                flown
                    .get(number)
                    .into_iter()
                    .flatten()
                    .for_each(|&column| put_bit(out, column, true));
            },
        )
    }

    /// The positions that are lost because the mover cannot move.
    fn blocked(&self) -> Frontier {
        self.frontier(
            #[inline(always)]
            |number, _, out| {
                out.copy_from_slice(&self.sliding[Role::Loser]);
                for link in &self.links[number] {
                    let own = self.space.owned(self.space.row(number), link.from, Role::Loser);
                    wordwise!(out in out, own in own => *out &= !own);
                }
                Fresh::from_bits(out)
            },
        )
    }

    /// The positions of `mover` that are decided by what the last round added, `latest`.
    fn next(&mut self, mover: Role, latest: &Frontier, first: bool) -> Frontier {
        let flown = self.flights[mover].as_mut().map_or_else(Vec::new, |it| it.mark(self.cpu));
        let round = Round { mover, latest, flown, first };
        self.frontier(
            #[inline(always)]
            |number, work, out| self.decide(&round, number, work, out),
        )
    }

    /// What `round` decides in a row, by whichever way is cheaper.
    #[inline(always)]
    fn decide(&self, round: &Round, number: usize, work: &mut Workspace, out: &mut [u64]) -> Fresh {
        let (&Round { mover, latest, first, .. }, Self { cpu, space, .. }) = (round, self);
        let (row, links) = (space.row(number), self.links[number].as_slice());
        let question =
            Question { mover, kind: Kind::Quiet, target: &self.solution.results[!mover] };
        let unmoves = Unmoves { cpu: *cpu, space, row, links, question, latest };
        let (count, flown) =
            (unmoves.count(), round.flown.get(number).map_or(&[][..], Vec::as_slice));
        if !first && count == 0 && flown.is_empty() {
            return Fresh::default();
        }
        if !first && unmoves.are_cheaper(count) {
            return self.decide_singly(number, &unmoves, flown, work);
        }
        out.fill(0);
        if first && mover == Role::Loser {
            self.without_quiet_slide(number, work, out);
        } else if unmoves.are_cheaper(count) {
            unmoves.list_sources(&mut work.columns);
            work.columns.iter().for_each(|&column| put_bit(out, column, true));
        } else {
            slide(*cpu, space, row, links, question, work, out);
            wordwise!(out in out => *out ^= mover.flip());
        }
        wordwise!(out in out, sliding in self.sliding[mover] => *out &= sliding);
        flown.iter().for_each(|&column| put_bit(out, column, true));
        self.heed_mills(mover, number, out);
        Fresh::from_bits(out)
    }

    /// Turns the columns that the quiet moves decide into those that are newly decided.
    #[inline(always)]
    fn heed_mills(&self, mover: Role, number: usize, out: &mut [u64]) {
        let known = self.solution.results[mover].row(number);
        let mills = self.good_mill[mover].row(number);
        if mover == Role::Winner {
            wordwise!(won in out, mill in mills, known in known => *won = (*won | mill) & !known);
        } else {
            wordwise!(lost in out, mill in mills, known in known => *lost &= !(mill | known));
        }
    }

    /// What a later round decides in a row, in time that goes by the positions and not the row.
    #[inline(always)]
    fn decide_singly(
        &self,
        number: usize,
        unmoves: &Unmoves<C>,
        flown: &[u32],
        Workspace { columns, spare: [seen, _], .. }: &mut Workspace,
    ) -> Fresh {
        let mover = unmoves.question.mover;
        // The winner's mills are known since the first round, and a known loss has no new successor.
        let barred = match mover {
            Role::Winner => self.solution.results[mover].row(number),
            Role::Loser => self.good_mill[mover].row(number),
        };
        unmoves.list_sources(columns);
        keep(columns, |column| has_bit(&self.sliding[mover], column));
        columns.iter().for_each(|&column| prefetch(&barred[column as usize / 64]));
        keep(columns, |column| !has_bit(barred, column));
        drop_repeats(columns, seen);
        if mover == Role::Loser {
            unmoves.drop_escapes(columns);
        }
        columns.extend(flown.iter().filter(|&&column| !has_bit(barred, column)));
        Fresh::from_columns(columns)
    }

    /// Writes the columns in which the loser has nothing but mills to play.
    #[inline(always)]
    fn without_quiet_slide(&self, number: usize, work: &mut Workspace, out: &mut [u64]) {
        let row = self.space.row(number);
        out.fill(u64::MAX);
        for link in &self.links[number] {
            let own = self.space.owned(row, link.from, Role::Loser);
            if self.space.closing(row, link.to, link.from.into(), Role::Loser, &mut work.closing) {
                wordwise!(out in out, own in own, closing in work.closing => *out &= !own | closing);
            } else {
                wordwise!(out in out, own in own => *out &= !own);
            }
        }
    }

    /// Collects what `decide` finds in each row. It gets a row's worth of memory to write to.
    fn frontier(
        &self,
        decide: impl Fn(usize, &mut Workspace, &mut [u64]) -> Fresh + Sync,
    ) -> Frontier {
        let rows = (0..self.links.len()).into_par_iter().with_min_len(self.space.rows_per_task());
        let buffers = || (self.space.workspace(), vec![0; self.space.words]);
        let fresh = rows.map_init(buffers, |(work, out), number| {
            self.cpu.run(
                #[inline(always)]
                || decide(number, work, out),
            )
        });
        Frontier::new(fresh.collect())
    }

    fn enter(&mut self, mover: Role, frontier: &mut [Fresh], distance: u32) -> io::Result<()> {
        let distance = u8::try_from(distance).map_err(|_| {
            io::Error::other(
                "a win takes over 255 plies without a mill; set --draw-plies to 255 or less",
            )
        })?;
        if let Some(flights) = &self.flights[!mover] {
            flights.read_fresh(self.cpu, frontier, &self.flying[!mover]);
        }
        let to_movers = if mover == Role::Loser { self.space.opposite(0) } else { 0 };
        if let Some(distances) = &mut self.solution.distances {
            let rows = distances.par_chunks_mut(1 << self.space.stones).zip(&*frontier);
            rows.for_each(|(row, fresh)| {
                fresh.for_each(|column| row[(column ^ to_movers) as usize] = distance);
            });
        }
        let rows = self.solution.results[mover].rows_mut().zip(frontier);
        rows.for_each(|(row, fresh)| fresh.enter(row));
        Ok(())
    }
}

/// Keeps each of `columns` once. `seen` is an empty row, before and after.
#[inline(always)]
fn drop_repeats(columns: &mut Vec<u32>, seen: &mut [u64]) {
    keep(columns, |column| {
        let is_new = !has_bit(seen, column);
        put_bit(seen, column, true);
        is_new
    });
    columns.iter().for_each(|&column| seen[column as usize / 64] = 0);
}
