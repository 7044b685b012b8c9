//! The [`history`] of values that are all known, in loops that are mostly vectorised.

use crate::tables::context::{NO_KINDS, history, kind};

#[derive(Default)]
pub struct Histories {
    /// Of each series, after two that stand for no value.
    kinds: [Vec<u8>; 2],
    in_class: Vec<u8>,
}

impl Histories {
    /// Takes the `codes` of a block's first `series`, or then of their twins. `near` has their
    /// classes in its high bytes. It gets the first byte of each history, and `far` the second.
    #[inline(always)]
    pub fn write(&mut self, series: usize, codes: &[u16], near: &mut [u16], far: &mut [u16]) {
        self.kinds[series].resize(codes.len() + 2, NO_KINDS % 16);
        self.in_class.resize(codes.len(), 0);
        let mut in_classes = [NO_KINDS; 256];
        let slots = self.kinds[series][2..].iter_mut().zip(&mut self.in_class);
        for ((own, before), (&code, &cell)) in slots.zip(codes.iter().zip(&*near)) {
            let in_class = &mut in_classes[usize::from(cell >> 8)];
            (*own, *before) = (kind(code), *in_class);
            *in_class = *before << 4 | *own;
        }
        let count = codes.len();
        let [own, twins] = [series, 0].map(|it| &self.kinds[it][..count + 2]);
        let (near, far, in_class) =
            (&mut near[..count], &mut far[..count], &self.in_class[..count]);
        for place in 0..count {
            let (last, twins) =
                (own[place] << 4 | own[place + 1], [twins[place + 2], twins[place + 1]]);
            let [first, second] = history(in_class[place], last, (series > 0).then_some(twins));
            (near[place], far[place]) = (near[place] & 0xff00 | u16::from(first), second.into());
        }
    }
}
