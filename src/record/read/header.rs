//! What a game's tags, set-up and title say about how to read its moves.

use super::evidence::Evidence;
use super::scan::Scan;
use super::token::{Kind, Step, Stumble, Token};
use super::words::{START, board, is_among, is_separator, result, set_up};
use crate::notation::{MoveText, RULES_WORD};
use crate::record::problem::Problem;
use crate::record::tags::{self, MOST_TAGS, Tags};
use crate::record::tree::GameResult;
use crate::record::variants;
use crate::rules::{PartialRules, Position, Rules, RulesChoice, Switch};
use crate::words::quoted;

#[derive(Default)]
pub struct Header {
    pub tags: Tags,
    /// Each set-up's token and text.
    pub set_ups: Vec<(usize, String)>,
    /// Moves that the `FEN` tag holds, as cutegames writes an opening, and that tag's token.
    pub opening: Option<(usize, Vec<MoveText>)>,
    pub evidence: Evidence,
    /// What the user has said of the rules.
    pub asked: PartialRules,
    /// The token of a title or event that names a variant, and its rules or their refusal.
    titled: Option<(usize, Result<Rules, Problem>)>,
    pub results: Vec<GameResult>,
    /// Whether muehle wrote it.
    pub is_ours: bool,
}

impl Header {
    pub fn of(tokens: &[Token], choice: RulesChoice) -> Step<Self> {
        let mut header = Self { asked: choice.asked, ..Self::default() };
        let is_overridden = choice.overrides && choice.asked.complete().is_some();
        for (at, token) in tokens.iter().enumerate().take_while(|(_, token)| !token.is_point()) {
            let taken = match &token.kind {
                Kind::Tag(pair) if is_overridden && is_among(&pair.0, "rules variant") => Ok(()),
                Kind::Tag(pair) => header.take_tag(&pair.0, &pair.1, at),
                Kind::SetUp => header.take_position(token.text(), at),
                Kind::Prose => {
                    header.take_players(token);
                    header.take_title(token.text(), at);
                    Ok(())
                }
                _ => Ok(()),
            };
            taken.map_err(|problem| Stumble::at(tokens, at, problem))?;
        }
        let evidence = &mut header.evidence;
        let is_open = evidence.text.is_none() && evidence.variant.is_none() && !is_overridden;
        if let Some((at, rules)) = header.titled.take().filter(|_| is_open) {
            evidence.variant = Some(rules.map_err(|problem| Stumble::at(tokens, at, problem))?);
        }
        let is_goldtoken = |token: &Token| is_among(token.text().get(..5).unwrap_or(""), "place");
        if tokens.iter().take(MOST_TAGS).any(is_goldtoken) {
            evidence.hint.get_or_insert(Rules::STANDARD);
        }
        Ok(header)
    }

    fn take_tag(&mut self, name: &str, value: &str, at: usize) -> Result<(), Problem> {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        let (trimmed, evidence) = (value.trim(), &mut self.evidence);
        let not_whole = |_| Problem::BadTag(format!("{name} must be a whole number"));
        let count = || trimmed.parse::<u32>().map_err(not_whole);
        let bad_rules = |error: crate::RulesError| Problem::BadTag(error.to_string());
        if is(tags::RULES) {
            let text: PartialRules = trimmed.parse().map_err(bad_rules)?;
            evidence.hint = text.guess.or(evidence.hint);
            evidence.text = Some(text.facts());
        } else if is(tags::GUESS) {
            evidence.hint = Some(trimmed.parse().map_err(bad_rules)?);
        } else if is(tags::DRAW_PLIES) {
            evidence.draws =
                count().and(evidence.draws.with(Switch::Draw, trimmed).map_err(bad_rules))?;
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
        if is(tags::REPETITION) && trimmed == tags::IGNORED {
            self.evidence.draws =
                self.evidence.draws.with(Switch::Repetition, "no").map_err(bad_rules)?;
        } else if is(tags::VARIANT) {
            self.evidence.variant = self.variant(trimmed).transpose()?;
        } else if is("Event") {
            self.take_title(value, at);
        } else if is("Site") {
            self.evidence.site = variants::of_site(value).or(self.evidence.site);
        } else if is("GameType") && trimmed.starts_with("70") {
            self.evidence.site = Some(Rules::TOURNAMENT);
        }
        match (self.evidence.text.and_then(|text| text.complete()), self.evidence.variant) {
            (Some(rules), Some(variant)) if rules.board() != variant.board() => {
                Err(Problem::BadTag(format!("the variant is not played by {rules} rules")))
            }
            _ => Ok(()),
        }
    }

    fn variant(&mut self, name: &str) -> Option<Result<Rules, Problem>> {
        if ["", "custom"].contains(&&*variants::squeezed(name)) {
            self.evidence.is_custom = true;
            self.evidence.hint.get_or_insert(Rules::STANDARD);
            return None;
        }
        Some(variants::of_tag(name).ok_or_else(|| Problem::UnknownVariant(quoted(name))))
    }

    fn take_title(&mut self, title: &str, at: usize) {
        self.evidence.site = self.evidence.site.or(variants::of_site(title));
        let unknown = || Problem::UnknownVariant(quoted(title));
        let named = match title.split_once(':').filter(|(label, _)| is_among(label, "variant")) {
            Some((_, name)) => self.variant(name.trim()),
            None => variants::of_title(title).map(|rules| rules.ok_or_else(unknown)),
        };
        self.titled = named.map(|rules| (at, rules)).or(self.titled.take());
    }

    /// `White: Ute`, alone on its line or beside the other player.
    fn take_players(&mut self, title: &Token) {
        let words = Scan::inside(title);
        let is_label = |it: &Token| matches!(it.kind, Kind::Colour(_)) && it.text().ends_with(':');
        for entry in words.chunk_by(|_, next| !is_label(next)) {
            if let [label @ Token { kind: Kind::Colour(side), .. }, .., last] = entry
                && is_label(label)
                && !entry.iter().any(Token::is_named_point)
                && self.tags.get(&side.to_string()).is_none()
            {
                let name = &title.source[label.span.end..last.span.end];
                self.tags.set(
                    &side.to_string(),
                    name.trim_matches(|c| is_separator(c) || c == ';' || c == '-'),
                );
            }
        }
    }

    fn take_fen(&mut self, value: &str, at: usize) -> Result<(), Problem> {
        let (mut moves, position) = set_up(value).unwrap_or(("", value));
        self.take_position(position, at)?;
        if self.set_ups.last().is_some_and(|&(last, _)| last == at) {
            self.tags.set(tags::FEN, position);
        }
        if let Some((before, rules)) = moves.split_once(RULES_WORD) {
            self.take_tag(tags::RULES, rules, at)?;
            moves = before;
        }
        let words = moves.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("moves"));
        let parse = |word| {
            str::parse(word).map_err(|error| Problem::BadTag(format!("{}: {error}", quoted(word))))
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
            match text.matches('/').count() {
                // Our own form has seven rows, and Sanmill's three rings.
                6 => {}
                2 => _ = self.evidence.site.get_or_insert(Rules::STANDARD),
                _ => _ = self.evidence.hint.get_or_insert(Rules::STANDARD),
            }
            self.set_ups.push((at, text));
        }
        Ok(())
    }

    pub fn has_set_up(&self) -> bool {
        !self.set_ups.is_empty() || self.opening.is_some()
    }

    /// The first position under `rules`, on which all set-ups must agree.
    pub fn start(&self, tokens: &[Token], rules: Rules) -> Step<Position> {
        let mut start = None;
        for (at, text) in &self.set_ups {
            let refuse = |cause| Stumble::at(tokens, *at, Problem::BadPosition(cause));
            let position =
                Position::parse(text, rules).map_err(|cause| refuse(cause.to_string()))?;
            if *start.get_or_insert(position) != position {
                return Err(refuse("the game has another set-up above".to_owned()));
            }
        }
        Ok(start.unwrap_or(rules.start()))
    }

    pub fn is_from_playok(&self) -> bool {
        self.tags.get("Site").is_some_and(|site| site.to_lowercase().contains("playok"))
            || self.tags.get("GameType").is_some_and(|id| id.starts_with("70"))
    }
}
