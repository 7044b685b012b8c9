//! Learning a [`crate::tables::model::Model`] from a sample. All arithmetic is in integers, so
//! that every machine writes the same files.

use super::histories::Histories;
use crate::cpu::Cpu;
use crate::tables::context::{CLASSES, CODES, KINDS, kind};
use crate::tables::model::LOOK_TABLES;

/// Costs are counted in this fraction of a bit.
const BIT: u64 = 1 << 12;
/// Contexts with fewer samples do not shape the classes.
const FEWEST_SAMPLES: u32 = 8;
const REFINEMENTS: usize = 2;
const COMPRESSION_LEVEL: u8 = 7;

/// Some stretches of a part.
#[derive(Default)]
pub struct Sample {
    /// As [`Features`](crate::tables::context::Features) has them.
    pub cells: [Vec<u16>; LOOK_TABLES],
    /// The codes of each series.
    pub codes: [Vec<u16>; 2],
    pub stretch_lengths: Vec<usize>,
    /// How many places of the part there are for each that was looked at.
    pub sparsity: u64,
}

/// The packed model for one series of `sample`.
pub fn model(cpu: impl Cpu, sample: &Sample, series: usize) -> Vec<u8> {
    let ([tactics, counts @ ..], codes) = (&sample.cells, &sample.codes[series]);
    let mut cascade = Cascade {
        cpu,
        kinds: codes.iter().map(|&code| kind(code)).collect(),
        classes: tactics.iter().map(|tactics| tactics.to_le_bytes()[1]).collect(),
        sparsity: sample.sparsity,
        bytes: Vec::new(),
    };
    cascade.add_table(256, tactics.iter().map(|&tactics| tactics as u8));
    for counts in counts {
        cascade.add_table(CLASSES, counts.iter().map(|&cell| cell as u8));
    }
    let mut near = Vec::from_iter(cascade.classes.iter().map(|&class| u16::from(class) << 8));
    let (mut far, mut histories, mut end) = (near.clone(), Histories::default(), 0);
    for &length in &sample.stretch_lengths {
        let stretch = end..end + length;
        for (series, codes) in sample.codes[..=series].iter().enumerate() {
            let [near, far] = [&mut near, &mut far].map(|cells| &mut cells[stretch.clone()]);
            histories.write(series, &codes[stretch.clone()], near, far);
        }
        end = stretch.end;
    }
    for cells in [near, far] {
        cascade.add_table(CLASSES, cells.iter().map(|&cell| cell as u8));
    }

    let mut occurrences = vec![0; CLASSES * CODES];
    for (&class, &code) in cascade.classes.iter().zip(codes) {
        occurrences[usize::from(class) * CODES + usize::from(code).min(CODES - 1)] += 1;
    }
    cascade.bytes.extend(occurrences.into_iter().map(weight_byte));
    miniz_oxide::deflate::compress_to_vec(&cascade.bytes, COMPRESSION_LEVEL)
}

/// The byte whose [`crate::tables::model::weight`] is about 16 times `occurrences`.
fn weight_byte(occurrences: u64) -> u8 {
    let Some(exponent) = (2 * occurrences).checked_ilog2() else { return 0 };
    (8 * u64::from(exponent) + ((16 * occurrences) >> exponent) - 8) as u8
}

/// The tables so far, and the class that they give each sample.
struct Cascade<C> {
    cpu: C,
    kinds: Vec<u8>,
    classes: Vec<u8>,
    sparsity: u64,
    bytes: Vec<u8>,
}

impl<C: Cpu> Cascade<C> {
    /// Adds a table with a row for each present class, and a column for each value of `bytes`.
    fn add_table(&mut self, rows: usize, bytes: impl Iterator<Item = u8> + Clone) {
        let cell = |class: u8, byte: u8| usize::from(class) << 8 | usize::from(byte);
        let mut tallies = vec![Tally::default(); rows << 8];
        for ((&class, byte), &kind) in self.classes.iter().zip(bytes.clone()).zip(&self.kinds) {
            tallies[cell(class, byte)].0[usize::from(kind)] += 1;
        }
        let table = self.cpu.run(
            #[inline(always)]
            || classify(&tallies, self.sparsity),
        );
        for (class, byte) in self.classes.iter_mut().zip(bytes) {
            *class = table[cell(*class, byte)];
        }
        self.bytes.extend(table);
    }
}

/// Gives contexts with like values the same class: k-means, with the coded length as its distance.
#[inline(always)]
fn classify(tallies: &[Tally], sparsity: u64) -> Vec<u8> {
    // A gain must stand out from chance, and pay for the room that it takes in the file.
    let (class_gain, cell_gain) = ((20 + 400 / sparsity) * BIT, (4 + 12 / sparsity) * BIT);
    let common: Vec<_> = tallies.iter().filter(|it| it.total() >= FEWEST_SAMPLES).collect();
    let mut classes = seeds(&common, Tally::sum(tallies), class_gain);
    for _ in 0..REFINEMENTS {
        let mut members = vec![Tally::default(); classes.len()];
        for tally in &common {
            members[tally.cheapest(&classes)].add(tally);
        }
        classes = members.iter().map(Tally::costs).collect();
    }
    let mut table = Vec::with_capacity(tallies.len());
    for row in tallies.chunks(256) {
        let usual = Tally::sum(row).cheapest(&classes);
        for tally in row {
            let cost = tally.cost(&classes[usual]);
            let best = if cost > cell_gain { tally.cheapest(&classes) } else { usual };
            table.push(
                if cost - tally.cost(&classes[best]) > cell_gain { best } else { usual } as u8
            );
        }
    }
    table
}

/// Begins with one class for `all`, and gives a new one to the context that would gain most.
#[inline(always)]
fn seeds(tallies: &[&Tally], all: Tally, least_gain: u64) -> Vec<Costs> {
    let ideal: Vec<_> = tallies.iter().map(|tally| tally.cost(&tally.costs())).collect();
    let mut gains = vec![u64::MAX; tallies.len()];
    let mut classes = vec![all.costs()];
    while classes.len() < CLASSES {
        let newest = classes[classes.len() - 1];
        for ((gain, tally), &ideal) in gains.iter_mut().zip(tallies).zip(&ideal) {
            *gain = tally.cost(&newest).saturating_sub(ideal).min(*gain);
        }
        match gains.iter().zip(tallies).max_by_key(|&(gain, _)| gain) {
            Some((&gain, tally)) if gain > least_gain => classes.push(tally.costs()),
            _ => break,
        }
    }
    classes
}

/// How often each kind of value occurs.
#[derive(Clone, Copy, Default)]
struct Tally([u32; KINDS]);

/// What it costs to write each kind.
type Costs = [u32; KINDS];

impl Tally {
    #[inline(always)]
    fn sum(tallies: &[Self]) -> Self {
        let mut sum = Self::default();
        tallies.iter().for_each(|tally| sum.add(tally));
        sum
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }

    #[inline(always)]
    fn total(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The costs that suit this tally best, but for a sixteenth of a sample of each kind.
    fn costs(&self) -> Costs {
        let all = log2(16 * (u64::from(self.total()) + 1));
        self.0.map(|count| if count == 0 { all } else { all - log2(16 * u64::from(count) + 1) })
    }

    #[inline(always)]
    fn cost(&self, costs: &Costs) -> u64 {
        let mut sum = 0;
        for (&count, &cost) in self.0.iter().zip(costs) {
            sum += u64::from(count) * u64::from(cost);
        }
        sum
    }

    #[inline(always)]
    fn cheapest(&self, classes: &[Costs]) -> usize {
        let mut best = (u64::MAX, 0);
        for (class, costs) in classes.iter().enumerate() {
            best = best.min((self.cost(costs), class));
        }
        best.1
    }
}

/// The binary logarithm in units of [`BIT`]. Squaring a number moves its logarithm up by one bit.
fn log2(number: u64) -> u32 {
    const POINT: u32 = 30;
    let mut logarithm = number.ilog2();
    let mut mantissa = (number << POINT) >> logarithm;
    for _ in 0..BIT.ilog2() {
        mantissa = (mantissa * mantissa) >> POINT;
        let bit = mantissa >> (POINT + 1);
        (logarithm, mantissa) = (2 * logarithm + bit as u32, mantissa >> bit);
    }
    logarithm
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::model::weight;

    #[test]
    fn logarithms_and_weights_are_close() {
        for number in [1, 2, 3, 7, 100, 12_345, 1 << 22, (1 << 27) - 1] {
            let error = f64::from(log2(number)) - (number as f64).log2() * BIT as f64;
            assert!(error.abs() < 1.5, "{number}");
            assert!(weight_byte(number) != 0);
            assert!((14 * number..=16 * number).contains(&weight(weight_byte(number))), "{number}");
        }
    }
}
