//! What a game's tags and set-up say about how to read its moves.

use super::fault::{Stumble, quote};
use super::heading::{START, set_up};
use super::token::{Kind, Token};
use super::words::result;
use crate::notation::MoveText;
use crate::record::{GameResult, Tags, tags};
use crate::rules::{Position, RuleSet, Rules};

/// More than any program writes; it keeps the search for a tag short.
const MOST_TAGS: usize = 1000;
/// Sites and programs that play by the tournament rules.
const STANDARD_SITES: [&str; 3] = ["playok", "sanmill", "goldtoken"];

pub struct Header {
    pub tags: Tags,
    pub start: Position,
    /// Moves that the `FEN` tag holds, as cutegames writes an opening, and that tag's token.
    pub opening: Option<(Vec<MoveText>, usize)>,
    pub set: Option<RuleSet>,
    pub draw_plies: Option<u32>,
    pub result: Option<GameResult>,
}

impl Header {
    pub fn of(tokens: &[Token]) -> Result<Self, Box<Stumble>> {
        let mut header = Self {
            tags: Tags::default(),
            start: Position::START,
            opening: None,
            set: None,
            draw_plies: None,
            result: None,
        };
        for (at, token) in tokens.iter().enumerate().take_while(|(_, t)| !t.kind.is_point()) {
            let taken = match &token.kind {
                Kind::Tag(name, value) => header.take_tag(name, value, at),
                Kind::SetUp(text) => header.take_position(text),
                _ => Ok(()),
            };
            taken.map_err(|cause| Stumble::at(tokens, at, cause))?;
        }
        Ok(header)
    }

    fn take_tag(&mut self, name: &str, value: &str, at: usize) -> Result<(), String> {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        let trimmed = value.trim();
        let count = || trimmed.parse::<u32>().map_err(|_| format!("{name} must be a whole number"));
        if is(tags::RULES) {
            self.set = Some(quote(trimmed).parse()?);
        } else if is(tags::DRAW_PLIES) {
            self.draw_plies = Some(count()?);
        } else if is(tags::RESULT) {
            self.result = result(trimmed).ok().map(|(_, result)| result);
        } else if is(tags::FORMAT) {
            if count()? > tags::FORMAT_VERSION {
                return Err("a newer muehle wrote this record; update to read it".to_owned());
            }
        } else if is(tags::FEN) {
            self.take_fen(trimmed, at)?;
        } else if self.tags.iter().count() >= MOST_TAGS {
            return Err(format!("a game may have {MOST_TAGS} tags at most"));
        } else if !is(tags::SET_UP) {
            self.tags.set(name, value);
        }
        Ok(())
    }

    fn take_fen(&mut self, value: &str, at: usize) -> Result<(), String> {
        let (moves, position) = set_up(value).map_or(("", value), |(rest, (text, _))| (rest, text));
        if !position.is_empty() {
            self.take_position(position)?;
        }
        if self.start != Position::START {
            self.tags.set(tags::FEN, position);
        }
        let words = moves.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("moves"));
        let opening = words.map(|word| word.parse().map_err(|e| format!("{}: {e}", quote(word))));
        let opening: Vec<_> = opening.collect::<Result<_, _>>()?;
        self.opening = (!opening.is_empty()).then_some((opening, at));
        Ok(())
    }

    fn take_position(&mut self, text: &str) -> Result<(), String> {
        let text = text.to_ascii_lowercase();
        if text != START {
            self.start = text.parse().map_err(|cause| format!("not a position: {cause}"))?;
        }
        Ok(())
    }

    pub fn is_from_playok(&self) -> bool {
        self.site_is("playok") || self.tags.get("GameType").is_some_and(|id| id.starts_with("70"))
    }

    fn site_is(&self, name: &str) -> bool {
        self.tags.get("Site").is_some_and(|site| site.to_lowercase().contains(name))
    }

    /// The rules that the tags allow, likeliest first.
    pub fn candidate_rules(&self, preferred: Option<Rules>) -> Vec<Rules> {
        let standard_site = STANDARD_SITES.iter().any(|site| self.site_is(site));
        let by_site = standard_site.then_some(Rules::STANDARD);
        let usual = RuleSet::NINE_MEN.map(RuleSet::rules);
        let open: Vec<_> = preferred.into_iter().chain(by_site).chain(usual).collect();
        let open = match self.set {
            Some(set) => vec![set.rules()],
            None => open.iter().copied().chain(open.iter().map(|r| r.with_draw_plies(0))).collect(),
        };
        let mut candidates = Vec::new();
        for rules in open {
            let rules = self.draw_plies.map_or(rules, |plies| rules.with_draw_plies(plies));
            if !candidates.contains(&rules) {
                candidates.push(rules);
            }
        }
        candidates
    }
}
