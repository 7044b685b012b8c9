//! The grammar of a record's words: tags, positions, numbers, moves and results.

use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, tag, tag_no_case, take_till1, take_while};
use nom::bytes::complete::{take_while_m_n, take_while1};
use nom::character::complete::{char, none_of, one_of, satisfy, u8, u32};
use nom::combinator::{consumed, eof, map_opt, not, opt, peek, recognize, value, verify};
use nom::multi::{fold_many0, many0_count, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::token::{Kind, Spot};
use crate::board::Side;
use crate::notation::{RULES_WORD, SET_UP_WORD};
use crate::record::tags;
use crate::record::tree::{GameResult, Glyph};

type Parsed<'a, T> = IResult<&'a str, T>;

/// A kind of token and the text that it stands for.
pub type Piece<'a> = (&'a str, Kind);

pub const START: &str = "startpos";
/// Word processors turn straight quotes into the others.
const QUOTES: &str = "\"“”„'‘’";
const DASHES: &str = "-‐‑‒–—−";
const FILLERS: &str = "place places placed move moves from and zug";
const CAPTURE_WORDS: &str = "take takes capture captures remove removes nimmt schlägt";

/// Whether `word` is one of the words in `list`, in any letter case.
pub fn is_among(word: &str, list: &str) -> bool {
    let word = word.to_lowercase();
    list.split(' ').any(|known| known == word)
}

/// Whether `c` may stand between moves and means nothing.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",/|\"'`]".contains(c)
}

fn ends_word(c: char) -> bool {
    is_separator(c) || ";(){}[".contains(c)
}

fn word_end(input: &str) -> Parsed<'_, &str> {
    peek(alt((eof, recognize(satisfy(ends_word))))).parse(input)
}

fn space0(input: &str) -> Parsed<'_, &str> {
    take_while(|c: char| c.is_whitespace() && c != '\n').parse(input)
}

fn space1(input: &str) -> Parsed<'_, &str> {
    verify(space0, |spaces: &str| !spaces.is_empty()).parse(input)
}

/// `[Name "value"]`.
pub fn tag_pair(input: &str) -> Parsed<'_, (String, String)> {
    let name = take_while1(|c: char| c.is_alphanumeric() || "_-".contains(c));
    let (rest, name) = delimited((char('['), space0), name, space0).parse(input)?;
    let character = alt((preceded(char('\\'), one_of("\\\"")), none_of("\"\n")));
    let escaped = fold_many0(character, String::new, |text, c| text + c.encode_utf8(&mut [0; 4]));
    let escaped = delimited(char('"'), escaped, (char('"'), space0, char(']')));
    // Many programs write quotes and backslashes into a value as they are.
    let close = || (one_of(QUOTES), space0, alt((tag("]"), eof)));
    let unescaped = recognize(many0_count((not(close()), none_of("[\n"))));
    // Taken for a remark, these would silently change the game.
    let vital = [tags::FEN, tags::RULES, tags::DRAW_PLIES, tags::VARIANT];
    let is_vital = |_: &str| vital.iter().any(|vital| vital.eq_ignore_ascii_case(name));
    let unquoted = terminated(verify(is_not("[]"), is_vital), char(']'));
    let loose = alt((delimited(one_of(QUOTES), unescaped, close()), unquoted)).map(str::to_owned);
    alt((escaped, loose)).map(|value| (name.to_owned(), value)).parse(rest)
}

/// `rules=TEXT` or `fen=TEXT`, with which one line of data names its rules or its set-up.
pub fn rules_word(input: &str) -> Parsed<'_, (String, String)> {
    let text = take_till1(|c: char| c.is_whitespace() || "\"';|".contains(c));
    let pair = |text: &str| (tags::RULES.to_owned(), text.trim_end_matches(',').to_owned());
    let set_up = |text: &str| (tags::FEN.to_owned(), text.replace('_', " "));
    let set_up = preceded(tag_no_case(SET_UP_WORD), take_till1(char::is_whitespace)).map(set_up);
    alt((preceded(tag_no_case(RULES_WORD), text).map(pair), set_up)).parse(input)
}

/// The start of a `position` command, or a position on its own, up to its first move.
pub fn set_up(input: &str) -> Parsed<'_, &str> {
    let command = || (tag_no_case("position"), space1);
    let form = || (alt((tag_no_case("fen"), tag_no_case("pos"))), opt(char(':')), space1);
    let start = terminated(tag_no_case(START), word_end);
    alt((
        preceded((opt(command()), opt(form())), alt((start, preceded(peek(board), fields)))),
        preceded((command(), form()), fields),
    ))
    .parse(input)
}

/// Enough of a board to know that it is one, even with a slip in it or in a form unknown to us.
pub fn board(input: &str) -> Parsed<'_, &str> {
    let cells = take_while_m_n(22, 40, |c| "wbWB.Oo@*Xx/|_-,012".contains(c));
    let is_board = |text: &str| {
        text.contains(|c| "wbWBOo@Xx0".contains(c))
            || text.contains("-1,")
            || text.starts_with(['.', '*']) && text.matches('/').count() >= 2
    };
    let gbgp = (one_of("wbWB"), char(':'), one_of("wbWB"), opt(is_not(": ")), char(':'));
    alt((verify(cells, is_board), recognize(gbgp))).parse(input)
}

fn fields(input: &str) -> Parsed<'_, &str> {
    let field = || take_till1(|c: char| c.is_whitespace() || "\"'`]".contains(c));
    let is_word = |word: &str| word.len() > 2 && !is_among(word, "ids ban");
    let something_else = alt((
        verify(take_while(char::is_alphabetic), is_word),
        recognize(move_number),
        recognize((satisfy(|c| c.is_ascii_alphabetic()), digit)),
        recognize((digit, char(':'))),
        is_a("{[(;#"),
    ));
    recognize((field(), many0_count((space1, not(something_else), field())))).parse(input)
}

/// The tokens of the next word or phrase. Any text that is not empty has some.
pub fn word(input: &str) -> (&str, Vec<Piece<'_>>) {
    let single = |grammar: fn(&str) -> Parsed<'_, Kind>| consumed(grammar).map(|piece| vec![piece]);
    let unknown = alt((take_till1(ends_word), recognize(satisfy(|_| true))));
    let parsed = alt((
        single(|input| value(Kind::Word, date).parse(input)),
        single(ending),
        single(|input| terminated(move_number, not(digit)).parse(input)),
        moves,
        // `1.11` is a numbered move only because it is no run of points.
        single(|input| terminated(move_number, peek(moves)).parse(input)),
        single(phrase),
        unknown.map(|text| vec![(text, Kind::Word)]),
    ))
    .parse(input);
    parsed.unwrap_or_default()
}

/// `2024-03-01` or `1.3.2024`.
pub fn date(input: &str) -> Parsed<'_, &str> {
    let digits = |least| take_while_m_n(least, 2, |c: char| c.is_ascii_digit());
    let year = || (alt((tag("19"), tag("20"))), digits(2));
    let mark = || one_of("-./");
    alt((
        recognize((year(), mark(), digits(1), mark(), digits(1))),
        recognize((digits(1), mark(), digits(1), mark(), year())),
    ))
    .parse(input)
}

fn ending(input: &str) -> Parsed<'_, Kind> {
    let ending = alt((
        result.map(Kind::Result),
        value(Kind::Resign, tag_no_case("$quit")),
        value(Kind::Draw, tag_no_case("$remis")),
    ));
    terminated(ending, (opt(one_of(".!")), word_end)).parse(input)
}

pub fn result(input: &str) -> Parsed<'_, GameResult> {
    let versus = || (space0, alt((one_of(DASHES), char(':'))), space0);
    let half = || alt((tag("1/2"), tag("½"), tag("0.5"), tag("0,5")));
    let capture_follows = (space1, not((move_number, not(digit))), moves);
    alt((
        value(GameResult::Won(Side::White), (char('1'), versus(), char('0'))),
        value(GameResult::Won(Side::Black), (char('0'), versus(), char('1'))),
        value(GameResult::Drawn, (half(), versus(), half())),
        value(GameResult::Unfinished, (char('*'), not(capture_follows))),
    ))
    .parse(input)
}

/// `7.`, `7:` or `7)`, or for Black `7...` or `7. …`.
pub fn move_number(input: &str) -> Parsed<'_, Kind> {
    let ellipsis = alt((recognize((tag(".."), opt(is_a(".")))), tag("…")));
    let black = value(true, (opt((char('.'), space1)), space0, ellipsis));
    let white = alt((preceded(space0, char('.')), terminated(char(':'), space1), char(')')));
    let side = alt((black, value(false, white)));
    (u32, side).map(|(number, black)| Kind::Number { number, black }).parse(input)
}

/// A number with no full stop, as in a table's first column.
pub fn bare_number(input: &str) -> Parsed<'_, (&str, u32)> {
    terminated(consumed(u32), (not(char(')')), word_end)).parse(input)
}

/// Points, signs and glyphs with no space between them.
fn moves(input: &str) -> Parsed<'_, Vec<Piece<'_>>> {
    let arrow = alt((tag("->"), tag("=>"), recognize(one_of("→⟶➔➜⇒>")), recognize(one_of(DASHES))));
    let part = alt((
        evaluation.map(Kind::Glyph),
        spot.map(Kind::Point),
        value(Kind::To, arrow),
        value(Kind::Takes, one_of("xX*×✕✖")),
        glyph.map(Kind::Glyph),
    ));
    let splits_point = |two: &[Piece]| matches!(two, [(_, Kind::Point(_)), (second, Kind::Point(_))] if second.len() == 1);
    let whole_points = |pieces: &Vec<Piece>| !pieces.windows(2).any(splits_point);
    terminated(verify(many1(consumed(part)), whole_points), (opt(is_a(".+#")), word_end))
        .parse(input)
}

fn spot(input: &str) -> Parsed<'_, Spot> {
    let file = satisfy(|c| matches!(c.to_ascii_lowercase(), 'a'..='i'));
    let named = alt((recognize((file, digit)), recognize((digit, char(':'), digit))));
    alt((
        named.map(|name: &str| Spot::Named(name.parse().ok())),
        (digit, char('.'), digit).map(|(row, _, column)| Spot::Dotted(row, column)),
        (digit, digit).map(|(tens, ones)| Spot::Digits(tens * 10 + ones)),
        digit.map(Spot::Digits),
    ))
    .parse(input)
}

fn digit(input: &str) -> Parsed<'_, u8> {
    satisfy(|c| c.is_ascii_digit()).map(|c| c as u8 - b'0').parse(input)
}

fn glyph(input: &str) -> Parsed<'_, Glyph> {
    let signed = |text| Glyph::SIGNS.into_iter().find(|&(_, sign)| sign == text);
    let sign = map_opt(take_while_m_n(1, 2, |c| c == '!' || c == '?'), signed);
    alt((sign.map(|(glyph, _)| glyph), preceded(char('$'), u8).map(Glyph))).parse(input)
}

/// The signs for who stands better, as the glyphs that PGN has for them.
fn evaluation(input: &str) -> Parsed<'_, Glyph> {
    const SIGNS: [(&str, u8); 8] = [
        ("=", 10),
        ("∞", 13),
        ("+= +/= ⩲", 14),
        ("=+ =/+ ⩱", 15),
        ("+/- ±", 16),
        ("-/+ ∓", 17),
        ("+-", 18),
        ("-+", 19),
    ];
    let known = |text: &str| {
        let text = text.replace(|c| DASHES.contains(c), "-");
        SIGNS.into_iter().find(|(signs, _)| is_among(&text, signs)).map(|(_, glyph)| Glyph(glyph))
    };
    let sign = take_while_m_n(1, 3, |c| "+=/∞⩲⩱±∓".contains(c) || DASHES.contains(c));
    terminated(map_opt(sign, known), word_end).parse(input)
}

/// Moves in words, as GoldToken lists them: `White: Place to d6, take f4`.
fn phrase(input: &str) -> Parsed<'_, Kind> {
    let among = |list| verify(take_while(char::is_alphabetic), move |word| is_among(word, list));
    let preposition = || opt((space1, among("to at on"), word_end));
    let colour = |white, black| {
        alt((value(Side::White, among(white)), value(Side::Black, among(black)))).map(Kind::Colour)
    };
    let label = terminated(colour("white weiß weiss w", "black schwarz b s"), char(':'));
    let phrase = alt((
        terminated(colour("white weiß weiss", "black schwarz"), preposition()),
        value(Kind::Filler, (among(FILLERS), preposition(), opt(one_of(":.")))),
        value(Kind::Filler, is_a(".…")),
        value(Kind::To, among("to nach")),
        value(Kind::Takes, (among(CAPTURE_WORDS), preposition())),
    ));
    alt((label, terminated(phrase, word_end))).parse(input)
}
