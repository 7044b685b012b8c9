//! Renaming the variables of a truth table: the one operation behind every kind of move.
//!
//! The low variables of a column select a bit within a unit, and the others select the unit. First
//! the right variables are brought into the units, and then the units are gathered. A unit is a
//! word, or with AVX-512 a byte.

use super::plane::{LINE_WORDS, Line, Words};
use crate::cpu::Cpu;

pub const WORD_VARIABLES: usize = 6;
/// Those that select a bit within a cache line.
pub const LINE_VARIABLES: usize = 9;

/// For each low variable, the bits of a word in which it is 1.
pub const WORD_PATTERNS: [u64; WORD_VARIABLES] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// For each variable of a result, the one of the source that it stands for. A source ignores the
/// variables that it lacks. It is never copied: a wide load would wait for the single bytes.
#[derive(Clone)]
pub struct Names {
    sources: [u8; 32],
    /// The other way round.
    variables: [u8; 32],
    /// 0 while each variable is its own source.
    moved: u8,
}

impl Names {
    /// This variable is no part of the result, and has the same value throughout.
    pub const FIXED: usize = 31;

    /// Each variable stands for the one that is so much further on.
    #[inline(always)]
    pub fn shifted(by: u8) -> Self {
        let mut names = Self { sources: [0; _], variables: [0; _], moved: by };
        for number in 0..32 {
            names.sources[usize::from(number)] = number + by;
            names.variables[usize::from(number)] = number.wrapping_sub(by);
        }
        names
    }

    #[inline(always)]
    pub fn of(&self, variable: usize) -> usize {
        self.sources[variable % 32].into()
    }

    #[inline(always)]
    pub fn set(&mut self, variable: usize, source: usize) {
        (self.sources[variable % 32], self.variables[source % 32]) = (source as u8, variable as u8);
        self.moved |= (variable ^ source) as u8;
    }

    /// Gives `variable` the source `slot`, whose variable gets the one that it had.
    #[inline(always)]
    fn exchange(&mut self, variable: usize, slot: usize) {
        self.set(self.variables[slot % 32].into(), self.of(variable));
        self.set(variable, slot);
    }

    /// Visits the number of each of `lines`, and the column of the source at which it begins.
    #[inline(always)]
    pub fn for_each_line(&self, lines: Lines, fixed: bool, mut visit: impl FnMut(usize, usize)) {
        let mut start = u32::from(fixed) << self.of(Self::FIXED);
        let (mut steps, mut step, mut free) = ([0_u32; 16], 0, 0);
        for bit in 0..lines.count.ilog2() as usize {
            let (stride, is_free) = (1 << self.of(LINE_VARIABLES + bit), !lines.fixed >> bit & 1);
            start |= stride * (lines.value >> bit & 1) as u32;
            step ^= stride * is_free as u32;
            steps[free % 16] = step;
            free += is_free;
        }
        for (next, number) in (1_u32..).zip(lines.numbers()) {
            visit(number, start as usize);
            start ^= steps[next.trailing_zeros() as usize % 16];
        }
    }
}

/// Those of so many cache lines of a row whose numbers have `value` in the bits that are `fixed`.
#[derive(Clone, Copy)]
pub struct Lines {
    pub count: usize,
    pub fixed: usize,
    pub value: usize,
}

impl Lines {
    #[inline(always)]
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        let (free, mut bits) = (!self.fixed & (self.count - 1), 0_usize);
        (0..1_usize << free.count_ones()).map(move |_| {
            let number = bits | self.value;
            bits = bits.wrapping_sub(free) & free;
            number
        })
    }
}

/// The working memory of [`Permuter::permute`].
pub struct Permuter {
    buffers: [Words; 2],
}

impl Permuter {
    pub fn new(words: usize) -> Self {
        Self { buffers: [(); 2].map(|()| Words::zeroed((2 * words).max(2 * LINE_WORDS))) }
    }

    /// Reads `source` under other `names`, for these `lines` of the result. It has one variable more or less at most.
    #[inline(always)]
    pub fn permute<'a>(
        &'a mut self,
        cpu: impl Cpu,
        source: &'a [u64],
        names: &mut Names,
        fixed: bool,
        lines: Lines,
    ) -> &'a [Line] {
        if source.len() == LINE_WORDS * lines.count && names.moved == 0 {
            return source.as_chunks().0;
        }
        let [front, back] = &mut self.buffers;
        let (mut front, mut back) = (&mut front[..], &mut back[..]);
        let mut length = source.len().max(LINE_WORDS);
        let (unit, mut is_moved) = (unit_variables(cpu), source.len() < length);
        if is_moved {
            front[..LINE_WORDS].iter_mut().zip(source.iter().cycle()).for_each(|it| *it.0 = *it.1);
        }
        let staying = (0..unit).fold(0_u32, |all, variable| all | 1 << names.of(variable));
        let mut leaving = !staying & ((1 << unit) - 1);
        for variable in 0..unit {
            let far = names.of(variable);
            if far >= unit {
                // Where it can, a variable goes straight to its place.
                let own = leaving & 1 << variable;
                let slot = if own != 0 { own } else { leaving }.trailing_zeros() as usize;
                leaving ^= 1 << slot;
                let table = if is_moved { &front[..length] } else { source };
                length = length.max((2 << far) / 64);
                exchange(cpu, table, slot, far, &mut back[..length]);
                names.exchange(variable, slot);
                (front, back, is_moved) = (back, front, true);
            }
        }
        let table = if is_moved { &front[..length] } else { source };
        let out = &mut back.as_chunks_mut().0[..lines.count];
        gather(cpu, table, names, (lines, fixed), out);
        out
    }
}

#[inline(always)]
fn unit_variables(_cpu: impl Cpu) -> usize {
    #[cfg(target_arch = "x86_64")]
    if _cpu.avx512().is_some() {
        return super::avx512::BYTE_VARIABLES;
    }
    WORD_VARIABLES
}

/// Writes `table` with the variable `slot` of its units in the place of `far`, and that in its.
#[inline(always)]
fn exchange(cpu: impl Cpu, table: &[u64], slot: usize, far: usize, out: &mut [u64]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = cpu.avx512() {
        return super::avx512::exchange(cpu, table.as_chunks().0, slot, far, out.as_chunks_mut().0);
    }
    cpu.run(
        #[inline(always)]
        || {
            out.chunks_exact_mut(table.len()).for_each(|copy| copy.copy_from_slice(table));
            // As a constant, a short stride is vectorised across runs.
            match 1 << (far - WORD_VARIABLES) {
                1 => exchange_words(out, slot, 1),
                2 => exchange_words(out, slot, 2),
                4 => exchange_words(out, slot, 4),
                8 => exchange_words(out, slot, 8),
                stride => exchange_words(out, slot, stride),
            }
        },
    );
}

#[inline(always)]
fn exchange_words(words: &mut [u64], slot: usize, stride: usize) {
    let (shift, clear) = (1 << slot, !WORD_PATTERNS[slot]);
    for pair in words.chunks_exact_mut(2 * stride) {
        let (zeros, ones) = pair.split_at_mut(stride);
        for (zero, one) in zeros.iter_mut().zip(ones) {
            let differing = (*zero >> shift ^ *one) & clear;
            *one ^= differing;
            *zero ^= differing << shift;
        }
    }
}

/// Writes `table` under `names`, which keep the variables of a unit within it.
#[inline(always)]
fn gather(
    cpu: impl Cpu,
    table: &[u64],
    names: &mut Names,
    (lines, fixed): (Lines, bool),
    out: &mut [Line],
) {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = cpu.avx512() {
        return super::avx512::gather(cpu, table.as_chunks().0, names, (lines, fixed), out);
    }
    cpu.run(
        #[inline(always)]
        || {
            let stride = |variable| (1_usize << names.of(variable)) / 64;
            let (a, b, c, last) = (stride(6), stride(7), stride(8), table.len() - 1);
            let offsets = [0, a, b, a | b, c, a | c, b | c, a | b | c];
            names.for_each_line(
                lines,
                fixed,
                #[inline(always)]
                |number, start| {
                    let line = &mut out[number];
                    if [a, b, c] == [1, 2, 4] {
                        return line.copy_from_slice(&table[(start / 64) & last..][..LINE_WORDS]);
                    }
                    for (word, offset) in line.iter_mut().zip(offsets) {
                        *word = table[((start / 64) | offset) & last];
                    }
                },
            );
            for variable in 0..WORD_VARIABLES {
                if names.of(variable) != variable {
                    swap_within_words(out, lines, variable, names.of(variable));
                    names.exchange(variable, variable);
                }
            }
        },
    );
}

#[inline(always)]
fn swap_within_words(out: &mut [Line], lines: Lines, lower: usize, upper: usize) {
    let (shift, moving_up) =
        ((1 << upper) - (1 << lower), WORD_PATTERNS[lower] & !WORD_PATTERNS[upper]);
    for number in lines.numbers() {
        for word in &mut out[number] {
            let differing = (*word >> shift ^ *word) & moving_up;
            *word ^= differing | differing << shift;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Portable, with_best_cpu};
    use crate::solver::plane::has_bit;

    #[test]
    fn every_bit_goes_where_its_variables_say() {
        let mut random = fastrand::Rng::with_seed(9);
        for (variables, more) in (7..=15).cycle().zip([-1, 0, 1, 0].into_iter().cycle()).take(360) {
            let of_source = usize::wrapping_add_signed(variables, more);
            let source: Vec<u64> = (0..1 << (of_source - 6)).map(|_| random.u64(..)).collect();
            let mut sources = Vec::from_iter(0..variables.max(of_source));
            random.shuffle(&mut sources[random.clone().usize(..variables) * (variables % 2)..]);
            let (mut names, fixed) = (Names::shifted((more > 0).into()), more > 0 && random.bool());
            for (variable, &source) in sources.iter().enumerate() {
                names.set(if variable < variables { variable } else { Names::FIXED }, source);
            }
            let mut permuter = Permuter::new(1 << (variables - 6));
            let count = 1 << variables.saturating_sub(LINE_VARIABLES);
            let some = random.usize(..count) & random.usize(..count);
            let lines = Lines { count, fixed: some, value: some & random.usize(..) };
            let plain =
                permuter.permute(Portable, &source, &mut names.clone(), fixed, lines).to_vec();
            let fast =
                with_best_cpu!(|cpu| permuter.permute(cpu, &source, &mut names, fixed, lines));
            for column in (0..1 << variables).filter(|it| (it / 512) as usize & some == lines.value)
            {
                let with_fixed = column | u32::from(fixed) << variables;
                let moved: u32 =
                    (0..).zip(&sources).map(|(it, to)| (with_fixed >> it & 1) << to).sum();
                let found = [&plain[..], fast].map(|lines| has_bit(lines.as_flattened(), column));
                assert_eq!(found, [has_bit(&source, moved % (1 << of_source)); 2]);
            }
        }
    }
}
