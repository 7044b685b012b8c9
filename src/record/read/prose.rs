//! Telling titles and remarks from moves. In doubt a line counts as moves, so that a slip in it
//! is a fault and no move is dropped.

use nom::Offset;

use super::scan::Context;
use super::token::{Kind, Token};
use super::words::{Piece, date};

/// Words that may follow moves without brackets, or a `position` line in a log.
const REMARKS: [&str; 31] = [
    "win",
    "wins",
    "won",
    "lose",
    "loses",
    "lost",
    "resign",
    "resigns",
    "resigned",
    "draw",
    "drawn",
    "agreed",
    "on",
    "by",
    "time",
    "game",
    "over",
    "mill",
    "remis",
    "gewinnt",
    "verliert",
    "gibt",
    "auf",
    "aufgegeben",
    "mühle",
    "go",
    "isready",
    "ucinewgame",
    "uginewgame",
    "stop",
    "txt",
];

/// Whether prose is one unknown word right below other text. After moves, that is a slip.
pub fn is_stray_word(token: &Token) -> bool {
    let text = token.text();
    let is_label = text.contains(char::is_whitespace) || text.ends_with(':');
    matches!(token.kind, Kind::Prose { .. })
        && token.line.gap == 0
        && !is_label
        && !is_known_remark(text)
}

fn is_known_remark(word: &str) -> bool {
    REMARKS.contains(&&*word.trim_end_matches(['.', '!']).to_lowercase())
}

/// Whether a word is language, as opposed to a mistyped move.
fn is_language((text, kind): &Piece) -> bool {
    let longest_run = text.split(|c: char| !c.is_alphabetic()).map(str::len).max().unwrap_or(0);
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    let is_wordy = longest_run >= if has_digit { 3 } else { 1 };
    *kind == Kind::Word && !text.starts_with('$') && (is_wordy || date(text).is_ok())
}

/// The pieces of a line, with its prose joined into one, and whether it held moves or tags.
pub fn sort_out<'a>(
    line: &'a str,
    pieces: Vec<Piece<'a>>,
    before: Context,
) -> (Vec<Piece<'a>>, bool) {
    if before.depth > 0 || !is_prose(&pieces, before) {
        return (join_remarks(line, pieces), true);
    }
    let label_end = label_length(&pieces);
    let names_moves = |pieces: &[Piece]| {
        pieces.iter().any(|(_, kind)| kind.is_named_point())
            || pieces.first().is_some_and(|(_, kind)| kind.is_point())
    };
    let Some(length) = label_end else {
        return (vec![(line.trim(), Kind::Prose { names_moves: names_moves(&pieces) })], false);
    };
    let label = line[..line.offset(pieces[length].0)].trim();
    let mut sorted = vec![(label, Kind::Prose { names_moves: names_moves(&pieces[..length]) })];
    sorted.extend(join_remarks(line, pieces[length..].to_vec()));
    (sorted, true)
}

fn is_prose(pieces: &[Piece], before: Context) -> bool {
    let outside = outside_brackets(pieces);
    let count = |wanted: fn(&Piece) -> bool| outside.iter().filter(|piece| wanted(piece)).count();
    let named_points = count(|(_, kind)| kind.is_named_point());
    let fillers =
        count(|(text, kind)| *kind == Kind::Filler && text.starts_with(char::is_alphabetic));
    let words = count(is_language) + if named_points == 0 { fillers } else { 0 };
    let kinds: Vec<_> = outside.iter().map(|(_, kind)| kind).take(2).collect();
    let opens_as_moves = match kinds[..] {
        [Kind::Tag(..) | Kind::SetUp(_) | Kind::Result(_) | Kind::Resign | Kind::Draw, ..] => true,
        [Kind::Number { .. }, Kind::Point(_)] => true,
        [Kind::Number { number, .. }, ..] => {
            named_points > 0
                || before.number.is_some_and(|last| number.abs_diff(last) <= 1 && *number > 1)
        }
        [Kind::Takes, Kind::Point(_)] => true,
        [Kind::Point(_), ..] if count(|(_, kind)| kind.is_number()) > 0 && before.has_points => {
            true
        }
        [first, ..] => first.is_named_point(),
        [] => true,
    };
    let has_label = || label_length(pieces).is_some();
    !opens_as_moves && words > 0 && (words * 2 >= named_points || has_label())
}

fn outside_brackets<'a, 'b>(pieces: &'b [Piece<'a>]) -> Vec<&'b Piece<'a>> {
    let mut depth = 0_usize;
    let is_outside = |(_, kind): &&Piece| {
        depth += usize::from(*kind == Kind::Open);
        let outside = depth == 0 && !kind.is_text();
        depth = depth.saturating_sub(usize::from(*kind == Kind::Close));
        outside
    };
    pieces.iter().filter(is_outside).collect()
}

/// How many pieces stand before a game that begins on the same line: `Game 3: 1. d6 f4`.
fn label_length(pieces: &[Piece]) -> Option<usize> {
    let opens_game = |at: usize| match &pieces[at..] {
        [(_, Kind::Number { number: 1, .. }), (_, Kind::Point(_)), ..] => true,
        [(_, first), ..] => first.is_named_point() && pieces[at - 1].0.trim_end().ends_with(':'),
        [] => false,
    };
    let candidates = (1..pieces.len()).filter(|&at| opens_game(at));
    let length = candidates.clone().find(|&at| !pieces[at].0.contains(':')).or(candidates.min())?;
    let rest = outside_brackets(&pieces[length..]);
    let points = rest.iter().filter(|(_, kind)| kind.is_point()).count();
    let words = rest.iter().filter(|piece| is_language(piece) && !is_known_remark(piece.0)).count();
    (points >= 2 && words * 4 < points).then_some(length)
}

/// Turns known words, and any words after the result, into comments, and drops fillers.
fn join_remarks<'a>(line: &'a str, mut pieces: Vec<Piece<'a>>) -> Vec<Piece<'a>> {
    let remark = |run: &[Piece<'a>]| {
        let (first, last) = (run[0].0, run[run.len() - 1].0);
        let text = &line[line.offset(first)..line.offset(last) + last.len()];
        (text, Kind::Comment(text.to_owned()))
    };
    let is_end = |(_, kind): &Piece| matches!(kind, Kind::Result(_) | Kind::Resign | Kind::Draw);
    if let Some(end) = pieces.iter().rposition(is_end) {
        let after = &pieces[end + 1..];
        let is_plain = |(_, kind): &Piece| {
            !kind.is_named_point()
                && !matches!(kind, Kind::Open | Kind::Close | Kind::Comment(_) | Kind::Tag(..))
        };
        if after.iter().any(is_language) && after.iter().all(is_plain) {
            let joined = remark(after);
            pieces.splice(end + 1.., [joined]);
        }
    }
    let is_known = |(text, kind): &Piece| {
        *kind == Kind::Filler || *kind == Kind::Word && is_known_remark(text)
    };
    let runs = pieces.chunk_by(|a, b| is_known(a) && is_known(b));
    let joined = runs.filter_map(|run| match run {
        [piece] if !is_known(piece) => Some(piece.clone()),
        _ => run.iter().any(|(_, kind)| *kind == Kind::Word).then(|| remark(run)),
    });
    joined.collect()
}
