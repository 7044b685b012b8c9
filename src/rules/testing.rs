//! Positions for tests, and rules written the slow and obvious way to test against.

use super::{Game, Move, Position, RuleSet, Rules, Setup};
use crate::board::{Bitboard, BySide, Point, Side};

/// [`random_setup_under`] the rules of Nine Men's Morris.
pub fn random_setup(random: &mut fastrand::Rng) -> Position {
    random_setup_under(RuleSet::House, random)
}

/// Any position with no capture owed, whether or not a game can reach it.
pub fn random_setup_under(set: RuleSet, random: &mut fastrand::Rng) -> Position {
    let mills = set.board().mills();
    let side = if random.bool() { Side::White } else { Side::Black };
    let black_hand = if random.bool() { 0 } else { random.u8(1..=set.stones()) };
    let hands = BySide([black_hand.saturating_sub(u8::from(side == Side::Black)), black_hand]);
    let mut free = Bitboard::FULL;
    let stones = BySide::from_fn(|side| {
        let wanted = random.u32(..=u32::from(set.stones() - hands[side]));
        let mut stones = Bitboard::EMPTY;
        while stones.len() < wanted {
            // Whole mills are drawn often, as the rule sets differ only there.
            let mill = mills[random.usize(..mills.len())] & free;
            let single = Bitboard::from_bits(1 << random.u32(..24)) & free;
            let takes_mill = random.bool() && (stones | mill).len() <= wanted;
            stones |= if takes_mill { mill } else { single };
        }
        free = free - stones;
        stones
    });
    let quiet_plies = if black_hand == 0 { random.u32(..20) } else { 0 };
    Position::try_from(Setup { stones, hands, side, owes_capture: false, quiet_plies }).unwrap()
}

/// A game of random moves that has ended or is `plies` long.
pub fn random_game(rules: Rules, plies: usize, random: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(rules);
    for _ in 0..plies {
        let Some(mv) = random.choice(game.legal_moves()) else { break };
        game.play(mv).unwrap();
    }
    game
}

/// The rules from rows and columns alone, sharing no bit trick with the engine.
pub mod naive {
    use super::*;

    /// The line through `point` along its row or its column; the centre splits row and column 4.
    fn line(point: Point, along_row: bool) -> Vec<Point> {
        let split =
            |p: Point| if along_row { (p.row(), p.column()) } else { (p.column(), p.row()) };
        let (fixed, free) = split(point);
        let on_line =
            |&p: &Point| split(p).0 == fixed && (fixed != 4 || (split(p).1 < 4) == (free < 4));
        Point::READING_ORDER.into_iter().filter(on_line).collect()
    }

    /// The lines through `point`, each from one end to the other.
    fn lines(point: Point, set: RuleSet) -> Vec<Vec<Point>> {
        let mut lines = vec![line(point, true), line(point, false)];
        let quarter = |p: Point| (p.row().cmp(&4), p.column().cmp(&4));
        let is_corner = point.row() != 4 && point.column() != 4;
        if is_corner && matches!(set, RuleSet::Twelve | RuleSet::TwelveDraw) {
            let diagonal = |&p: &Point| quarter(p) == quarter(point);
            lines.push(Point::READING_ORDER.into_iter().filter(diagonal).collect());
        }
        lines
    }

    fn adjacent(a: Point, b: Point, set: RuleSet) -> bool {
        let lines = lines(a, set);
        lines.iter().flat_map(|line| line.windows(2)).any(|pair| pair == [a, b] || pair == [b, a])
    }

    fn in_mill(stones: &[Point], point: Point, set: RuleSet) -> bool {
        lines(point, set).iter().any(|line| line.iter().all(|p| stones.contains(p)))
    }

    /// Every whole move with the position that it leads to.
    pub fn successors(position: &Position, set: RuleSet) -> Vec<(Move, Position)> {
        let side = position.side_to_move();
        let points_of = |owner| -> Vec<Point> {
            Point::READING_ORDER.into_iter().filter(|&p| position.stone_at(p) == owner).collect()
        };
        let (own, other) = (points_of(Some(side)), points_of(Some(!side)));
        let (hand, other_hand) = (position.in_hand(side), position.in_hand(!side));
        let other_total = other.len() + usize::from(other_hand);
        if own.len() + usize::from(hand) < 3 || other_total < 3 {
            return Vec::new();
        }
        let mut takeable: Vec<_> =
            other.iter().copied().filter(|&p| !in_mill(&other, p, set)).collect();
        if takeable.is_empty() && (set != RuleSet::House || other_total == 3) {
            takeable = other.clone();
        }
        let origins = if hand > 0 { vec![None] } else { own.iter().copied().map(Some).collect() };
        let mut successors = Vec::new();
        for (from, to) in
            origins.iter().flat_map(|&f| points_of(None).into_iter().map(move |t| (f, t)))
        {
            if from.is_some_and(|from| own.len() > 3 && !adjacent(from, to, set)) {
                continue;
            }
            let moved: Vec<_> =
                own.iter().copied().filter(|&p| Some(p) != from).chain([to]).collect();
            let mill = in_mill(&moved, to, set);
            let takes = mill && !takeable.is_empty();
            let captures =
                if takes { takeable.iter().copied().map(Some).collect() } else { vec![None] };
            for capture in captures {
                let step = from.map_or(Move::place(to), |from| Move::slide(from, to));
                let left = other.iter().copied().filter(|&p| Some(p) != capture).collect();
                let setup = Setup {
                    stones: BySide::from_fn(|s| {
                        if s == side { moved.iter().copied().collect() } else { left }
                    }),
                    hands: BySide::from_fn(|s| {
                        if s == side { hand.saturating_sub(1) } else { other_hand }
                    }),
                    side: !side,
                    owes_capture: false,
                    quiet_plies: if mill {
                        0
                    } else {
                        position.quiet_plies() + u32::from(hand == 0)
                    },
                };
                let mv = capture.map_or(step, |capture| step.with_capture(capture));
                successors.push((mv, Position::try_from(setup).unwrap()));
            }
        }
        successors
    }
}
