//! Telling language from moves. What is neither counts as moves, and so becomes a fault.

use std::borrow::Cow;

use super::token::{Gap, Kind, Token, joined};
use super::words::{date, is_among, word};

/// Words that may close a line of moves without brackets, or follow a `position` line in a log.
const CLOSING_WORDS: &str = "win wins won lose loses lost resign resigns resigned draw drawn agreed \
    on by time game over mill result remis gewinnt verliert gibt auf aufgegeben mühle ergebnis \
    go isready ucinewgame uginewgame stop txt";
/// Words after which moves or a position are talked about, and do not begin a game.
const COMMENTARY: &str =
    "better best stronger instead alternative or if after final end besser statt nach";
/// Words after which points are stones, and not moves.
const STONE_WORDS: &str = "position setup set-up stones stellung steine";

/// Whether a word is language, as opposed to a mistyped move or the row of a diagram.
fn is_language(token: &Token) -> bool {
    let text = token.text();
    let longest_run = text.split(|c: char| !c.is_alphabetic()).map(str::len).max().unwrap_or(0);
    let is_wordy = longest_run >= if text.contains(|c: char| c.is_ascii_digit()) { 3 } else { 1 };
    let only = |stones: &str| !text.contains(|c: char| c.is_alphabetic() && !stones.contains(c));
    token.kind == Kind::Word
        && !text.starts_with('$')
        && (is_wordy && !only("wbWB") && !only("oxOX") || date(text).is_ok())
}

fn is_word_of(token: &Token, list: &str) -> bool {
    is_among(token.text().trim_end_matches(['.', '!', ':']), list)
}

fn is_closing_word(token: &Token) -> bool {
    token.kind == Kind::Word && is_word_of(token, CLOSING_WORDS)
}

/// Whether prose is one unknown word. Among typed entries, that is a slip or a command.
pub fn is_stray_word(prose: &Token) -> bool {
    !prose.text().contains([' ', '\t', ':']) && !is_word_of(prose, CLOSING_WORDS)
}

/// Whether a token is a line of text that could head a game, and is no move with a remark.
pub fn is_title(token: &Token) -> bool {
    let opens_with_point = || matches!(word(token.text()).1[..], [(_, Kind::Point(_)), ..]);
    let is_slip = || token.gap == Gap::Lines(0) && is_stray_word(token) || opens_with_point();
    token.is_text() && token.opens_line() && (token.kind == Kind::Comment || !is_slip())
}

fn count(tokens: &[Token], wanted: fn(&Token) -> bool) -> usize {
    tokens.iter().filter(|token| wanted(token)).count()
}

/// Whether a line is a title or a remark. `mid_game` says that moves have come before it.
pub fn is_prose(tokens: &[Token], mid_game: bool) -> bool {
    let is_keyword = |token: &Token| {
        token.kind != Kind::Word
            && !token.is_point()
            && token.text().chars().take(2).filter(|c| c.is_alphabetic()).count() == 2
    };
    let (words, points) = (count(tokens, is_language), count(tokens, Token::is_named_point));
    let is_closed_list = words == count(tokens, is_closing_word);
    let outside =
        tokens.iter().filter(|token| !matches!(token.kind, Kind::Comment | Kind::Brackets));
    match Vec::from_iter(outside.take(2))[..] {
        [Token { kind: Kind::Tag(_) | Kind::SetUp, .. }, ..] => false,
        [Token { kind: Kind::Number { number: 1, .. }, .. }, second] if second.is_point() => false,
        [first, _] if first.is_number() && is_closed_list && mid_game => false,
        _ if is_closed_list && (points > 2 || mid_game && count(tokens, Token::is_ending) > 0) => {
            false
        }
        _ if words == 0 => count(tokens, Token::is_our_point) == 0 && tokens.iter().any(is_keyword),
        _ => words * 2 >= points,
    }
}

/// How many tokens stand before a game that begins on their line: `Game 3: 1. d6 f4`.
fn label_length(tokens: &[Token]) -> Option<usize> {
    let set_up = tokens.iter().position(|token| token.kind == Kind::SetUp);
    let first_number = || {
        let opens = |two: &[Token]| {
            matches!(two[0].kind, Kind::Number { number: 1, .. })
                && !two[0].text().ends_with(':')
                && two[1].is_point()
        };
        tokens.windows(2).position(opens)
    };
    let after_colon = || {
        let opens =
            |two: &[Token]| two[0].text().trim_end().ends_with(':') && two[1].is_named_point();
        tokens.windows(2).position(opens).map(|at| at + 1)
    };
    let (label, rest) = tokens.split_at(set_up.or_else(first_number).or_else(after_colon)?);
    let words = count(rest, is_language) - count(rest, is_closing_word);
    let is_game = set_up.is_some() || words * 4 + 1 < count(rest, Token::is_point);
    let names_stones = |token: &Token| is_word_of(token, STONE_WORDS) && set_up.is_none();
    let disowns = |token: &Token| is_word_of(token, COMMENTARY) || names_stones(token);
    (label.iter().any(is_language) && is_game && !label.iter().any(disowns)).then_some(label.len())
}

/// `part`, with the words after a dash that follows its last move as a comment.
fn with_closing_remark(part: &[Token]) -> Cow<'_, [Token]> {
    let dash = part.iter().rposition(Token::is_point).map_or(0, |last| last + 1);
    let dash =
        dash + part[dash..].iter().take_while(|it| matches!(it.kind, Kind::Glyph(_))).count();
    let (moves, end) = (&part[..dash], part.len() - count(part, Token::is_ending));
    match &part[dash..end] {
        [Token { kind: Kind::To, gap: Gap::Space, .. }, remark @ ..]
            if remark.len() > 1
                && remark[0].gap == Gap::Space
                && count(moves, Token::is_named_point) > 0
                && count(moves, is_language) == 0
                && !remark
                    .iter()
                    .any(|it| it.is_text() || it.is_heading() || it.kind == Kind::Brackets) =>
        {
            [moves, &[joined(remark, Kind::Comment)], &part[end..]].concat().into()
        }
        _ => part.into(),
    }
}

/// The tokens of a line, with its prose joined into one token and closing words into comments.
pub fn sort_out(tokens: &[Token], mid_game: bool) -> Vec<Token> {
    let mut sorted = Vec::new();
    // What follows a result is judged on its own.
    for part in tokens.split_inclusive(Token::is_ending) {
        let part = &*with_closing_remark(part);
        let is_commentary = || {
            let mut label = part.iter().take_while(|token| !token.is_point() && !token.is_number());
            label.any(|token| token.kind == Kind::Word && is_word_of(token, COMMENTARY))
        };
        let moves = match label_length(part) {
            Some(length) => {
                sorted.push(joined(&part[..length], Kind::Prose));
                let colour = part[..length].iter().rfind(|t| matches!(t.kind, Kind::Colour(_)));
                sorted.extend(colour.cloned());
                &part[length..]
            }
            None if is_prose(part, mid_game) || is_commentary() => {
                sorted.push(joined(part, Kind::Prose));
                continue;
            }
            None => part,
        };
        let may_close =
            |token: &Token| is_closing_word(token) || matches!(token.kind, Kind::Colour(_));
        for run in moves.chunk_by(|one, next| may_close(one) && may_close(next)) {
            match run.iter().any(is_closing_word) {
                true => sorted.push(joined(run, Kind::Comment)),
                false => sorted.extend_from_slice(run),
            }
        }
    }
    sorted
}
