//! Which rules hold where a file, the flags and a person's defaults each say something.

use super::{Rules, Switch};

/// What one source says of the rules: a value for some of the switches, and perhaps a guess at
/// the rest.
///
/// ```
/// use muehle::{PartialRules, Rules, Switch};
///
/// let file = PartialRules::from(Rules::TWELVE).without(Switch::Draw);
/// let flag: PartialRules = "draw=40".parse()?;
/// assert_eq!(file.or(flag).over(Rules::HOUSE), Rules::TWELVE.with_draw_plies(40));
/// # Ok::<(), muehle::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct PartialRules {
    values: [Option<u32>; Switch::ALL.len()],
    pub(crate) guess: Option<Rules>,
}

impl PartialRules {
    /// `rules` as a guess: only their changes to their preset are stated.
    pub fn guessing(rules: Rules) -> Self {
        let (_, preset) = rules.preset();
        let state = |known: Self, switch| known.with_value(switch, rules.value(switch));
        rules.changes_from(preset).fold(Self { guess: Some(preset), ..Self::default() }, state)
    }

    /// This without its guess.
    pub(crate) fn facts(self) -> Self {
        Self { guess: None, ..self }
    }

    /// Whether this has a value for `switch`.
    pub fn states(self, switch: Switch) -> bool {
        self.values[switch as usize].is_some()
    }

    /// Whether this says nothing.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// The rules, if this leaves nothing open.
    pub fn complete(self) -> Option<Rules> {
        self.values.iter().all(Option::is_some).then(|| self.over(Rules::default()))
    }

    /// This, with `switch` left open.
    pub fn without(mut self, switch: Switch) -> Self {
        self.values[switch as usize] = None;
        self
    }

    /// This, with a [`Rules::value`] for `switch`.
    pub(crate) fn with_value(mut self, switch: Switch, value: u32) -> Self {
        self.values[switch as usize] = Some(value);
        self
    }

    /// This, with what it leaves open taken from `other`.
    pub fn or(self, other: Self) -> Self {
        let values = std::array::from_fn(|index| self.values[index].or(other.values[index]));
        Self { values, guess: self.guess.or(other.guess) }
    }

    /// Its guess or else `base`, changed as this says.
    pub fn over(self, base: Rules) -> Rules {
        let stated =
            Switch::ALL.into_iter().zip(self.values).filter_map(|(of, it)| Some((of, it?)));
        stated.fold(self.guess.unwrap_or(base), |rules, (switch, value)| {
            rules.with_value(switch, value)
        })
    }
}

impl From<Rules> for PartialRules {
    fn from(rules: Rules) -> Self {
        Self { values: Switch::ALL.map(|switch| Some(rules.value(switch))), guess: None }
    }
}

/// The rules that a user wants for data that may name its own. What the data states wins.
///
/// ```
/// use muehle::{PartialRules, Rules, RulesChoice};
///
/// let choice = RulesChoice::from(Rules::LASKER);
/// assert_eq!(choice.resolve(PartialRules::default()), Rules::LASKER);
/// assert_eq!(choice.resolve(Rules::TWELVE.into()), Rules::TWELVE);
/// let forced = RulesChoice { overrides: true, ..choice };
/// assert_eq!(forced.resolve(Rules::TWELVE.into()), Rules::LASKER);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RulesChoice {
    /// What was asked for this time.
    pub asked: PartialRules,
    /// Whether that wins over the data.
    pub overrides: bool,
    /// The person's default, for what neither says.
    pub usual: Option<Rules>,
}

impl RulesChoice {
    /// All that the user and data which has `stated` this say. The rest can only be guessed.
    pub fn known(self, stated: PartialRules) -> PartialRules {
        let said = if self.overrides { self.asked.or(stated) } else { stated.or(self.asked) };
        // Whoever has guessed has seen the whole game, which the default may not fit.
        said.or(self.usual.filter(|_| said.guess.is_none()).map(Into::into).unwrap_or_default())
    }

    /// The rules for data that has `stated` this, with `house` for what nobody says.
    pub fn resolve(self, stated: PartialRules) -> Rules {
        self.known(stated).over(Rules::default())
    }

    /// The rules where no data states any.
    pub fn rules(self) -> Rules {
        self.resolve(PartialRules::default())
    }
}

impl From<Rules> for RulesChoice {
    fn from(rules: Rules) -> Self {
        Self { asked: rules.into(), ..Self::default() }
    }
}
