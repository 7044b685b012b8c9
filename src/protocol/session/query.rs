//! `query`.

use super::Referee;
use crate::protocol::{Fault, Options, Query, Response};
use crate::{Engine, Move, Side};

impl Referee {
    pub fn answer(
        &self,
        query: Query,
        options: &Options,
        engine: &mut Engine,
    ) -> Result<Response, Fault> {
        let game = self.game("query")?;
        let mover = game.position().side_to_move();
        Ok(match query {
            Query::Moves if options.split_captures && game.position().owes_capture() => {
                Response::Moves(game.takeable().into_iter().map(Move::capture_alone).collect())
            }
            Query::Moves => Response::Moves(game.legal_moves()),
            Query::Fen => Response::Position(game.position()),
            Query::WhiteToMove => Response::Flag(mover == Side::White),
            Query::GameOver => Response::Flag(game.outcome().is_some()),
            Query::Result => Response::Result(game.outcome()),
            Query::Reason => Response::Reason(game.outcome()),
            Query::Value => Response::Value(engine.prove(game).map(|value| value.wdl())),
            Query::Start => Response::Position(game.start()),
            Query::History => Response::Moves(game.moves().to_vec()),
            Query::Rules => Response::Rules(game.rules()),
            Query::Values => Response::Values(engine.prove_moves(game)),
            Query::Tables => Response::Tables(engine.tables(game.rules()).coverage()),
            Query::AcceptsDraw(side) => {
                Response::Flag(engine.accepts_draw(game, side.unwrap_or(mover)))
            }
        })
    }
}
