//! The rules from rows and columns alone, sharing no bit trick with the engine.

use super::{Flying, Move, Position, Protection, Rules, Setup};
use crate::board::{Bitboard, BySide, Point};

/// The line through `point` along its row or its column; the centre splits row and column 4.
fn line(point: Point, along_row: bool) -> Vec<Point> {
    let split = |p: Point| if along_row { (p.row(), p.column()) } else { (p.column(), p.row()) };
    let (fixed, free) = split(point);
    let on_line =
        |&p: &Point| split(p).0 == fixed && (fixed != 4 || (split(p).1 < 4) == (free < 4));
    Point::READING_ORDER.into_iter().filter(on_line).collect()
}

/// The lines through `point`, each from one end to the other.
fn lines(point: Point, rules: Rules) -> Vec<Vec<Point>> {
    let mut lines = vec![line(point, true), line(point, false)];
    let quarter = |p: Point| (p.row().cmp(&4), p.column().cmp(&4));
    let is_corner = point.row() != 4 && point.column() != 4;
    if is_corner && rules.has_diagonals() {
        let diagonal = |&p: &Point| quarter(p) == quarter(point);
        lines.push(Point::READING_ORDER.into_iter().filter(diagonal).collect());
    }
    lines
}

fn adjacent(a: Point, b: Point, rules: Rules) -> bool {
    let lines = lines(a, rules);
    lines.iter().flat_map(|line| line.windows(2)).any(|pair| pair == [a, b] || pair == [b, a])
}

fn mills_at(stones: &[Point], point: Point, rules: Rules) -> usize {
    lines(point, rules).iter().filter(|line| line.iter().all(|p| stones.contains(p))).count()
}

fn moved(stones: &[Point], from: Option<Point>, to: Point) -> Vec<Point> {
    stones.iter().copied().filter(|&p| Some(p) != from).chain([to]).collect()
}

/// Each sequence in which `owed` captures can take from `stones`.
fn captures(stones: &[Point], hand: u8, owed: usize, rules: Rules) -> Vec<Vec<Point>> {
    let total = stones.len() + usize::from(hand);
    let loose: Vec<_> =
        stones.iter().copied().filter(|&p| mills_at(stones, p, rules) == 0).collect();
    let takeable = match rules.protection() {
        _ if owed == 0 || total < 3 => &[][..],
        Protection::Never => stones,
        Protection::UnlessAll if loose.is_empty() => stones,
        Protection::UnlessLast if loose.is_empty() && total == 3 => stones,
        _ => &loose,
    };
    let beginning_with = |&first: &Point| {
        let left: Vec<_> = stones.iter().copied().filter(|&p| p != first).collect();
        let rests = captures(&left, hand, owed - 1, rules);
        rests.into_iter().map(move |rest| [vec![first], rest].concat())
    };
    if takeable.is_empty() {
        vec![vec![]]
    } else {
        takeable.iter().flat_map(beginning_with).collect()
    }
}

/// Every whole move with the position that it leads to.
pub fn successors(position: &Position, rules: Rules) -> Vec<(Move, Position)> {
    let side = position.side_to_move();
    let points_of = |owner| -> Vec<Point> {
        Point::READING_ORDER.into_iter().filter(|&p| position.stone_at(p) == owner).collect()
    };
    let (own, other, free) = (points_of(Some(side)), points_of(Some(!side)), points_of(None));
    let (hand, other_hand) = (position.in_hand(side), position.in_hand(!side));
    if own.len() + usize::from(hand) < 3 || other.len() + usize::from(other_hand) < 3 {
        return Vec::new();
    }
    let flies = match rules.flying() {
        Flying::Late => own.len() == 3 && hand == 0,
        Flying::Early => own.len() + usize::from(hand) == 3,
        Flying::No => false,
    };
    let origins = own.iter().filter(|_| hand == 0 || rules.slides_early()).copied().map(Some);
    let origins = origins.chain((hand > 0).then_some(None));
    let [own_ban, other_ban] = position.bans();
    let mut successors: Vec<(Move, Position)> = Vec::new();
    for (from, to) in origins.flat_map(|from| free.iter().map(move |&to| (from, to))) {
        let step = from.map_or(Move::place(to), |from| Move::slide(from, to));
        if from.is_some_and(|from| !flies && !adjacent(from, to, rules)) || own_ban == Some(step) {
            continue;
        }
        let stones = moved(&own, from, to);
        let mills = mills_at(&stones, to, rules);
        let owed = if rules.takes_each() { mills } else { mills.min(1) };
        let first_of_step = successors.len();
        for taken in captures(&other, other_hand, owed, rules) {
            let left: Vec<_> = other.iter().copied().filter(|p| !taken.contains(p)).collect();
            let holds = |ban: &Move, of: &[Point]| {
                let (back_from, back_to) = (ban.from().unwrap(), ban.to().unwrap());
                rules.bans_return()
                    && back_to != to
                    && mills_at(of, back_from, rules) > 0
                    && mills_at(&moved(of, Some(back_from), back_to), back_to, rules) > 0
            };
            let bans = [
                from.map(|from| Move::slide(to, from)).filter(|ban| holds(ban, &stones)),
                other_ban.filter(|ban| holds(ban, &left)),
            ];
            let of = |owner| usize::from(owner != side);
            let resets = mills > 0 || (from.is_none() && rules.slides_early());
            let next = Setup {
                stones: BySide::from_fn(|s| Bitboard::from_iter([&stones, &left][of(s)].clone())),
                hands: BySide::from_fn(|s| [hand - u8::from(from.is_none()), other_hand][of(s)]),
                side: !side,
                captures_owed: 0,
                quiet_plies: u32::from(!resets)
                    * (position.quiet_plies() + u32::from(from.is_some())),
                bans: BySide::from_fn(|s| bans[of(s)]),
            };
            let next = next.build(rules).unwrap();
            if successors[first_of_step..].iter().all(|&(_, known)| known != next) {
                successors.push((taken.into_iter().fold(step, Move::with_capture), next));
            }
        }
    }
    successors
}
