//! What a file holds for a run of places, unpacked so that any of them can be read at once.

/// A symbol for each place. Most are 0, and take only a bit.
pub struct Block {
    bitmap: Box<[u64]>,
    /// How many bits are set before each word of the bitmap.
    set_before: Box<[u16]>,
    symbols: Box<[u16]>,
    /// How many places were unpacked.
    places: usize,
}

impl Block {
    /// Takes the symbols of the places that `bitmap` marks.
    pub fn new(bitmap: Vec<u64>, symbols: Vec<u16>) -> Self {
        let mut set = 0_u16;
        let count = |word: &u64| {
            let before = set;
            set += word.count_ones() as u16;
            before
        };
        let set_before = bitmap.iter().map(count).collect();
        Self {
            places: 64 * bitmap.len(),
            bitmap: bitmap.into(),
            set_before,
            symbols: symbols.into(),
        }
    }

    /// Puts the symbols of each series at `offsets`, in a run of so many `places` for each. They
    /// reach up to the place `end`.
    pub fn scattered(
        series: impl ExactSizeIterator<Item = impl Iterator<Item = u16>>,
        offsets: &[u16],
        places: usize,
        end: usize,
    ) -> Self {
        let mut bitmap = vec![0; end.div_ceil(64)];
        let mut symbols = vec![0; series.len() * offsets.len()];
        // Nothing here branches or waits for memory.
        let (mut kept, mut word, mut bits) = (0, 0, 0);
        for (number, series) in series.enumerate() {
            for (symbol, &offset) in series.zip(offsets) {
                let place = number * places + usize::from(offset);
                bits *= u64::from(word == place / 64);
                bits |= u64::from(symbol != 0) << (place % 64);
                word = place / 64;
                (bitmap[word], symbols[kept]) = (bits, symbol);
                kept += usize::from(symbol != 0);
            }
        }
        Self { places: end, ..Self::new(bitmap, symbols[..kept].to_vec()) }
    }

    pub fn has(&self, place: usize) -> bool {
        place < self.places
    }

    #[inline(always)]
    pub fn symbol(&self, place: usize) -> u16 {
        let (word, bit) = (self.bitmap[place / 64], 1 << (place % 64));
        if word & bit == 0 {
            return 0;
        }
        let before = (word & (bit - 1)).count_ones() as usize;
        self.symbols[usize::from(self.set_before[place / 64]) + before]
    }

    /// The memory that it takes, with what the allocator and the cache spend on it.
    pub fn bytes(&self) -> usize {
        let Self { bitmap, set_before, symbols, .. } = self;
        let lists = size_of_val(&**bitmap) + size_of_val(&**set_before) + size_of_val(&**symbols);
        3 * size_of::<Self>() + lists
    }
}
