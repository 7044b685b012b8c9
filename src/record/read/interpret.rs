//! One game's tokens to a record: every reading that the text allows is tried, and the rules
//! decide between them.

use super::header::Header;
use super::replay::{Layout, Replay, Step, Stumble};
use super::token::{Digits, Gap, Kind, Spot, Token};
use crate::record::problem::{Note, Problem};
use crate::record::tags;
use crate::record::tree::{GameResult, Record};
use crate::rules::{Game, Rules};

const MOST_NOTES: usize = 10;

/// A record and the notes on it, or where the reading that got furthest came to a stop.
pub type Attempt = Step<(Record, Vec<Note>)>;

pub fn interpret(tokens: &[Token], preferred: Option<Rules>) -> Attempt {
    let header = Header::of(tokens)?;
    let read = |digits| read_with(tokens, &header, Layout::of(tokens, digits), preferred);
    let digits = tokens.iter().position(|token| matches!(token.kind, Kind::Point(Spot::Digits(_))));
    match digits {
        Some(_) if header.is_from_playok() => read(Digits::PlayOk),
        Some(first) if may_be_playok(tokens, &header) => {
            match (read(Digits::Grid), read(Digits::PlayOk)) {
                (Ok(_), Ok(_)) => Err(Stumble::at(tokens, first, Problem::GridOrPlayok)),
                (Err(_), Ok((record, mut notes))) => {
                    notes.push(Problem::AssumedPlayok.into());
                    Ok((record, notes))
                }
                (grid, playok) => or_else(grid, || playok),
            }
        }
        _ => read(Digits::Grid),
    }
}

/// Typed entries, protocol lines and set-ups are never PlayOK's, so a slip in them stays a fault.
fn may_be_playok(tokens: &[Token], header: &Header) -> bool {
    let is_ours = |token: &Token| {
        matches!(token.kind, Kind::Point(Spot::Named(_)) | Kind::SetUp | Kind::Resign | Kind::Draw)
    };
    let joined = |two: &[Token]| two.iter().all(Token::is_point) && two[1].gap == Gap::Nothing;
    let one_digit = |token: &Token| token.is_point() && token.text().len() == 1;
    let layout = Layout::of(tokens, Digits::PlayOk);
    header.set.is_none()
        && !header.has_set_up()
        && !tokens.iter().any(is_ours)
        && !tokens.windows(2).any(joined)
        && (layout.has_numbers || !layout.one_entry_a_line && tokens.iter().any(one_digit))
}

/// `first` if it is a game, and else the other attempt if that is one or gets further.
fn or_else(first: Attempt, other: impl FnOnce() -> Attempt) -> Attempt {
    first.or_else(|first| other().map_err(|other| if other.at > first.at { other } else { first }))
}

fn read_with(tokens: &[Token], header: &Header, layout: Layout, first: Option<Rules>) -> Attempt {
    let under = |rules| read_under(tokens, header, layout, rules);
    let candidates = header.candidate_rules(first, layout.digits);
    let attempts = candidates[1..].iter();
    let best = attempts.fold(under(candidates[0]), |best, &rules| or_else(best, || under(rules)));
    if best.is_ok() || header.set.or(header.variant).is_some() {
        return best;
    }
    // With nothing to name twelve men, only all their placements tell them from a slip.
    let twelve = or_else(under(Rules::TWELVE), || under(Rules::TWELVE_DRAW));
    let plies =
        twelve.as_ref().map_or_else(|stumble| stumble.plies, |read| read.0.line.plies.len());
    let is_twelve = !header.has_set_up() && plies >= 2 * usize::from(Rules::TWELVE.stones());
    if is_twelve { or_else(best, || twelve) } else { best }
}

fn read_under(tokens: &[Token], header: &Header, layout: Layout, rules: Rules) -> Attempt {
    let start = header.start(tokens, rules)?;
    let mut replay = Replay::new(tokens, layout, Game::from_position(rules, start), header);
    if let Some((at, opening)) = &header.opening {
        for text in opening {
            let played = replay.play(text.resolve(&replay.game.position()));
            played.map_err(|problem| Stumble::at(tokens, *at, problem))?;
        }
    }
    replay.read()?;
    let Replay { game, line, mut notes, mut results, .. } = replay;
    notes.truncate(MOST_NOTES);
    let plies = line.plies.len();
    let at_end = |problem| {
        let last = tokens.iter().rposition(|token| !token.is_text()).unwrap_or(0);
        Box::new(Stumble { at: tokens.len(), plies, ..*Stumble::at(tokens, last, problem) })
    };
    let is_decided = |result: &GameResult| *result != GameResult::Unfinished;
    if header.is_ours && results.is_empty() && header.results.iter().any(is_decided) {
        return Err(at_end(Problem::CutOff));
    }
    results.extend(&header.results);
    results.retain(is_decided);
    let result = results.first().copied().unwrap_or_default();
    let mut record = Record { tags: header.tags.clone(), rules, start, line, result };
    let conflict = |other| (other != result).then_some(Problem::ResultConflict(result, other));
    if let Some(problem) = results.iter().find_map(|&other| conflict(other)) {
        return Err(at_end(problem));
    }
    let is_declaration = |token: &Token| matches!(token.kind, Kind::Resign | Kind::Draw);
    match game.outcome().map(|outcome| (outcome, conflict(outcome.into()))) {
        Some((outcome, _)) if results.is_empty() || tokens.iter().any(is_declaration) => {
            record.end_by(outcome);
        }
        // We write what we are given, and what we have written must open.
        Some((_, Some(problem))) if header.is_ours => notes.push(problem.into()),
        Some((_, Some(problem))) => return Err(at_end(problem)),
        _ => {}
    }
    if !rules.draws_by_repetition() && record.tags.get(tags::REPETITION) != Some(tags::IGNORED) {
        record.tags.set(tags::REPETITION, tags::IGNORED);
        notes.push(Problem::RepetitionIgnored.into());
    }
    if header.set.is_none() && header.variant != Some(rules) {
        notes.insert(0, Problem::AssumedRules(rules).into());
    }
    Ok((record, notes))
}
