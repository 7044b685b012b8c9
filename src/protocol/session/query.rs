//! `query`.

use super::{Output, Session, lock};
use crate::board::Side;
use crate::protocol::{Fault, Query, Response};

impl<O: Output> Session<O> {
    pub(super) fn answer(&self, query: Query) -> Result<Response, Fault> {
        let (game, mut engine) = (self.referee.game("query")?, lock(&self.engine));
        let mover = game.position().side_to_move();
        Ok(match query {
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
