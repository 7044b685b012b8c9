//! Asks engines for a move in each critical position.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::positions::Critical;
use super::report::{Measurement, Report};
use crate::arena::driver::{Conditions, Fault, Forfeit, Player};
use crate::arena::limits::Limits;
use crate::arena::spec::EngineSpec;
use crate::arena::words::{self, Word};
use crate::arena::{warn, workers};
use crate::board::BySide;
use crate::rules::Game;

/// The meter reports the time that a move took, so only a hang is an overrun.
const TIME_MARGIN: Duration = Duration::from_secs(30);

pub struct Meter {
    pub engines: Vec<EngineSpec>,
    /// An engine with no limits of its own is measured at each of these.
    pub series: Vec<Limits>,
    pub conditions: Conditions,
    pub concurrency: usize,
}

/// What an engine did in one position.
pub enum Trial {
    Moved { kept_value: bool, time: Duration },
    Failed(Forfeit),
}

/// The limits that words like `movetime=10,30,100` list.
pub fn limit_series(words: &[String]) -> Result<Vec<Limits>> {
    let mut series = Vec::new();
    words::for_each(words, |word| {
        for value in word.value.split(',') {
            let mut limits = Limits::default();
            let is_limit = limits.set(Word { value, ..word })?;
            ensure!(is_limit, "unknown key; choose movetime, st, nodes or depth");
            series.push(limits);
        }
        Ok(())
    })?;
    Ok(series)
}

impl Meter {
    /// After a stop, the report holds what was measured until then.
    pub fn run(&self, positions: &[Critical]) -> Result<Report> {
        let specs = self.specs()?;
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")?;
        let bar = ProgressBar::new((specs.len() * positions.len()) as u64).with_style(style);
        let mut report = Report::new(self.conditions.rules);
        for spec in specs.iter().take_while(|_| !self.conditions.stop.is_requested()) {
            bar.set_message(format!("{} {}", spec.name, spec.limits));
            report.add(self.measure(spec, positions, &bar)?);
        }
        bar.finish_and_clear();
        Ok(report)
    }

    /// One for each engine and limit, all tried out before any is measured.
    fn specs(&self) -> Result<Vec<EngineSpec>> {
        let mut specs = Vec::new();
        for engine in &self.engines {
            let series = if engine.limits.is_empty() { &self.series } else { &vec![engine.limits] };
            let name = &engine.name;
            ensure!(!series.is_empty(), "engine {name} needs a limit, or give --limits");
            let time_margin = engine.time_margin.or(engine.timeout).or(Some(TIME_MARGIN));
            for &limits in series {
                let spec = EngineSpec { limits, time_margin, ..engine.clone() };
                Player::new(&spec, &self.conditions).try_out()?;
                specs.push(spec);
            }
        }
        Ok(specs)
    }

    fn measure(
        &self,
        spec: &EngineSpec,
        positions: &[Critical],
        bar: &ProgressBar,
    ) -> Result<Measurement> {
        let mut measurement = Measurement::new(spec);
        let new_worker = || {
            let mut player = Player::new(spec, &self.conditions);
            move |critical| {
                Ok(self.try_position(&mut player, critical)?.map(|done| (critical, done)))
            }
        };
        let threads = self.concurrency.min(positions.len());
        let stop = &self.conditions.stop;
        workers::run(positions.iter(), threads, stop, new_worker, |(critical, trial)| {
            if let Trial::Failed(forfeit) = &trial {
                bar.suspend(|| warn(format!("{} in {}: {forfeit}", spec.name, critical.position)));
            }
            measurement.add(critical.position.phase(), &trial);
            bar.inc(1);
            Ok(())
        })
        .with_context(|| format!("engine {}", spec.name))?;
        Ok(measurement)
    }

    /// Each position is a new game, so that no search learns from the one before.
    fn try_position(&self, player: &mut Player, critical: &Critical) -> Result<Option<Trial>> {
        let mut game = Game::from_position(self.conditions.rules, critical.position);
        let mut clocks = BySide([player.spec.limits.control.map(|control| control.start()); 2]);
        match player.new_game().and_then(|()| player.play(&mut game, &mut clocks)) {
            Ok(turn) => {
                let kept_value = game.moves().iter().all(|mv| critical.keeping.contains(mv));
                Ok(Some(Trial::Moved { kept_value, time: turn.time }))
            }
            Err(Fault::Forfeit(forfeit)) => Ok(Some(Trial::Failed(forfeit))),
            Err(Fault::Stopped) => Ok(None),
            Err(Fault::Unusable(error)) => bail!(error),
        }
    }
}
