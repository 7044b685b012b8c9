//! Lines to tokens. It joins the lines of a bracket, and recognises typed entries and columns.

use std::collections::VecDeque;
use std::io::Read;

use super::score_sheet::ScoreSheet;
use crate::board::Point;
use crate::files::{LineError, Lines};
use crate::notation::Entry;
use crate::record::problem::{LONGEST_GAME, Problem};
use crate::record::read::prose::{is_prose, sort_out};
use crate::record::read::scan::{Bracket, Context, Scan};
use crate::record::read::token::{Gap, Kind, Token};
use crate::record::read::words::{bare_number, board, is_separator, move_number};
use crate::record::tree::GameResult;

/// More empty lines than this separate no more.
const WIDEST_GAP: u8 = 3;
/// Byte-order marks, which joined files hold anywhere, DOS's end of file, and what web pages
/// leave in copied text.
const INVISIBLE: &str = "\u{feff}\u{1a}\u{ad}\u{200b}\u{200e}\u{200f}\u{2060}";

pub struct Lexer<R> {
    lines: Lines<R>,
    /// Lines that have been looked at but not yet read.
    ahead: VecDeque<Result<String, LineError>>,
    line: u64,
    context: Context,
    /// What is left of the current line.
    scan: Option<Scan>,
    /// The last header of a table.
    sheet: Option<ScoreSheet>,
}

impl<R: Read> Lexer<R> {
    pub fn new(source: R) -> Self {
        let (lines, context) = (Lines::new(source), Context::default());
        Self { lines, ahead: VecDeque::new(), line: 0, context, scan: None, sheet: None }
    }

    /// The next tokens, which may be none; `None` at the end.
    pub fn next_tokens(&mut self) -> Option<Vec<Token>> {
        let mut scan = match self.scan.take().map(Ok).or_else(|| self.next_line())? {
            Ok(scan) => scan,
            Err(problem) => {
                let (kind, line) = (Kind::Damaged(problem.into()), self.line);
                let (source, gap) = ("".into(), Gap::Lines(0));
                return Some(vec![Token { kind, source, span: 0..0, line, gap }]);
            }
        };
        let (mut tokens, mut damaged) = (scan.until_damage(), None);
        match tokens.pop_if(|last| last.is_damaged()) {
            // A title may hold any bracket, as in a smiley.
            Some(open) if is_prose(&tokens, self.context.has_points) => {
                tokens.push(Token {
                    kind: Kind::Word,
                    span: open.span.start..scan.span.end,
                    ..open
                });
            }
            Some(open) => match self.close(&open) {
                Ok(whole) => {
                    self.scan = Some(Scan { gap: open.gap, context: scan.context, ..whole })
                }
                Err(problem) => {
                    match problem {
                        Problem::TooDeep => self.pass_over(&open.source[open.span.start..]),
                        _ => self.scan = Some(scan),
                    }
                    damaged = Some(Token { kind: Kind::Damaged(problem.into()), ..open });
                }
            },
            None => {}
        }
        let mut tokens = sort_out(&tokens, self.context.has_points);
        lift_rules_word(&mut tokens);
        tokens.extend(damaged);
        tokens.iter().for_each(|token| self.context.note(token));
        Some(tokens)
    }

    /// The next line that is not empty.
    fn next_line(&mut self) -> Option<Result<Scan, Problem>> {
        let mut empty = 0;
        let line = loop {
            self.line += 1;
            let line = self.ahead.pop_front().or_else(|| self.lines.next())?;
            match line.map_err(Problem::from).and_then(|line| plain(&line)) {
                Ok(line) if is_blank(&line) => empty = (empty + 1).min(WIDEST_GAP),
                line => break line,
            }
        };
        Some(line.map(|line| {
            let (first, row) = (self.line, self.sheet_row(&line));
            let text = without_bullet(row.as_ref().unwrap_or(&line));
            self.context.bare_numbers |= self.opens_columns(text);
            let text = self.closed_up(text).as_deref().unwrap_or(text).into();
            Scan { gap: Gap::Lines(empty), context: self.context, ..Scan::new(text, first) }
        }))
    }

    /// The row of a score sheet that begins with `line`, as a line of a list.
    fn sheet_row(&mut self, line: &str) -> Option<String> {
        let (mut sheet, mut more) = (ScoreSheet::headed_by(line).or(self.sheet.take())?, 0);
        let row = sheet.row(line, || {
            more += 1;
            self.peek(more - 1).map(str::to_owned)
        });
        self.sheet = Some(sheet);
        row.inspect(|_| self.line += self.ahead.drain(..more).count() as u64)
    }

    /// Drops the lines of the brackets that `text` opens, so that they are not taken for games.
    fn pass_over(&mut self, text: &str) {
        let depth =
            |text: &str| text.matches('(').count() as i64 - text.matches(')').count() as i64;
        let mut open = depth(text);
        while open > 0
            && let Some(line) =
                self.peek(0).filter(|line| !line.is_empty() && !line.starts_with('['))
        {
            (open, self.line) = (open + depth(line), self.line + 1);
            self.ahead.pop_front();
        }
    }

    fn peek(&mut self, index: usize) -> Option<&str> {
        if index == self.ahead.len() {
            self.ahead.push_back(self.lines.next()?);
        }
        self.ahead.get(index)?.as_deref().ok()
    }

    /// The text from the bracket `open` to the end of the later line that closes it.
    fn close(&mut self, open: &Token) -> Result<Scan, Problem> {
        let first = &open.source[open.span.start..];
        let mut bracket = Bracket::opening(first).ok_or(Problem::NotAMove)?;
        let (mut end, mut lines, mut length) = (bracket.feed(&first[1..]), 0, first.len());
        while end.is_none() {
            let line = self.peek(lines).filter(|line| !bracket.is_left_open_by(line));
            let line = line.filter(|_| length <= LONGEST_GAME).ok_or(bracket.unclosed())?;
            // An empty line takes memory too.
            (end, lines, length) = (bracket.feed(line), lines + 1, length + line.len().max(4));
        }
        end.transpose()?;
        self.line += lines as u64;
        let text = self.ahead.drain(..lines).flatten().fold(first.to_owned(), |a, b| a + "\n" + &b);
        Ok(Scan::new(text.into(), open.line))
    }

    /// Whether a table begins here whose first column counts 1, 2 with no full stops.
    fn opens_columns(&mut self, text: &str) -> bool {
        let row = |text: &str| {
            let (rest, (_, number)) = bare_number(text.trim_start_matches(is_separator)).ok()?;
            rest.contains(char::is_alphanumeric).then_some(number)
        };
        let is_one_point = text.parse::<Point>().is_ok();
        if self.context.has_points || is_one_point || row(text) != Some(1) {
            return false;
        }
        let mut next = (0..=WIDEST_GAP).map_while(|at| Some(self.peek(at.into())?.to_owned()));
        next.find(|line| !is_blank(line)).is_some_and(|line| row(&line) == Some(2))
    }

    /// A typed entry may have spaces even inside its points. Such a line loses them all.
    fn closed_up(&self, text: &str) -> Option<String> {
        let closed: String = text.split_whitespace().collect();
        let splits_point = |word: &str| {
            word.matches(|c: char| c.is_ascii_alphanumeric() && !"xX".contains(c)).count() % 2 == 1
        };
        // `1. 4 22` opens a numbered game, unless entries have come before it.
        let Context { has_points, has_numbers, bare_numbers } = self.context;
        let opens_list = !has_points && move_number(text).is_ok() && closed.len() > "1.4".len();
        match closed.parse().ok()? {
            Entry::Move(_) if has_numbers || bare_numbers || opens_list => None,
            Entry::Move(_) => text.split_whitespace().any(splits_point).then_some(closed),
            _ => Some(closed),
        }
    }
}

/// A line with `rules=TEXT` is a whole game, so that word becomes its tag, and its moves end.
fn lift_rules_word(line: &mut Vec<Token>) {
    let is_word =
        |token: &mut Token| matches!(token.kind, Kind::Tag(_)) && !token.text().starts_with('[');
    let mut words: Vec<_> = line.extract_if(.., is_word).collect();
    words.dedup_by(|one, other| one.kind == other.kind);
    let Some(word) = words.first() else { return };
    if line.iter().any(Token::is_point) && !line.iter().any(Token::is_ending) {
        line.push(Token { kind: Kind::Result(GameResult::Unfinished), ..word.clone() });
    }
    let at = usize::from(line.first().is_some_and(|first| first.kind == Kind::SetUp));
    line.splice(at..at, words);
}

/// A line without invisible and full-width characters. Tags and comments keep theirs.
fn plain(line: &str) -> Result<String, Problem> {
    if line.contains('\0') {
        return Err(Problem::NotText);
    }
    let is_tag = line.trim_start_matches(|c| INVISIBLE.contains(c)).starts_with('[');
    let mut is_verbatim = false;
    let narrow = |c: char| {
        is_verbatim =
            if is_tag { is_verbatim || c == '"' } else { c == '{' || is_verbatim && c != '}' };
        match c {
            _ if is_verbatim || c.is_ascii_graphic() => Some(c),
            '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
            '、' | '。' | '【' | '】' => ",.[]".chars().nth("、。【】".find(c)? / c.len_utf8()),
            _ if c.is_whitespace() && c != '\t' => Some(' '),
            _ => (!INVISIBLE.contains(c)).then_some(c),
        }
    };
    Ok(line.chars().filter_map(narrow).collect())
}

/// Whether a line is empty, only a rule like `-----`, or what PGN's `%` leaves out.
fn is_blank(line: &str) -> bool {
    let is_telling = |c: char| c.is_alphanumeric() || "(){}[!?@●○◯⚫⚪".contains(c);
    let text = line.trim();
    line.starts_with('%') || text != "*" && !text.contains(is_telling) && board(text).is_err()
}

/// A line without what mail and Markdown put before it.
fn without_bullet(line: &str) -> &str {
    let line = line.trim_start_matches(['>', ' ', '\t']);
    let item = line.strip_prefix(['-', '*', '•']).filter(|item| item.starts_with(' '));
    let is_numbered = |item: &&str| move_number(item).is_ok_and(|(rest, _)| rest.starts_with(' '));
    item.map(str::trim_start).filter(is_numbered).unwrap_or(line)
}
