//! A layer of the moving phase: mills settle distance 1, and round d settles distance d.

use std::io;

use rayon::prelude::*;

use super::capture::Capture;
use super::flights::Flights;
use super::frontier::Fresh;
use super::moves::{Kind, Link, Question, links, slide};
use super::plane::{ByRole, Plane, Results, Role, wordwise, zeroed};
use super::solution::Solution;
use super::space::{Space, Workspace};
use super::spared_mills;
use super::unmove::Unmoves;
use crate::board::Point;
use crate::cpu::Cpu;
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
    let nothing = || (0..space.rows.len()).map(|_| Fresh::default()).collect::<Vec<_>>();
    if usize::from(space.stones) == Point::COUNT && rules.set().draws_full_board() {
        return Ok(rounds.solution);
    }
    let mut frontier = ByRole([nothing(), rounds.blocked()]);
    for distance in 0.. {
        for mover in Role::BOTH {
            rounds.enter(mover, &mut frontier[mover], distance)?;
        }
        report_round(distance);
        let exhausted = frontier.0.iter().flatten().all(|fresh| fresh.count() == 0);
        if rules.draws_at(distance) || (exhausted && distance > 0) {
            break;
        }
        frontier =
            ByRole(Role::BOTH.map(|mover| rounds.next(mover, &frontier[!mover], distance == 0)));
    }
    let mut solution = rounds.solution;
    if rules.set().spares_mills() {
        spared_mills::settle(cpu, rules, &mut solution);
    }
    Ok(solution)
}

fn flights(
    rules: Rules,
    space: &Space,
    mover: Role,
    kind: Kind,
) -> io::Result<Option<Flights<'_>>> {
    let has_flights = Layer::moving(space.stones).has_flights(rules);
    has_flights.then(|| Flights::new(space, mover, kind)).transpose()
}

/// What one role's half of a round starts from.
struct Round<'a> {
    mover: Role,
    /// What the round before decided for the other role.
    latest: &'a [Fresh],
    /// Where flights decide, if that has changed.
    flown: Option<&'a Plane>,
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
            let fits = |stones| {
                (stones == FLYING_STONES) == flies
                    && layer.sectors(rules).any(|sector| sector.mover == stones)
            };
            ByRole(Role::BOTH.map(|mover| space.by_count(mover, fits)))
        };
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
            flights: ByRole::try_from_fn(|mover| flights(rules, space, mover, Kind::Quiet))?,
            good_mill: empty()?,
            solution: Solution { layer, space, results: empty()?, distances },
        };
        rounds.good_mill = ByRole::try_from_fn(|mover: Role| {
            let smaller = captured.as_ref().map(|results| (smaller, &results[!mover]));
            let capture = Capture {
                set: rules.set(),
                mover,
                victim_hand: 0,
                fewest_mills: 1,
                smaller,
                untouched: None,
            };
            rounds.find_good_mills(
                rules,
                Question { mover, kind: Kind::Mill, target: &capture.plane(cpu, space)? },
            )
        })?;
        Ok(rounds)
    }

    fn find_good_mills(&self, rules: Rules, question: Question) -> io::Result<Plane> {
        let mut flights = flights(rules, self.space, question.mover, Kind::Mill)?;
        if let Some(flights) = &mut flights {
            flights.read_mills(self.cpu, question.target);
            flights.mark(self.cpu);
        }
        self.space.plane(
            self.cpu,
            #[inline(always)]
            |number, work, out| {
                slide(
                    self.cpu,
                    self.space,
                    self.space.row(number),
                    &self.links[number],
                    question,
                    work,
                    out,
                );
                wordwise!(out in out, sliding in self.sliding[question.mover] => *out &= sliding);
                if let Some(flights) = &flights {
                    wordwise!(out in out, flown in flights.marked.row(number) => *out |= flown);
                }
            },
        )
    }

    /// The positions that are lost because the mover cannot move.
    fn blocked(&self) -> Vec<Fresh> {
        self.frontier(
            Role::Loser,
            #[inline(always)]
            |number, _, out| {
                out.copy_from_slice(&self.sliding[Role::Loser]);
                for link in &self.links[number] {
                    let own = self.space.owned(self.space.row(number), link.from, Role::Loser);
                    wordwise!(out in out, own in own => *out &= !own);
                }
                true
            },
        )
    }

    /// The positions of `mover` that are decided by what the last round added, `latest`. The
    /// first round also takes in those that the mills alone decide.
    fn next(&mut self, mover: Role, latest: &[Fresh], first: bool) -> Vec<Fresh> {
        let flown = self.flights[mover].as_mut().is_some_and(|flights| flights.mark(self.cpu));
        let flights = self.flights[mover].as_ref().filter(|_| flown);
        let round = Round { mover, latest, flown: flights.map(|it| &it.marked), first };
        self.frontier(
            mover,
            #[inline(always)]
            |number, work, out| self.decide(&round, number, work, out),
        )
    }

    /// Writes the columns of a row that `round` decides, or returns false if there can be none.
    #[inline(always)]
    fn decide(&self, round: &Round, number: usize, work: &mut Workspace, out: &mut [u64]) -> bool {
        let has_changed = |link: &Link| round.latest[link.address.row()].count() > 0;
        if !(round.first || round.flown.is_some() || self.links[number].iter().any(has_changed)) {
            return false;
        }
        let mover = round.mover;
        self.decide_by_slides(round, number, work, out);
        wordwise!(out in out, sliding in self.sliding[mover] => *out &= sliding);
        if let Some(flown) = round.flown {
            wordwise!(out in out, flown in flown.row(number) => *out |= flown);
        }
        let (known, good_mill) =
            (self.solution.results[mover].row(number), self.good_mill[mover].row(number));
        match mover {
            Role::Winner => {
                wordwise!(won in out, mill in good_mill, known in known => *won = (*won | mill) & !known)
            }
            Role::Loser => {
                wordwise!(lost in out, mill in good_mill, known in known => *lost &= !(mill | known))
            }
        }
        true
    }

    /// Writes columns in which one of the winner's quiet slides wins, or all of the loser's lose:
    /// at least those that the latest positions have made so, by whichever way is cheaper.
    #[inline(always)]
    fn decide_by_slides(
        &self,
        round: &Round,
        number: usize,
        work: &mut Workspace,
        out: &mut [u64],
    ) {
        let (mover, results) = (round.mover, &self.solution.results);
        let (row, links) = (self.space.row(number), self.links[number].as_slice());
        let question = Question { mover, kind: Kind::Quiet, target: &results[!mover] };
        let unmoves = Unmoves { cpu: self.cpu, space: self.space, row, links, question };
        out.fill(0);
        if round.first && mover == Role::Loser {
            self.without_quiet_slide(number, work, out);
        } else if unmoves.are_cheaper(round.latest) {
            unmoves.mark_sources(round.latest, out);
            if mover == Role::Loser {
                let (known, good_mill) =
                    (results[mover].row(number), self.good_mill[mover].row(number));
                wordwise!(out in out, mill in good_mill, known in known, sliding in self.sliding[mover]
                    => *out &= sliding & !(mill | known));
                unmoves.clear_escapes(out, &mut work.stones);
            }
        } else {
            slide(self.cpu, self.space, row, links, question, work, out);
            wordwise!(out in out => *out ^= mover.flip());
        }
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

    /// Collects what `decide` writes for each row, unless it returns false.
    fn frontier(
        &self,
        mover: Role,
        decide: impl Fn(usize, &mut Workspace, &mut [u64]) -> bool + Sync,
    ) -> Vec<Fresh> {
        let rows = (0..self.links.len()).into_par_iter().with_min_len(self.space.rows_per_task());
        let buffers = || (self.space.workspace(), vec![0; self.space.words]);
        let fresh = rows.map_init(buffers, |(work, out), number| {
            self.cpu.run(
                #[inline(always)]
                || {
                    if decide(number, work, out) {
                        Fresh::new(out, &self.flying[!mover])
                    } else {
                        Fresh::default()
                    }
                },
            )
        });
        fresh.collect()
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
            distances.par_chunks_mut(1 << self.space.stones).zip(&*frontier).for_each(
                |(row, fresh)| {
                    fresh.for_each(|column| row[(column ^ to_movers) as usize] = distance);
                },
            );
        }
        self.solution.results[mover]
            .rows_mut()
            .zip(frontier)
            .for_each(|(row, fresh)| fresh.enter(row));
        Ok(())
    }
}
