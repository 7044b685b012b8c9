//! A solved layer in memory.

use std::io;

use foldhash::HashMap;
use rayon::prelude::*;

use super::frontier::Frontier;
use super::memory::Array;
use super::plane::{ByRole, Plane, Results, Role, has_bit, put_bit};
use super::space::Space;
use crate::cpu::Cpu;
use crate::rules::Rules;
use crate::tables::{Layer, Sector, Value};

/// This code and all greater ones are rare enough to be listed.
const LONG: u8 = u8::MAX;

pub struct Solution<'a> {
    rules: Rules,
    pub layer: Layer,
    pub space: &'a Space,
    pub results: Results,
    /// Where returns are banned, those of the results that are draws at count 1, and at count 2.
    /// It is empty while there are none.
    late: Vec<Results>,
    /// A byte for each column of each stored row, by the mover's stones; none without slides.
    codes: Option<Array>,
    /// By row and column.
    long_codes: HashMap<(usize, u32), u16>,
}

/// One row of a [`Solution`].
#[derive(Clone, Copy)]
pub struct SolvedRow<'a> {
    number: usize,
    wins: &'a [u64],
    losses: &'a [u64],
    /// Empty where no distances are kept.
    codes: &'a [u8],
    long_codes: &'a HashMap<(usize, u32), u16>,
    /// The code of a win without a distance of its own.
    win: u16,
    all_stones: u32,
}

impl<'a> Solution<'a> {
    pub fn new(rules: Rules, layer: Layer, space: &'a Space, results: Results) -> io::Result<Self> {
        let rows = layer.sectors(rules).map(|sector| sector.stored_rows(rules)).max();
        let rows = rows.filter(|_| layer.has_slides(rules) && layer.is_stored(rules));
        let codes = rows.map(|rows| space.bytes(rows)).transpose()?;
        Ok(Self {
            rules,
            layer,
            space,
            results,
            late: Vec::new(),
            codes,
            long_codes: HashMap::default(),
        })
    }

    /// What later steps need: each role's results, and then each role's late ones.
    pub fn planes(&self) -> impl Iterator<Item = &Plane> {
        [&self.results].into_iter().chain(&self.late).flat_map(|results| &results.0)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> SolvedRow<'_> {
        let columns = 1 << self.space.stones;
        let codes = self.codes.as_ref().and_then(|all| all.get(row * columns..(row + 1) * columns));
        let distance = if self.layer.has_slides(self.rules) { 1 } else { self.layer.unplaced() };
        SolvedRow {
            number: row,
            wins: self.results[Role::Winner].row(row),
            losses: self.results[Role::Loser].row(row),
            codes: codes.unwrap_or_default(),
            long_codes: &self.long_codes,
            win: Value::win(distance.into()).code(),
            all_stones: self.space.opposite(0),
        }
    }

    /// Adds the positions that `mover` has found to be decided at `distance`.
    pub fn enter(
        &mut self,
        cpu: impl Cpu,
        mover: Role,
        fresh: &Frontier,
        distance: u32,
    ) -> io::Result<()> {
        if distance > Value::LONGEST {
            let longest = Value::LONGEST;
            return Err(io::Error::other(format!("a win is too long; set draw={longest} or less")));
        }
        let space = self.space;
        if self.rules.bans_return() && self.layer.is_moving() && distance > 0 {
            self.note_late(mover, fresh, distance)?;
        }
        let is_lost = mover == Role::Loser;
        let code = Value::win(distance).code() + u16::from(is_lost);
        let (byte, flip) =
            (code.min(LONG.into()) as u8, if is_lost { space.opposite(0) } else { 0 });
        let live = space.live(self.rules, self.layer, mover);
        for &row in fresh.rows.iter().take_while(|_| byte == LONG) {
            fresh
                .fresh(row)
                .for_each_among(&live, |it| self.long_codes.extend([((row, it ^ flip), code)]));
        }
        let mut codes = self.codes.as_deref_mut().unwrap_or_default().chunks_mut(1 << space.stones);
        let (mut words, mut next) = (self.results[mover].words_mut().chunks_mut(space.words), 0);
        let with_memory = fresh.rows.iter().map(|&row| {
            let skipped = row - std::mem::replace(&mut next, row + 1);
            (row, words.nth(skipped).unwrap_or_default(), codes.nth(skipped))
        });
        Vec::from_iter(with_memory).par_chunks_mut(space.rows_per_task()).for_each(|rows| {
            cpu.run(
                #[inline(always)]
                || {
                    for (row, words, codes) in rows {
                        if let Some(codes) = codes {
                            fresh.fresh(*row).mark(codes, byte, is_lost);
                        }
                        fresh.fresh(*row).enter(words);
                    }
                },
            );
        });
        Ok(())
    }

    fn note_late(&mut self, mover: Role, fresh: &Frontier, distance: u32) -> io::Result<()> {
        let &mut Self { rules, layer, space, .. } = self;
        for count in 1..=2 {
            let is_late = |it: &Sector| distance + count > rules.count_limit(it.is_endgame());
            let sectors = Vec::from_iter(layer.sectors(rules).filter(is_late).map(|it| it.mover));
            let columns = space.by_count(mover, |stones| sectors.contains(&stones));
            for &row in fresh.rows.iter().take_while(|_| !sectors.is_empty()) {
                while self.late.len() < 2 {
                    self.late.push(ByRole::try_from_fn(|_| space.empty_plane())?);
                }
                let late = self.late[count as usize - 1][mover].row_mut(row);
                fresh.fresh(row).for_each_among(&columns, |column| put_bit(late, column, true));
            }
        }
        Ok(())
    }

    /// Sets the value of the position in which `column` chooses the mover's stones. Only a mill
    /// may lead there, so it is never late.
    pub fn set(&mut self, row: usize, column: u32, value: Value) {
        let columns = ByRole([column, self.space.opposite(column)]);
        for (mover, holds) in Role::BOTH.into_iter().zip([value > Value::DRAW, value < Value::DRAW])
        {
            put_bit(self.results[mover].row_mut(row), columns[mover], holds);
            self.late
                .iter_mut()
                .for_each(|it| put_bit(it[mover].row_mut(row), columns[mover], false));
        }
        let place = (row << self.space.stones) + column as usize;
        if let Some(code) = self.codes.as_mut().and_then(|all| all.get_mut(place)) {
            *code = value.code().min(LONG.into()) as u8;
            self.long_codes.extend((*code == LONG).then(|| ((row, column), value.code())));
        }
    }
}

/// Each method is about the position in which `column` chooses the mover's stones.
impl SolvedRow<'_> {
    /// Whether it is won, and whether it is lost.
    #[inline(always)]
    pub fn outcome(&self, column: u32) -> [bool; 2] {
        [has_bit(self.wins, column), has_bit(self.losses, column ^ self.all_stones)]
    }

    /// The code of its value. The distance is only right in stored rows.
    #[inline(always)]
    pub fn code(&self, column: u32) -> u16 {
        match self.codes.get(column as usize) {
            Some(&LONG) => self.long_codes[&(self.number, column)],
            Some(&short) => short.into(),
            None => {
                let [won, lost] = self.outcome(column).map(u16::from);
                (won | lost) * self.win + lost
            }
        }
    }

    /// Writes the code for each of `columns`, once `flip` has changed it.
    #[inline(always)]
    pub fn codes(&self, columns: &[u32], flip: u32, out: &mut [u16]) {
        let is_plain = !self.codes.is_empty() && self.long_codes.is_empty();
        for (code, column) in out.iter_mut().zip(columns) {
            *code = if is_plain {
                self.codes[(column ^ flip) as usize].into()
            } else {
                self.code(column ^ flip)
            };
        }
    }

    pub fn value(&self, column: u32) -> Value {
        Value::from_code(self.code(column))
    }
}
