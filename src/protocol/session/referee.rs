//! The session's game: what changes it, and what can be asked about it.

use crate::board::Side;
use crate::notation::{Entry, MoveText};
use crate::protocol::{Cause, Fault, MoveTokens, Options, Played, Query, Reply, Response, Verdict};
use crate::rules::{Game, Move, Outcome, Position, ReplayError, Rules};
use crate::tables::Tables;

/// Holds the game, or none after a fault has left the position invalid.
pub struct Referee(Option<Game>);

impl Referee {
    pub fn new(rules: Rules) -> Self {
        Self(Some(Game::new(rules)))
    }

    /// The game, for the command `token`.
    pub fn game(&self, token: &str) -> Result<&Game, Fault> {
        self.0.as_ref().ok_or_else(|| Fault::new(token, Cause::NoPosition))
    }

    fn game_mut(&mut self, token: &str) -> Result<&mut Game, Fault> {
        self.0.as_mut().ok_or_else(|| Fault::new(token, Cause::NoPosition))
    }

    pub fn void(&mut self) {
        self.0 = None;
    }

    pub fn set_up(&mut self, start: Option<&str>, options: &Options) -> Result<(), Fault> {
        self.void();
        let mut game = match start {
            None => Game::new(options.rules()),
            Some(text) => {
                Game::from_position(options.rules(), read_position(text, options.rules())?)
            }
        };
        if options.is_gbgp() {
            game.count_repetitions_from(1);
        }
        self.0 = Some(game);
        Ok(())
    }

    /// Plays all of `moves`, or leaves the position invalid.
    pub fn extend(&mut self, moves: &MoveTokens) -> Result<(), Fault> {
        let game = self.game_mut("moves")?;
        let played = moves.iter().zip(1..).try_for_each(|(token, number)| {
            play_token(game, token).map_err(|cause| Fault::new(token, cause).at_move(number))
        });
        played.inspect_err(|_| self.void())
    }

    /// Replays the game if the rules have changed.
    pub fn follow(&mut self, options: &Options) -> Result<(), Fault> {
        let Some(game) = self.0.take_if(|game| game.rules() != options.rules()) else {
            return Ok(());
        };
        let replayed = game.replayed_under(options.rules()).map_err(|error| {
            let (index, reason) = match error {
                ReplayError::Start(cause) => {
                    return Fault::new(&game.start().to_string(), Cause::BadPosition(cause.into()));
                }
                ReplayError::Move(index, reason) => (index, reason),
            };
            let token = match game.moves().get(index) {
                Some(mv) => mv.display(options.style().notation).to_string(),
                None if game.outcome().is_some_and(|end| end.winner.is_some()) => "$quit".into(),
                None => "$remis".into(),
            };
            Fault::new(&token, Cause::Illegal(reason)).at_move(index + 1)
        })?;
        self.0 = Some(replayed);
        Ok(())
    }

    /// Plays `entry`, which was typed as `token`. Returns the end of the game too, if this is it.
    pub fn enter(&mut self, entry: Entry, token: &str) -> Result<(Played, Option<Outcome>), Fault> {
        let game = self.game_mut(token)?;
        let played = match entry {
            Entry::Move(text) => Played::Move(text.resolve(&game.position())),
            Entry::Resign => Played::Resignation,
            Entry::Draw => Played::Draw,
        };
        game.enter(entry).map_err(|reason| Fault::new(token, Cause::Illegal(reason)))?;
        Ok((played, game.outcome()))
    }

    pub fn undo(&mut self) -> Result<(), Fault> {
        let undone = self.game_mut("undo")?.undo();
        undone.then_some(()).ok_or_else(|| Fault::new("undo", Cause::NothingToUndo))
    }

    pub fn board(&self) -> Result<Reply, Fault> {
        let game = self.game("board")?;
        Ok(Reply::Board { position: game.position(), rules: game.rules(), outcome: game.outcome() })
    }

    pub fn answer(&self, query: Query, tables: &Tables) -> Result<Response, Fault> {
        let game = self.game("query")?;
        let mover = game.position().side_to_move();
        Ok(match query {
            Query::Moves => Response::Moves(game.legal_moves()),
            Query::Fen => Response::Position(game.position()),
            Query::WhiteToMove => Response::Flag(mover == Side::White),
            Query::GameOver => Response::Flag(game.outcome().is_some()),
            Query::Result => Response::Result(game.outcome()),
            Query::Reason => Response::Reason(game.outcome()),
            Query::Value => Response::Value(verdict(game, tables)),
            Query::Start => Response::Position(game.start()),
            Query::History => Response::Moves(game.moves().to_vec()),
            Query::Rules => Response::Rules(game.rules()),
        })
    }
}

fn verdict(game: &Game, tables: &Tables) -> Option<Verdict> {
    let position = game.position();
    Some(match game.outcome().map(|outcome| outcome.winner) {
        Some(Some(winner)) if winner == position.side_to_move() => Verdict::Win,
        Some(Some(_)) => Verdict::Loss,
        Some(None) => Verdict::Draw,
        None => tables.probe(&position)?.wdl(),
    })
}

fn read_position(text: &str, rules: Rules) -> Result<Position, Fault> {
    let token = if text.is_empty() { "position" } else { text };
    Position::parse(text, rules.set()).map_err(|error| Fault::new(token, Cause::BadPosition(error)))
}

fn read_move(game: &Game, token: &str) -> Result<Move, Cause> {
    let text: MoveText = token.parse().map_err(Cause::NotAnEntry)?;
    Ok(text.resolve(&game.position()))
}

fn play_token(game: &mut Game, token: &str) -> Result<(), Cause> {
    game.play(read_move(game, token)?).map_err(Cause::Illegal)
}

/// The legal move that a token of `searchmoves` names. A mill may lack its capture.
pub fn named_move(game: &Game, token: &str) -> Result<Move, Cause> {
    let named = read_move(game, token)?;
    game.position().try_move(named, game.rules().set()).map_err(Cause::Illegal)?;
    Ok(named)
}
