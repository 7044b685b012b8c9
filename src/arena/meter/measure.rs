//! Asks engines for a move in each critical position.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::positions::Critical;
use super::report::{ErrorRate, MeterReport};
use crate::arena::check::require_set_ups;
use crate::arena::console::warn;
use crate::arena::driver::{Conditions, DriverError, EngineSpec, Player};
use crate::arena::limits::limit_series;
use crate::arena::{trial, workers};
use crate::board::BySide;
use crate::notation::Notation;

/// The meter reports the time that a move took, so only a hang is an overrun.
const TIME_MARGIN: Duration = Duration::from_secs(30);

pub struct Meter {
    pub engines: Vec<EngineSpec>,
    /// An engine with no limits of its own is measured at each of these.
    pub limits: Vec<String>,
    /// Their rules give way to each position's.
    pub conditions: Conditions,
    pub concurrency: usize,
    /// Whether to list the errors, and in which notation.
    pub listing: Option<Notation>,
}

impl Meter {
    /// After a stop, the report holds what was measured until then.
    pub fn run(&self, positions: &[Critical]) -> Result<MeterReport> {
        let mut groups: Vec<(Conditions, Vec<&Critical>)> = Vec::new();
        for critical in positions {
            let rules = critical.game.rules();
            match groups.iter_mut().find(|(conditions, _)| conditions.rules == rules) {
                Some((_, group)) => group.push(critical),
                None => {
                    groups.push((Conditions { rules, ..self.conditions.clone() }, vec![critical]))
                }
            }
        }
        let mut specs = Vec::new();
        for (conditions, _) in &groups {
            specs = self.specs(conditions)?;
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")?;
        let bar = ProgressBar::new((specs.len() * positions.len()) as u64).with_style(style);
        let mut measurements = Vec::new();
        for (conditions, positions) in &groups {
            for spec in specs.iter().take_while(|_| !conditions.stop.is_requested()) {
                bar.set_message(format!("{} {}", spec.name, spec.limits));
                measurements.push(self.measure(spec, conditions, positions, &bar)?);
            }
        }
        bar.finish_and_clear();
        Ok(MeterReport::new((groups.len() == 1).then(|| groups[0].0.rules), measurements))
    }

    /// One for each engine and limit, all tried out before any is measured.
    fn specs(&self, conditions: &Conditions) -> Result<Vec<EngineSpec>> {
        let (mut specs, common) = (Vec::new(), limit_series(&self.limits).context("--limits")?);
        for engine in &self.engines {
            let series = if engine.limits.is_empty() { &common } else { &vec![engine.limits] };
            let name = &engine.name;
            ensure!(!series.is_empty(), "engine {name} needs a limit, or give --limits");
            let time_margin = engine.time_margin.or(engine.timeout).or(Some(TIME_MARGIN));
            for &limits in series {
                let spec = EngineSpec { limits, time_margin, ..engine.clone() };
                trial::try_out(&spec, conditions)?;
                specs.push(spec);
            }
            require_set_ups(&specs[specs.len() - series.len()], conditions)?;
        }
        Ok(specs)
    }

    fn measure(
        &self,
        spec: &EngineSpec,
        conditions: &Conditions,
        positions: &[&Critical],
        bar: &ProgressBar,
    ) -> Result<ErrorRate> {
        let mut rate = ErrorRate::new(spec, conditions.rules);
        let new_worker = || {
            let mut player = Player::new(spec, conditions);
            // Each position is a new game, so that no search learns from the one before.
            move |(critical, number): (&Critical, usize)| {
                let mut game = critical.game.clone();
                let mut clocks = BySide([spec.limits.clock(); 2]);
                let begun = player.new_game(&format!("position {number}"));
                let answer = match begun.and_then(|()| player.play(&mut game, &mut clocks)) {
                    Ok(turn) => Ok((game.moves()[critical.game.moves().len()], turn.time)),
                    Err(DriverError::Forfeit(forfeit)) => Err(forfeit),
                    Err(DriverError::Stopped) => return Ok(None),
                    Err(DriverError::Unusable(error)) => return Err(error),
                };
                Ok(Some((number, answer)))
            }
        };
        let (threads, stop) = (self.concurrency.min(positions.len()), &self.conditions.stop);
        let mut errors = Vec::new();
        let jobs = positions.iter().copied().zip(1..);
        workers::run(jobs, threads, stop, new_worker, |(number, answer)| {
            let critical = positions[number - 1];
            let position = critical.game.position();
            let failed = |forfeit: &_| warn(format!("{} in {position}: {forfeit}", spec.name));
            let answer = answer.inspect_err(|forfeit| bar.suspend(|| failed(forfeit))).ok();
            let is_error = answer.is_none_or(|(mv, _)| !critical.keeping.contains(&mv));
            rate.add(position.phase(), is_error, answer.map(|(_, time)| time));
            errors.extend(is_error.then_some((number, critical, answer.map(|(mv, _)| mv))));
            bar.inc(1);
            Ok(())
        })
        .with_context(|| format!("engine {}", spec.name))?;
        errors.sort_unstable_by_key(|&(number, ..)| number);
        if let Some(notation) = self.listing {
            rate.list(errors.into_iter().map(|(_, critical, played)| (critical, played)), notation);
        }
        Ok(rate)
    }
}
