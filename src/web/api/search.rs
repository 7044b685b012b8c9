//! The routes that search: the engine's move, and the scores of a position's moves.

use std::sync::{MutexGuard, PoisonError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::game::{TabGame, token};
use super::{Api, RefusalParts};
use crate::board::Side;
use crate::engine::Engine;
use crate::rules::{Game, Move, Wdl};
use crate::search::{Control, Limits, SearchInfo, Settings, Skill, Verdict};
use crate::tables::Tables;

const LONGEST_SEARCH: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    game: TabGame,
    millis: u64,
    skill: Option<u8>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AnalysisRequest {
    game: TabGame,
    millis: u64,
    every_move: bool,
}

impl Api {
    pub(super) fn best_move(
        &self,
        asked: MoveRequest,
        control: &Control,
    ) -> Result<Value, RefusalParts> {
        let skill = asked.skill.map_or(Skill::FULL, Skill::new);
        if let Some(level) = asked.skill.filter(|&level| level != skill.level()) {
            return Err(RefusalParts::other(format!("there is no skill level {level}")));
        }
        let settings = Settings { skill, ..self.settings.clone() };
        let info = self.search(settings, &asked.game.replay()?, asked.millis, control);
        let step =
            info.best_move().filter(|_| self.splits_captures).and_then(Move::without_capture);
        Ok(json!({"move": step.or(info.best_move()).map(token)}))
    }

    pub(super) fn analyse(
        &self,
        asked: AnalysisRequest,
        control: &Control,
    ) -> Result<Value, RefusalParts> {
        let game = asked.game.replay()?;
        let multi_pv = if asked.every_move { Settings::MAX_MULTI_PV } else { 1 };
        let settings = Settings { multi_pv, ..self.settings.clone() };
        let SearchInfo { verdict, lines, .. } = self.search(settings, &game, asked.millis, control);
        let moves =
            lines.iter().map(|it| json!({"move": token(it.moves[0]), "score": score(it.verdict)}));
        let white_moves = game.position().side_to_move() == Side::White;
        Ok(json!({
            "whiteScore": score(if white_moves { verdict } else { -verdict }),
            "moves": moves.collect::<Value>(),
            "tablesMisfit": verdict.proven().is_none() && self.is_known_under_usual_count(&game),
        }))
    }

    fn is_known_under_usual_count(&self, game: &Game) -> bool {
        let usual = game.rules().preset().1;
        let tables = || Tables::new(self.settings.table_path.as_deref(), usual);
        usual.draw_plies() != game.rules().draw_plies()
            && tables().probe(&game.position()).is_some()
    }

    fn search(&self, settings: Settings, game: &Game, millis: u64, stop: &Control) -> SearchInfo {
        // A weakened opponent must not know what the analysis has found.
        let is_weak = |settings: &Settings| settings.skill != Skill::FULL;
        let mut idle = self.idle();
        let fitting = idle.iter().rposition(|it| is_weak(&it.settings) == is_weak(&settings));
        let mut engine = fitting.map_or_else(Engine::default, |index| idle.remove(index));
        drop(idle);
        engine.settings = settings;
        let limits = Limits::move_time(Duration::from_millis(millis).min(LONGEST_SEARCH));
        let info = engine.search_with(game, &limits, stop, |_| {});
        engine.take_warnings().iter().for_each(|warning| log::error!("{warning}"));
        self.idle().push(engine);
        info
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An estimate, or a proven value with the winner's turns to the end where those are known.
fn score(verdict: Verdict) -> Value {
    let turns = verdict.mate_in().map(i32::unsigned_abs).filter(|&turns| turns > 0);
    match verdict.proven() {
        None => json!({"kind": "estimate", "cp": verdict.centistones()}),
        Some(Wdl::Win) => json!({"kind": "win", "turns": turns}),
        Some(Wdl::Draw) => json!({"kind": "draw"}),
        Some(Wdl::Loss) => json!({"kind": "loss", "turns": turns}),
    }
}
