//! A layer with slides: its exits settle distance 1, and round d settles distance d.
//!
//! A slide leads to the layer in which the hands have changed places, so the two are solved together.

use std::io;

use rayon::prelude::*;

use super::flights::Flights;
use super::frontier::{Fresh, Frontier};
use super::moves::{Kind, Link, Question, links, slide};
use super::plane::{ByRole, Plane, Role, has_bit, put_bit, wordwise};
use super::solution::Solution;
use super::space::{Space, Workspace};
use super::step::Step;
use super::unmove::{Unmoves, keep};
use super::{SolveError, exits, spared_mills};
use crate::board::Point;
use crate::cpu::{Cpu, prefetch};
use crate::rules::Rules;
use crate::tables::{Layer, Sector};

/// Solves `layer`, and its twin if that is another. Reports the share that is done.
pub fn solve<'a>(
    step: &Step<'a, impl Cpu>,
    layer: Layer,
    report: &dyn Fn(f64),
) -> Result<Vec<Solution<'a>>, SolveError> {
    let (&Step { cpu, rules, .. }, space) = (step, step.spaces.with(layer.stones));
    let unsolved =
        |it| Solution::new(rules, it, space, ByRole::try_from_fn(|_| space.empty_plane())?);
    let mut solutions: Vec<_> = layer.with_twin(rules).map(unsolved).collect::<io::Result<_>>()?;
    if usize::from(space.stones) == Point::COUNT && rules.draws_full_board() {
        return Ok(solutions);
    }
    let (links, count) = (&links(space), solutions.len());
    // Whether the side with one hand wins does not rest on whether the other does.
    for first in 0..count {
        let places = ByRole([first, count - 1 - first]);
        let layers = ByRole(places.0.map(|place| solutions[place].layer));
        let good_exit = ByRole::try_from_fn(|it| exits::suitable(step, layers[it], it, links))?;
        let flights = ByRole(Role::BOTH.map(|mover| {
            let stones = layers[mover].flying_stones(rules)?;
            Some(Flights::new(space, mover, Kind::Quiet, stones))
        }));
        let (sliding, solutions) = (ByRole::default(), &mut solutions[..]);
        let rounds =
            Rounds { cpu, rules, space, links, sliding, flights, good_exit, solutions, places };
        // The early rounds decide most.
        let share = |round| f64::from(round + 2) / f64::from(round + 10);
        rounds.run(&|round| report((first as f64 + share(round)) / count as f64))?;
    }
    spared_mills::settle(step, &mut solutions)?;
    let planes = solutions.iter_mut().flat_map(|solution| &mut solution.results.0);
    planes.for_each(|plane| space.repeat_short_rows(plane));
    Ok(solutions)
}

/// What one role's half of a round starts from.
struct Round<'a> {
    mover: Role,
    /// What the round before decided for the other role.
    latest: &'a Frontier,
    /// For each row, the columns that its quiet flights have now decided.
    flown: Vec<Vec<u32>>,
    /// The first round also takes in the positions that the exits alone decide.
    first: bool,
}

struct Rounds<'a, 'b, C> {
    cpu: C,
    rules: Rules,
    space: &'a Space,
    links: &'b [Vec<Link>],
    /// The columns in which the mover slides, of the sectors that a round may still decide.
    sliding: ByRole<Vec<u64>>,
    /// Each role's quiet flights, while a round may still decide any.
    flights: ByRole<Option<Flights<'a>>>,
    /// Where the mover has an exit that suits it.
    good_exit: ByRole<Plane>,
    solutions: &'b mut [Solution<'a>],
    /// Which of them has each role to move.
    places: ByRole<usize>,
}

impl<C: Cpu> Rounds<'_, '_, C> {
    fn run(mut self, report_round: &dyn Fn(u32)) -> io::Result<()> {
        self.narrow_to(0);
        let mut frontier = ByRole([self.frontier(|_, _, _| Fresh::default()), self.blocked()]);
        for distance in 0.. {
            for mover in Role::BOTH {
                if let Some(flights) = &self.flights[!mover] {
                    flights.read_fresh(self.cpu, &frontier[mover].rows);
                }
                let solution = &mut self.solutions[self.places[mover]];
                solution.enter(mover, &mut frontier[mover].rows, distance)?;
            }
            report_round(distance);
            let is_settled = distance > 0 && frontier.0.iter().all(Frontier::is_empty);
            if is_settled || !self.narrow_to(distance + 1) {
                break;
            }
            frontier =
                ByRole(Role::BOTH.map(|mover| self.next(mover, &frontier[!mover], distance == 0)));
        }
        Ok(())
    }

    /// Keeps to the sectors in which the draw count allows `distance`, and says if there are any.
    fn narrow_to(&mut self, distance: u32) -> bool {
        let (rules, mut any) = (self.rules, false);
        for mover in Role::BOTH {
            let layer = self.solutions[self.places[mover]].layer;
            let allows = |sector: &Sector| distance <= rules.count_limit(sector.is_endgame());
            let open: Vec<_> = layer.sectors(rules).filter(allows).map(|it| it.mover).collect();
            let flying = layer.flying_stones(rules).filter(|stones| open.contains(stones));
            let slides = |stones| open.contains(&stones) && flying != Some(stones);
            self.sliding[mover] = self.space.once_by_count(mover, slides);
            self.flights[mover].take_if(|_| flying.is_none());
            any |= !open.is_empty();
        }
        any
    }

    /// What is decided so far with `mover` to move.
    #[inline(always)]
    fn known(&self, mover: Role) -> &Plane {
        &self.solutions[self.places[mover]].results[mover]
    }

    /// The positions that are lost because the mover cannot move.
    fn blocked(&self) -> Frontier {
        let can_place = self.solutions[self.places[Role::Loser]].layer.mover_hand() > 0;
        self.frontier(
            #[inline(always)]
            |number, _, out| {
                if can_place {
                    return Fresh::default();
                }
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
        let question = Question { mover, kind: Kind::Quiet, target: self.known(!mover) };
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
        self.heed_exits(mover, number, out);
        Fresh::from_bits(out)
    }

    /// Turns the columns that the quiet moves decide into those that are newly decided.
    #[inline(always)]
    fn heed_exits(&self, mover: Role, number: usize, out: &mut [u64]) {
        let known = self.known(mover).row(number);
        let exits = self.good_exit[mover].row(number);
        if mover == Role::Winner {
            wordwise!(won in out, exit in exits, known in known => *won = (*won | exit) & !known);
        } else {
            wordwise!(lost in out, exit in exits, known in known => *lost &= !(exit | known));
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
        // The winner's exits are known since the first round, and a known loss has no new successor.
        let barred = match mover {
            Role::Winner => self.known(mover).row(number),
            Role::Loser => self.good_exit[mover].row(number),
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

    /// Writes the columns in which the loser has nothing but exits to play.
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
