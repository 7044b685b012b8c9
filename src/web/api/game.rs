//! One line of play as a tab sends it, and how it stands.

use serde::Deserialize;

use super::wire::{self, Catalog, Hands, Preset, Refusal, SwitchInfo, Usual, View};
use crate::{
    EndReason, Game, Move, Notation, Outcome, Point, PositionTextError, Reason, Rules, RulesError,
    SetupError, Side, Switch,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ViewRequest {
    game: wire::Game,
    /// Played before the game is described.
    entry: Option<String>,
}

pub fn catalog(usual: Usual) -> Catalog {
    let preset = |(name, rules): (_, Rules)| Preset {
        name,
        switches: Switch::ALL.map(|switch| (switch.name(), rules.get(switch))).into(),
    };
    let info = |switch: Switch| SwitchInfo {
        name: switch.name(),
        words: switch.words().into(),
        range: switch.range().map(|range| range.into_inner()),
    };
    Catalog {
        usual,
        presets: Rules::PRESETS.map(preset).into(),
        switches: Switch::ALL.map(info).into(),
    }
}

pub fn view(asked: ViewRequest) -> Result<View, Refusal> {
    let mut game = asked.game.replay()?;
    let rules = set_up(&asked.game.rules, asked.game.start.as_deref())?.rules();
    if let Some(entry) = asked.entry {
        game.enter_text(&entry)?;
    }
    let position = game.position();
    let mover = position.side_to_move();
    let stone = |point: Point| {
        Some((point.display(Notation::Grid).to_string(), position.stone_at(point)?.into()))
    };
    let mut steps: Vec<_> = game.takeable().into_iter().map(Move::capture_alone).collect();
    steps.extend(game.legal_moves().into_iter().filter_map(Move::without_capture));
    steps.dedup();
    Ok(View {
        game: wire::Game {
            rules: rules.to_string(),
            start: start_text(&game),
            moves: game.moves().iter().copied().map(token).collect(),
        },
        first_side: game.earlier_positions().first().unwrap_or(&position).side_to_move().into(),
        position: wire::Position {
            stones: Point::READING_ORDER.into_iter().filter_map(stone).collect(),
            hands: Hands {
                white: position.in_hand(Side::White),
                black: position.in_hand(Side::Black),
            },
            side: mover.into(),
            captures_owed: position.captures_owed(),
            quiet_plies: position.quiet_plies(),
            ban: position.banned_return(mover).map(token),
        },
        text: position.to_string(),
        steps: steps.into_iter().map(token).collect(),
        outcome: game.outcome().map(Into::into),
        draw_limit: game.draw_limit().unwrap_or(0),
        flying: position.mover_flies(rules),
        idle_mill: game.last_mill_took_nothing(),
    })
}

impl wire::Game {
    pub fn replay(&self) -> Result<Game, Refusal> {
        let mut game = set_up(&self.rules, self.start.as_deref())?;
        self.moves.iter().try_for_each(|token| play_on(&mut game, token).map(drop))?;
        Ok(game)
    }
}

pub fn set_up(rules: &str, start: Option<&str>) -> Result<Game, Refusal> {
    Ok(Game::set_up(rules.parse::<Rules>()?, start)?)
}

/// Plays a move of a line. A line of a record may go on after a repetition, and does so without
/// that rule; the game as it stood there is then returned.
pub fn play_on(game: &mut Game, token: &str) -> Result<Option<Game>, Refusal> {
    let is_repeated = game.outcome().is_some_and(|it| it.reason == EndReason::Repetition);
    let free = is_repeated.then(|| game.replayed_under(game.rules().with_repetition(false)).ok());
    let before = free.flatten().map(|free| std::mem::replace(game, free));
    let number = game.moves().len() + 1;
    game.play_all(token).map_err(|refusal| refusal.at_move(number))?;
    Ok(before)
}

pub fn start_text(game: &Game) -> Option<String> {
    (game.start() != game.rules().start()).then(|| game.start().to_string())
}

pub fn token(mv: Move) -> String {
    mv.display(Notation::Grid).to_string()
}

impl From<Side> for wire::Side {
    fn from(side: Side) -> Self {
        if side == Side::White { Self::White } else { Self::Black }
    }
}

impl From<Outcome> for wire::Outcome {
    fn from(outcome: Outcome) -> Self {
        Self { score: outcome.score().into(), reason: outcome.reason.name().into() }
    }
}

impl Refusal {
    pub fn new(code: &'static str, details: Vec<String>, text: impl ToString) -> Self {
        Self { code, details, text: text.to_string(), ply: None }
    }

    /// Of a request that the page never makes.
    pub fn other(text: String) -> Self {
        Self::new("other", Vec::new(), text)
    }
}

impl From<crate::Refusal> for Refusal {
    fn from(refusal: crate::Refusal) -> Self {
        let (code, mut details) = refusal.reason.code(Notation::Grid);
        if let Reason::BadPosition(PositionTextError::Setup(SetupError::TooManyStones {
            most,
            ..
        })) = refusal.reason
        {
            details.push(most.to_string());
        }
        Self { ply: refusal.move_number, ..Self::new(code, details, refusal) }
    }
}

impl From<RulesError> for Refusal {
    fn from(error: RulesError) -> Self {
        Self::new("rules", vec![error.to_string()], error)
    }
}
