//! One game's tokens to a record: every reading that the text allows is tried, and the rules
//! decide between them.

use super::checks::Checks;
use super::fault::{Complaint, Stage, Stumble};
use super::header::Header;
use super::replay::Replay;
use super::token::{Digits, Kind, Spot, Token};
use super::turn::Layout;
use crate::record::{GameResult, Record};
use crate::rules::{Game, Rules};

const MOST_DOUBTS: usize = 10;

pub struct Interpretation {
    pub record: Record,
    /// What may be wrong with it.
    pub doubts: Vec<String>,
    /// What had to be assumed.
    pub assumptions: Vec<String>,
}

pub type Attempt = Result<Interpretation, Box<Stumble>>;

/// The first reading that leaves the fewest doubts, or else the stumble of the one that got
/// furthest.
pub fn interpret(tokens: &[Token], preferred: Option<Rules>) -> Attempt {
    let header = Header::of(tokens)?;
    let read = |digits| {
        let layout = Layout::of(tokens, digits);
        let under = |rules| read_as(tokens, &header, layout, rules);
        let mut candidates = header.candidate_rules(preferred).into_iter();
        best(under(candidates.next().unwrap_or_default()), candidates.map(under))
    };
    let bare = tokens.iter().any(|token| matches!(token.kind, Kind::Point(Spot::Digits(_))));
    if bare && header.is_from_playok() {
        return read(Digits::Numbered);
    }
    if !bare || !may_be_numbered(tokens) {
        return read(Digits::Grid);
    }
    let assuming = |mut read: Interpretation, assumption: &str| {
        read.assumptions.push(assumption.to_owned());
        read
    };
    match (read(Digits::Grid), read(Digits::Numbered)) {
        (Ok(grid), Ok(_)) => Ok(assuming(
            grid,
            "read as grid points; if they are PlayOK's numbers, add [Site \"PlayOK\"]",
        )),
        (Err(_), Ok(numbered)) => Ok(assuming(numbered, "read as PlayOK's points 1 to 24")),
        (grid, numbered) => best(grid, [numbered]),
    }
}

/// Typed entries and protocol lines are never PlayOK's, so a slip in them stays a fault.
fn may_be_numbered(tokens: &[Token]) -> bool {
    let layout = Layout::of(tokens, Digits::Numbered);
    let is_ours = |token: &Token| {
        matches!(
            token.kind,
            Kind::Point(Spot::Named(_)) | Kind::SetUp(_) | Kind::Resign | Kind::Draw
        )
    };
    let one_digit = |token: &Token| token.kind.is_point() && token.text().len() == 1;
    let joined =
        |two: &[Token]| two[0].kind.is_point() && two[1].kind.is_point() && two[0].touches(&two[1]);
    !tokens.iter().any(is_ours)
        && !tokens.windows(2).any(joined)
        && (layout.has_numbers || !layout.one_entry_a_line && tokens.iter().any(one_digit))
}

fn best(first: Attempt, others: impl IntoIterator<Item = Attempt>) -> Attempt {
    let (mut best, mut attempts) = (first, others.into_iter());
    while !best.as_ref().is_ok_and(|read| read.doubts.is_empty()) {
        let Some(attempt) = attempts.next() else { break };
        let is_better = match (&attempt, &best) {
            (Ok(new), Ok(old)) => new.doubts.len() < old.doubts.len(),
            (Err(new), Err(old)) => new.at > old.at,
            (new, _) => new.is_ok(),
        };
        if is_better {
            best = attempt;
        }
    }
    best
}

fn read_as(tokens: &[Token], header: &Header, layout: Layout, rules: Rules) -> Attempt {
    let mut replay = replay(tokens, header, layout, rules)?;
    let mut record = Record {
        tags: header.tags.clone(),
        rules,
        start: header.start,
        line: std::mem::take(&mut replay.line),
        result: GameResult::Unfinished,
    };
    let checks = Checks { tokens, header, replay: &replay };
    let (outcome, played_on) = checks.outcome(&mut record)?;
    let contradiction = checks.settle_result(&mut record, outcome);
    let misnumbering = checks.misnumbering(&record);
    let complaints = replay.doubts.iter().take(MOST_DOUBTS).chain(&misnumbering).chain(&played_on);
    let doubts = complaints.map(Complaint::to_string).chain(contradiction).collect();
    let assumptions = header.set.is_none().then(|| assumed_rules(rules)).into_iter().collect();
    Ok(Interpretation { record, doubts, assumptions })
}

fn replay<'a>(
    tokens: &'a [Token],
    header: &Header,
    layout: Layout,
    rules: Rules,
) -> Result<Replay<'a>, Box<Stumble>> {
    let mut game = Game::from_position(rules, header.start);
    let mut replay = Replay::new(tokens, layout, rules, game.position());
    if let Some((opening, at)) = &header.opening {
        for text in opening {
            let played = replay.play(text.resolve(&replay.position), *at..at + 1);
            played.map_err(|cause| Stumble::at(tokens, *at, cause))?;
        }
    }
    let Err(mut stumble) = replay.read(0) else { return Ok(replay) };
    // The replay knows no repetitions, so it cannot tell that one had ended the game.
    if replay.line.moves().try_for_each(|mv| game.play(mv)).is_ok() && game.outcome().is_some() {
        stumble.stage = Stage::Over;
    }
    Err(stumble)
}

fn assumed_rules(rules: Rules) -> String {
    let count = match rules.draw_plies() {
        plies if plies == rules.set().rules().draw_plies() => String::new(),
        0 => " with no draw count".to_owned(),
        plies => format!(" with a draw after {plies} plies"),
    };
    format!("no rules are named; read under {} rules{count}", rules.set())
}
