//! Rules, positions and games for tests.

pub use super::naive;
use super::{Game, Move, Position, Rules, Setup, Switch};
use crate::board::{Bitboard, BySide, Side};

/// Any rules, with draw counts that short games reach.
pub fn random_rules(random: &mut fastrand::Rng) -> Rules {
    Switch::ALL.into_iter().fold(Rules::STANDARD, |rules, switch| {
        let value = match switch {
            Switch::Stones => random.u32(3..=14).min(12),
            Switch::Draw => [0, 7, 20, 40, 100][random.usize(..5)],
            Switch::EndgameDraw => [0, 0, 5, 10][random.usize(..4)],
            _ => random.u32(..switch.words().len() as u32),
        };
        rules.with_value(switch, value)
    })
}

/// `count` rules: presets and random ones in turn.
pub fn many_rules(count: usize) -> impl Iterator<Item = Rules> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    let presets = Rules::PRESETS.into_iter().cycle();
    presets.flat_map(move |(_, preset)| [preset, random_rules(&mut random)]).take(count)
}

/// [`random_setup_under`] the rules of Nine Men's Morris.
pub fn random_setup(random: &mut fastrand::Rng) -> Position {
    random_setup_under(Rules::HOUSE, random)
}

/// Any position with no capture owed, whether or not a game can reach it.
pub fn random_setup_under(rules: Rules, random: &mut fastrand::Rng) -> Position {
    let (board, mills) = (rules.board(), rules.board().mills());
    let side = if random.bool() { Side::White } else { Side::Black };
    let mut hand = || if random.bool() { 0 } else { random.u8(1..=rules.stones()) };
    let black_hand = hand();
    let in_turn = black_hand.saturating_sub(u8::from(side == Side::Black));
    let hands = BySide([if rules.slides_early() { hand() } else { in_turn }, black_hand]);
    let mut free = Bitboard::FULL;
    let stones = BySide::from_fn(|side| {
        let wanted = random.u32(..=u32::from(rules.stones() - hands[side]));
        // The lines through a free point, where several mills at once or in turn matter.
        let hub = Bitboard::from_bits(1 << random.u32(..24));
        let spokes = mills.iter().filter(|&&mill| mill & hub == hub).flat_map(|&mill| mill - hub);
        let has_hub = (rules.takes_each() || rules.bans_return()) && random.bool();
        let spokes = spokes.filter(|&at| has_hub && free.contains(at));
        let mut stones: Bitboard = spokes.take(wanted as usize).collect();
        while stones.len() < wanted {
            // Whole mills are drawn often, as many rules differ only there.
            let mill = mills[random.usize(..mills.len())] & free;
            let single = Bitboard::from_bits(1 << random.u32(..24)) & free;
            let takes_mill = random.bool() && (stones | mill).len() <= wanted;
            stones |= if takes_mill { mill } else { single };
        }
        free = free - stones;
        stones
    });
    let quiet_plies = if black_hand == 0 || rules.slides_early() { random.u32(..20) } else { 0 };
    let setup = Setup { stones, hands, side, quiet_plies, ..Setup::new() };
    let position = setup.build(rules).unwrap();
    if !rules.bans_return() || position.must_place(rules) {
        return position;
    }
    let bans = [position.mover(), position.waiter()].map(|stones| {
        let slides = stones.in_mills(board).into_iter().flat_map(|from| {
            let closing = (stones - from.into()).completing_mills(board) & free;
            let targets = Bitboard::from(from).neighbours(board) & closing;
            targets.into_iter().map(move |to| Move::slide(from, to))
        });
        random.choice(slides.collect::<Vec<_>>())
    });
    position.with_bans(bans, board)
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
