//! Whether the machine has room for a run.

use std::path::Path;

use super::SolveError;
use super::plan::plane_bytes;
use crate::tables::Layer;
use crate::tables::layer::MOST_STONES_WITH_FLIGHTS;

const MIB: u64 = 1 << 20;

/// Fails unless memory and disk suffice for `steps`. What cannot be measured counts as enough.
pub fn check(folder: &Path, steps: &[Layer]) -> Result<(), SolveError> {
    let lack = |what, needed: u64, free: Option<u64>| match free {
        Some(free) if free < needed => Err(SolveError::Lacking {
            what,
            needed_mib: needed.div_ceil(MIB),
            free_mib: free / MIB,
        }),
        _ => Ok(()),
    };
    lack("memory", steps.iter().copied().map(memory).max().unwrap_or(0), free_memory())?;
    lack("disk space", disk(steps), fs4::available_space(folder).ok())
}

/// The memory that a step takes at most.
fn memory(layer: Layer) -> u64 {
    // Results, good mills and two frontiers' worth, then a byte for each stored position.
    let planes = match layer.stones {
        _ if !layer.is_moving() => 8,
        ..=MOST_STONES_WITH_FLIGHTS => 8 + 8,
        _ => 8 + 4,
    };
    planes * plane_bytes(layer.stones) + 64 * MIB
}

/// The disk space that `steps` take at most, checkpoints included.
fn disk(steps: &[Layer]) -> u64 {
    // A table takes less than this share of a plane, and the checkpoints less than four planes.
    let percent = |layer: &Layer| if layer.is_moving() { 45 } else { 20 };
    let stored = steps.iter().filter(|layer| layer.is_stored());
    let tables: u64 = stored.map(|layer| plane_bytes(layer.stones) * percent(layer) / 100).sum();
    tables + 4 * steps.iter().map(|layer| plane_bytes(layer.stones)).max().unwrap_or(0)
}

fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let limit = system
        .cgroup_limits()
        .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(limit)).filter(|&free| free > 0)
}
