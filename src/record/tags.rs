//! A record's tag pairs.

pub(super) const RESULT: &str = "Result";
pub(super) const RULES: &str = "Rules";
/// It stands in place of [`RULES`] where nobody has stated them.
pub(super) const GUESS: &str = "RulesGuess";
pub(super) const DRAW_PLIES: &str = "DrawPlies";
pub(super) const FEN: &str = "FEN";
pub(super) const SET_UP: &str = "SetUp";
pub(super) const TERMINATION: &str = "Termination";
/// It is [`IGNORED`] in a game that went on after a position stood for the third time.
pub(super) const REPETITION: &str = "Repetition";
pub(super) const IGNORED: &str = "ignored";
pub(super) const FORMAT: &str = "MuehleFormat";
pub(super) const VARIANT: &str = "Variant";
/// The tags that are written from a record's other fields.
pub(super) const DERIVED: [&str; 8] =
    [RESULT, RULES, GUESS, DRAW_PLIES, FEN, SET_UP, REPETITION, FORMAT];

/// More than any program writes; it keeps the search for a tag short.
pub(super) const MOST_TAGS: usize = 1000;

/// The value of [`FORMAT`] in the records that we write.
pub(super) const FORMAT_VERSION: u32 = 1;

/// The tags that open every PGN game, each with its value for "unknown".
pub(super) const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// Names and values in the order given. Letter case means nothing in a name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of the tag `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Adds a tag or replaces its value. `name` is letters, digits and `_`; `value` is any text.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.0.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, known_value)) => *known_value = value.to_string(),
            None => self.0.push((name.to_owned(), value.to_string())),
        }
    }

    /// Takes a tag out.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
