//! Holding a list's move numbers against its moves. The rules cannot notice a missing move while
//! stones are placed, but the numbers can.

use crate::board::Side;

/// The ways of counting that fit a list so far: full moves, pairs of plies from the first move
/// even if it is Black's, and single plies.
#[derive(Clone, Copy)]
pub struct Numbering {
    /// A number, the plies before it, and whether Black was to move; unknown after a set-up.
    origin: Option<(u32, usize, bool)>,
    fits: [bool; 3],
    /// The last number, and the plies before it.
    last: Option<(u32, usize)>,
    /// How many numbers there have been.
    pub count: usize,
    /// Whether each ply has had a number.
    pub is_dense: bool,
}

impl Numbering {
    pub fn new(is_set_up: bool) -> Self {
        let origin = (!is_set_up).then_some((1, 0, false));
        Self { origin, fits: [true; 3], last: None, count: 0, is_dense: true }
    }

    /// The number that each way of counting has for the move after `plies`, if it still fits.
    fn expected(&self, plies: usize) -> [Option<usize>; 3] {
        let Some((number, first, black)) = self.origin else { return [None; 3] };
        let since = plies.saturating_sub(first);
        let counts = [(since + usize::from(black)) / 2, since / 2, since];
        std::array::from_fn(|way| {
            self.fits[way].then(|| counts[way].saturating_add(number as usize))
        })
    }

    /// Takes in the number before `side`'s move after `plies`, and returns whether it fits. Only
    /// `7...` or a repeated `7.` may stand before the second ply of a pair.
    pub fn accepts(&mut self, number: u32, black: bool, plies: usize, side: Side) -> bool {
        self.origin.get_or_insert((number, plies, side == Side::Black));
        let is_free = black || self.last.is_none_or(|(last, _)| last == number);
        let (now, next) = (self.expected(plies), self.expected(plies + 1));
        self.fits = [0, 1, 2].map(|way| {
            let opens_pair = way == 2 || now[way] == next[way];
            now[way] == Some(number as usize) && (opens_pair || is_free)
        });
        self.last = Some((number, plies));
        self.count += 1;
        self.fits.contains(&true)
    }

    /// Takes in the move after `plies`, and returns whether some way of counting still fits.
    pub fn accepts_ply(&mut self, plies: usize) -> bool {
        let is_numbered = self.last.is_some_and(|(_, before)| before == plies);
        self.is_dense &= is_numbered;
        self.fits[2] &= is_numbered;
        self.fits.contains(&true)
    }

    /// Whether the move after `plies` cannot come without a new number.
    pub fn is_due(&self, plies: usize) -> bool {
        let mut expected = self.expected(plies).into_iter().flatten();
        self.last.is_some_and(|(last, _)| expected.all(|expected| expected > last as usize))
    }
}
