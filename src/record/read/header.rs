//! What a game's tags, set-up and title say about how to read its moves.

use std::collections::HashSet;

use super::replay::{Step, Stumble};
use super::token::{Digits, Kind, Token};
use super::words::{START, board, is_among, result, set_up};
use crate::board::Side;
use crate::notation::MoveText;
use crate::record::problem::{Problem, quote};
use crate::record::tags::{self, MOST_TAGS, Tags};
use crate::record::tree::GameResult;
use crate::rules::{Position, Rules};

/// The values of a `Variant` tag, without spaces and signs.
const NINE_MEN: &str = "ninemensmorris 9mensmorris 9mm standard9mm standard normal mill mühle";
const TWELVE_MEN: &str = "twelvemensmorris 12mensmorris 12mm twelve zwölfermühle";
/// Variants as a title may name them, likewise.
const VARIANTS: &str = "twelvemensmorris zwölfermühle tenmensmorris sixmensmorris sechsermühle \
    threemensmorris dreiermühle laskermorris laskermühle morabaraba russianmill chamgonu zhiqi";

#[derive(Default)]
pub struct Header {
    pub tags: Tags,
    /// Each set-up's token and text.
    set_ups: Vec<(usize, String)>,
    /// Moves that the `FEN` tag holds, as cutegames writes an opening, and that tag's token.
    pub opening: Option<(usize, Vec<MoveText>)>,
    /// The rules that the record names, which are binding.
    pub set: Option<Rules>,
    /// The rules that its variant suggests.
    pub variant: Option<Rules>,
    draw_plies: Option<u32>,
    pub results: Vec<GameResult>,
    /// Whether muehle wrote it.
    pub is_ours: bool,
    /// Whether it shows the hand of a site or program that plays `standard` rules.
    is_foreign: bool,
}

impl Header {
    pub fn of(tokens: &[Token]) -> Step<Self> {
        let mut header = Self::default();
        for (at, token) in tokens.iter().enumerate().take_while(|(_, token)| !token.is_point()) {
            let taken = match &token.kind {
                Kind::Tag(pair) => header.take_tag(&pair.0, &pair.1, at),
                Kind::SetUp => header.take_position(token.text(), at),
                Kind::Prose => header.take_title(token.text()),
                _ => Ok(()),
            };
            taken.map_err(|problem| Stumble::at(tokens, at, problem))?;
        }
        let is_goldtoken = |token: &Token| is_among(token.text().get(..5).unwrap_or(""), "place");
        header.is_foreign |= tokens.iter().take(MOST_TAGS).any(is_goldtoken);
        Ok(header)
    }

    fn take_tag(&mut self, name: &str, value: &str, at: usize) -> Result<(), Problem> {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        let trimmed = value.trim();
        let not_whole = |_| Problem::BadTag(format!("{name} must be a whole number"));
        let count = || trimmed.parse::<u32>().map_err(not_whole);
        if is(tags::RULES) {
            self.set = Some(
                quote(trimmed).parse::<Rules>().map_err(|it| Problem::BadTag(it.to_string()))?,
            );
        } else if is(tags::DRAW_PLIES) {
            self.draw_plies = Some(count()?);
        } else if is(tags::RESULT) {
            self.results.extend(result(trimmed).ok().map(|(_, result)| result));
        } else if is(tags::FORMAT) {
            self.is_ours = true;
            (count()? <= tags::FORMAT_VERSION).then_some(()).ok_or(Problem::NewerFormat)?;
        } else if is(tags::FEN) || is_among(name, "setup position") && board(trimmed).is_ok() {
            self.take_fen(trimmed, at)?;
        } else if self.tags.iter().len() >= MOST_TAGS {
            return Err(Problem::GameTooLong);
        } else if !is(tags::SET_UP) {
            self.tags.set(name, value);
        }
        if is(tags::VARIANT) {
            self.take_variant(trimmed)?;
        }
        self.is_foreign |= is_among(name, "site event") && names_foreign_site(value);
        match (self.set, self.variant) {
            (Some(set), Some(variant)) if set.board() != variant.board() => {
                Err(Problem::BadTag(format!("the variant is not played by {set} rules")))
            }
            _ => Ok(()),
        }
    }

    fn take_variant(&mut self, name: &str) -> Result<(), Problem> {
        match name.replace(|c: char| !c.is_alphanumeric(), "") {
            // Sanmill's word for any settings of the user's own.
            word if word.is_empty() || is_among(&word, "custom") => self.is_foreign = true,
            word if is_among(&word, NINE_MEN) => self.variant = Some(Rules::STANDARD),
            word if is_among(&word, TWELVE_MEN) => self.variant = Some(Rules::TWELVE),
            _ => return Err(Problem::UnknownVariant(quote(name))),
        }
        Ok(())
    }

    fn take_title(&mut self, title: &str) -> Result<(), Problem> {
        self.is_foreign |= names_foreign_site(title);
        if let Some((_, name)) =
            title.split_once(':').filter(|(label, _)| is_among(label, "variant"))
        {
            return self.take_variant(name);
        }
        let letters = title.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let named = VARIANTS.split(' ').find(|name| letters.contains(name));
        let taken = named.map_or(Ok(()), |name| self.take_variant(name));
        taken.map_err(|_| Problem::UnknownVariant(quote(title)))
    }

    fn take_fen(&mut self, value: &str, at: usize) -> Result<(), Problem> {
        let (moves, position) = set_up(value).unwrap_or(("", value));
        self.take_position(position, at)?;
        if self.set_ups.last().is_some_and(|&(last, _)| last == at) {
            self.tags.set(tags::FEN, position);
        }
        let words = moves.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("moves"));
        let parse = |word| {
            str::parse(word).map_err(|error| Problem::BadTag(format!("{}: {error}", quote(word))))
        };
        let opening: Vec<_> = words.map(parse).collect::<Result<_, _>>()?;
        self.opening = (!opening.is_empty()).then_some((at, opening));
        Ok(())
    }

    fn take_position(&mut self, text: &str, at: usize) -> Result<(), Problem> {
        let text = text.to_ascii_lowercase();
        if text.matches(',').count() >= 24 && !text.contains(':') {
            return Err(Problem::OtherFormat("a position from Malom's clipboard"));
        }
        if !text.is_empty() && text != START {
            // Only our own form has seven rows.
            self.is_foreign |= text.matches('/').count() != 6;
            self.set_ups.push((at, text));
        }
        Ok(())
    }

    pub fn has_set_up(&self) -> bool {
        !self.set_ups.is_empty() || self.opening.is_some()
    }

    /// The first position under `set`, on which all set-ups must agree.
    pub fn start(&self, tokens: &[Token], set: Rules) -> Step<Position> {
        let mut start = None;
        for (at, text) in &self.set_ups {
            let refuse = |cause| Stumble::at(tokens, *at, Problem::BadPosition(cause));
            let position = Position::parse(text, set).map_err(|cause| refuse(cause.to_string()))?;
            if *start.get_or_insert(position) != position {
                return Err(refuse("the game has another set-up above".to_owned()));
            }
        }
        Ok(start.unwrap_or(set.start()))
    }

    pub fn is_from_playok(&self) -> bool {
        self.tags.get("Site").is_some_and(|site| site.to_lowercase().contains("playok"))
            || self.tags.get("GameType").is_some_and(|id| id.starts_with("70"))
    }

    /// Whether the set-up has more stones than a slip in one for nine men could give it.
    fn has_twelve_men(&self) -> bool {
        let start = self.set_ups.first().map(|(_, text)| Position::parse(text, Rules::TWELVE));
        start.and_then(Result::ok).is_some_and(|start| {
            let stones = |side| start.stones(side).len() as u8 + start.in_hand(side);
            Side::BOTH.into_iter().all(|side| stones(side) > Rules::STANDARD.stones())
        })
    }

    /// The rules that the evidence allows, likeliest first. Many sites have no draw by count or
    /// by repetition, so unless the record names its rules, those without them come last.
    pub fn candidate_rules(&self, preferred: Option<Rules>, digits: Digits) -> Vec<Rules> {
        let foreign = (self.is_foreign || digits == Digits::PlayOk).then_some(Rules::STANDARD);
        let variant = self.variant.or(self.has_twelve_men().then_some(Rules::TWELVE));
        let sets = foreign.into_iter().chain([Rules::HOUSE, Rules::STANDARD]);
        let mut all: Vec<_> = preferred.into_iter().chain(sets).collect();
        match (self.set, variant) {
            (Some(set), _) => all = vec![set],
            // Sanmill's name for twelve men leaves open what a full board means.
            (_, Some(set)) if set == Rules::TWELVE => {
                all.extend([Rules::TWELVE, Rules::TWELVE_DRAW])
            }
            (_, variant) => drop(all.splice(..0, variant)),
        }
        if self.set.is_none() {
            all.retain(|rules| variant.is_none_or(|set| set.board() == rules.board()));
            all.extend(all.clone().iter().map(|rules| rules.with_draw_plies(0)));
            all.extend(all.clone().iter().map(|rules| rules.with_repetition(false)));
        }
        let ignores_repetition = self.tags.get(tags::REPETITION) == Some(tags::IGNORED);
        let tagged = all.into_iter().map(|rules| {
            let rules = rules.with_draw_plies(self.draw_plies.unwrap_or(rules.draw_plies()));
            rules.with_repetition(rules.draws_by_repetition() && !ignores_repetition)
        });
        let mut seen = HashSet::new();
        tagged.filter(|&rules| seen.insert(rules)).collect()
    }
}

fn names_foreign_site(text: &str) -> bool {
    ["playok", "sanmill", "goldtoken"].iter().any(|site| text.to_lowercase().contains(site))
}
