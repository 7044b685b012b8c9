//! Which rules a record is read under. What it states holds, the user's choice fills what it leaves
//! open, and for the rest its evidence names a short list of candidates.

use crate::rules::{PartialRules, Rules, RulesChoice, Switch};

/// What a record says or shows of its rules.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    /// Its rules text.
    pub text: Option<PartialRules>,
    /// Its tags for the draw count and for repetitions.
    pub draws: PartialRules,
    /// The rules of the variant that it names.
    pub variant: Option<Rules>,
    /// The rules of the site or program that it names.
    pub site: Option<Rules>,
    /// What an earlier reading has guessed, or else its wording suggests.
    pub hint: Option<Rules>,
    /// Whether it has Sanmill's word for any settings of the user's own.
    pub is_custom: bool,
}

/// Why rules are tried.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Said,
    /// They are those of the site, or what was said without a draw that the game goes past.
    Inferred,
    Guess,
    /// They are another game, which only all its placements tell from a slip.
    Rare,
}

impl Evidence {
    /// A variant's name leaves the draws open, and with twelve men what a full board means.
    pub fn stated(&self) -> PartialRules {
        let name = self.variant.map(PartialRules::from).unwrap_or_default().without(Switch::Draw);
        let named = match self.text {
            Some(text) if self.variant.is_some() && text.complete() == self.variant => name,
            Some(text) => text.or(name),
            None if self.variant == Some(Rules::TWELVE) => {
                name.without(Switch::Repetition).without(Switch::FullBoard)
            }
            None => name.without(Switch::Repetition),
        };
        self.draws.or(named)
    }

    /// The rules to try, likeliest first.
    pub fn candidates(&self, choice: RulesChoice) -> Vec<(Rules, Source)> {
        let mut asked = choice.asked;
        // Another preset's count is not meant for this variant.
        let is_preset = Rules::PRESETS.iter().any(|&(_, preset)| asked.complete() == Some(preset));
        if self.variant.is_some() && is_preset && !choice.overrides {
            asked = asked.without(Switch::Draw);
        }
        let known = RulesChoice { asked, usual: None, ..choice }.known(self.stated());
        let binding = if choice.overrides { known } else { self.stated() };
        let site = if self.is_custom { Source::Guess } else { Source::Inferred };
        let groups = match known.complete().or(self.variant) {
            Some(rules) if rules == Rules::TWELVE => {
                vec![(vec![rules, Rules::TWELVE_DRAW], Source::Said)]
            }
            Some(rules) => vec![(vec![rules], Source::Said)],
            None => vec![
                (Vec::from_iter(self.site), site),
                (Vec::from_iter(choice.usual), Source::Guess),
                (Vec::from_iter(self.hint), Source::Guess),
                (vec![Rules::HOUSE, Rules::STANDARD, Rules::TOURNAMENT], Source::Guess),
                (vec![Rules::TWELVE, Rules::TWELVE_DRAW, Rules::LASKER], Source::Rare),
            ],
        };
        // Many sites and players know no draw by count or by repetition.
        let no_count = PartialRules::default().with_value(Switch::Draw, 0);
        let no_count = match binding.states(Switch::Draw) {
            true => PartialRules::default(),
            false => no_count.with_value(Switch::EndgameDraw, 0),
        };
        let repeats = |rules: Rules| {
            rules.with_repetition(binding.states(Switch::Repetition) && rules.draws_by_repetition())
        };
        let mut all: Vec<(Rules, Source)> = Vec::new();
        for (bases, source) in groups {
            let strict = bases.iter().map(|&base| known.over(base));
            let counts = strict.clone().chain(strict.map(|rules| no_count.over(rules)));
            for (place, rules) in counts.clone().chain(counts.map(repeats)).enumerate() {
                let is_relaxed = place >= bases.len() && source == Source::Said;
                if all.iter().all(|&(tried, _)| tried != rules) {
                    all.push((rules, if is_relaxed { Source::Inferred } else { source }));
                }
            }
        }
        // People say "Nine Men's Morris" of its other rules too.
        if self.variant == Some(Rules::STANDARD) && self.text.is_none() {
            let others = Self { variant: None, ..*self }.candidates(choice).into_iter();
            let others = others.filter(|(rules, _)| rules.start() == Rules::STANDARD.start());
            all.extend(others.map(|(rules, _)| (rules, Source::Guess)));
        }
        all
    }
}
