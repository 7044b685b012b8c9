//! The routes that search: the engine's move, the scores of a position's moves, and the review.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Api;
use super::game::token;
use super::wire::{self, Analysis, LineReview, Mark, RatedMove, Refusal};
use crate::host::Instant;
use crate::{
    Control, Engine, Judgement, Limits, Position, Review, SearchInfo, Settings, Side, Skill,
    Verdict,
};

const LONGEST_SEARCH: Duration = Duration::from_secs(5);
/// After so long, a review answers with what it has, and the page asks for more.
const REVIEW_PORTION: Duration = Duration::from_millis(300);
const KEPT_REVIEWS: usize = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    game: wire::Game,
    millis: u64,
    skill: Option<u8>,
}

impl Api {
    pub(super) fn best_move(&self, asked: Request, control: &Control) -> Result<Value, Refusal> {
        Ok(json!({"move": self.search(asked, 1, control)?.best_move().map(token)}))
    }

    pub(super) fn analyse(&self, asked: Request, control: &Control) -> Result<Analysis, Refusal> {
        let SearchInfo { verdict, lines, .. } =
            self.search(asked, Settings::MAX_MULTI_PV, control)?;
        let moves =
            lines.iter().map(|it| RatedMove { r#move: token(it.moves[0]), verdict: it.verdict });
        Ok(Analysis { verdict, moves: moves.collect() })
    }

    fn search(
        &self,
        asked: Request,
        multi_pv: usize,
        stop: &Control,
    ) -> Result<SearchInfo, Refusal> {
        let skill = asked.skill.map_or(Skill::FULL, Skill::new);
        if let Some(level) = asked.skill.filter(|&level| level != skill.level()) {
            return Err(Refusal::other(format!("there is no skill level {level}")));
        }
        let game = asked.game.replay()?;
        let limits = Limits::move_time(Duration::from_millis(asked.millis).min(LONGEST_SEARCH));
        let mut settings = self.settings.clone();
        (settings.skill, settings.multi_pv) = (skill, multi_pv);
        Ok(self.with_engine(settings, |engine| engine.search_with(&game, &limits, stop, |_| {})))
    }

    pub(super) fn review(&self, line: wire::Game, stop: &Control) -> Result<LineReview, Refusal> {
        let game = line.replay()?;
        let begun = lock(&self.reviews).extract_if(.., |(of, _)| *of == game).last();
        let mut review = begun.map_or_else(|| Review::new(&game), |(_, review)| review);
        let (started, limits, mut is_open) = (Instant::now(), Limits::nodes(Review::NODES), true);
        // Only one thread finds the same each time.
        let mut settings = self.settings.clone();
        settings.threads = 1;
        self.with_engine(settings, |engine| {
            while is_open && started.elapsed() < REVIEW_PORTION && !stop.is_stopped() {
                is_open = review.step(engine, &limits, stop);
            }
        });
        let judgements = review.judgements();
        let mut verdicts: Vec<_> =
            judgements.iter().map(|it| for_white(it.position, it.before)).collect();
        verdicts.extend(review.last_verdict().map(|last| for_white(game.position(), last)));
        let plies = (1..=game.moves().len()).rev();
        let marks = judgements.into_iter().rev().zip(plies).filter_map(mark).collect();
        let mut reviews = lock(&self.reviews);
        reviews.push((game, review));
        if reviews.len() > KEPT_REVIEWS {
            reviews.remove(0);
        }
        Ok(LineReview { verdicts, marks, complete: !is_open })
    }

    fn with_engine<T>(&self, settings: Settings, work: impl FnOnce(&mut Engine) -> T) -> T {
        // A weakened opponent must not know what the analysis has found.
        let is_weak = |settings: &Settings| settings.skill != Skill::FULL;
        let mut idle = lock(&self.idle);
        let fitting = idle.iter().rposition(|it| is_weak(&it.settings) == is_weak(&settings));
        let mut engine = fitting.map_or_else(Engine::default, |index| idle.remove(index));
        drop(idle);
        engine.settings = settings;
        let found = work(&mut engine);
        engine.take_warnings().iter().for_each(|warning| log::error!("{warning}"));
        lock(&self.idle).push(engine);
        found
    }
}

fn mark((judgement, ply): (Judgement, usize)) -> Option<Mark> {
    let change = judgement.change()?;
    let keeping = judgement.keeping.map(|moves| moves.into_iter().map(token).collect());
    Some(Mark { ply, better: token(judgement.better?.mv), keeping, change })
}

fn for_white(position: Position, verdict: Verdict) -> Verdict {
    if position.side_to_move() == Side::White { verdict } else { -verdict }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
