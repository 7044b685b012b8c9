//! One game's tokens to a record: every reading that the text allows is tried, and the rules
//! decide between them.

use super::evidence::{Evidence, Source};
use super::header::Header;
use super::replay::{Layout, Replay};
use super::token::{Digits, Gap, Kind, Spot, Step, Stumble, Token};
use crate::board::Side;
use crate::record::problem::{Note, Problem};
use crate::record::sanmill::draws_a_block;
use crate::record::tags;
use crate::record::tree::{GameResult, Record};
use crate::rules::{Game, Rules, RulesChoice, Switch};

const MOST_NOTES: usize = 10;

/// A record and the notes on it, or where the reading that got furthest came to a stop.
pub type Attempt = Step<(Record, Vec<Note>)>;

pub fn interpret(tokens: &[Token], choice: RulesChoice) -> Attempt {
    let header = Header::of(tokens, choice)?;
    let read = |digits| read_with(tokens, &header, Layout::of(tokens, digits), choice);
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
    header.evidence.text.is_none()
        && !header.has_set_up()
        && !tokens.iter().any(is_ours)
        && !tokens.windows(2).any(joined)
        && (layout.has_numbers || !layout.one_entry_a_line && tokens.iter().any(one_digit))
}

/// `first` if it is a game, and else the other attempt if that is one or gets further.
fn or_else(first: Attempt, other: impl FnOnce() -> Attempt) -> Attempt {
    first.or_else(|first| other().map_err(|other| if other.at > first.at { other } else { first }))
}

fn read_with(tokens: &[Token], header: &Header, layout: Layout, choice: RulesChoice) -> Attempt {
    let playok = (layout.digits == Digits::PlayOk).then_some(Rules::TOURNAMENT);
    let evidence = Evidence { hint: playok.or(header.evidence.hint), ..header.evidence };
    let candidates = evidence.candidates(choice);
    let mut best = read_under(tokens, header, layout, candidates[0]);
    for &(rules, source) in &candidates[1..] {
        if best.is_ok() {
            break;
        }
        let attempt = read_under(tokens, header, layout, (rules, source));
        if source != Source::Rare
            || evidence.is_custom
            || shows_more_stones(tokens, header, rules, &attempt)
        {
            best = or_else(best, || attempt);
        }
    }
    best
}

/// Whether both sides have more stones than a slip in a game for nine could give them.
fn shows_more_stones(tokens: &[Token], header: &Header, rules: Rules, attempt: &Attempt) -> bool {
    match attempt {
        _ if !header.set_ups.is_empty() => header.start(tokens, rules).is_ok_and(|start| {
            let stones = |side| start.stones(side).len() as u8 + start.in_hand(side);
            Side::BOTH.into_iter().all(|side| stones(side) > Rules::STANDARD.stones())
        }),
        Ok((record, _)) => record.game().position().hands_are_empty(),
        Err(stumble) => !rules.slides_early() && stumble.plies >= 2 * usize::from(rules.stones()),
    }
}

fn read_under(
    tokens: &[Token],
    header: &Header,
    layout: Layout,
    (rules, source): (Rules, Source),
) -> Attempt {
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
    let is_sanmills_draw = result == GameResult::Drawn && draws_a_block(&game);
    match game.outcome().map(|outcome| (outcome, conflict(outcome.into()))) {
        Some((outcome, _)) if results.is_empty() || tokens.iter().any(is_declaration) => {
            record.end_by(outcome);
        }
        // We write what we are given, and what we have written must open.
        Some((_, Some(problem))) if header.is_ours || is_sanmills_draw => {
            notes.push(problem.into())
        }
        Some((_, Some(problem))) => return Err(at_end(problem)),
        _ => {}
    }
    if source != Source::Said {
        notes.insert(0, Problem::AssumedRules(rules).into());
        if !rules.draws_by_repetition() && !header.evidence.stated().states(Switch::Repetition) {
            notes.push(Problem::RepetitionIgnored.into());
        }
    }
    let is_guess = matches!(source, Source::Guess | Source::Rare);
    if is_guess {
        record.tags.set(tags::GUESS, rules);
    }
    // Beside a guess or a variant's name, only this tag tells a stated count from the usual one.
    let is_said = header.asked.or(header.evidence.stated()).states(Switch::Draw);
    if is_guess && is_said
        || header.evidence.draws.states(Switch::Draw) && header.evidence.variant.is_some()
    {
        record.tags.set(tags::DRAW_PLIES, rules.draw_plies());
    }
    Ok((record, notes))
}
