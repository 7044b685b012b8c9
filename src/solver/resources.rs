//! Whether the machine has room for a run.

use std::fs;
use std::path::Path;

use super::SolveError;
use super::plan::{inputs, plane_bytes};
use crate::rules::Rules;
use crate::tables::index::{BINOMIALS, Rows};
use crate::tables::{Layer, Sector};

const MIB: u64 = 1 << 20;
/// For the blocks of finished layers, which only a ban makes the solver read.
pub const CACHE_BYTES: usize = 256 << 20;

/// Fails unless memory and disk suffice for `steps`. What cannot be measured counts as enough.
pub fn check(
    folder: &Path,
    rules: Rules,
    steps: &[Layer],
    with_tables: bool,
) -> Result<(), SolveError> {
    let lack = |what, needed: u64, free: Option<u64>| match free {
        Some(free) if free < needed => Err(SolveError::Lacking {
            what,
            needed_mib: needed.div_ceil(MIB),
            free_mib: free / MIB,
        }),
        _ => Ok(()),
    };
    // Memory is kept for later steps, so the peak of each kind counts.
    let peak = |kind: usize| steps.iter().map(|&it| memory(rules, it)[kind]).max().unwrap_or(0);
    lack("memory", peak(0) + peak(1), free_memory())?;
    lack("disk space", disk(rules, steps, with_tables), fs4::available_space(folder).ok())
}

/// About the memory that a step takes: for its distances, and for all else.
fn memory(rules: Rules, step: Layer) -> [u64; 2] {
    let (plane, captures) = (plane_bytes(step.stones), u64::from(rules.most_captures()));
    // Each capture needs the plane that it leads to, and one in which it is owed.
    let placing = (1 + 2 * captures) * plane_bytes((step.stones + 1).min(24)).max(plane);
    // The addresses, slides and flights of all spaces so far.
    let spaces = 4 * plane_bytes(step.stones.min(13)) + 64 * MIB;
    if !step.has_slides(rules) {
        return [0, 2 * plane + placing + spaces];
    }
    let results = 2 * step.with_twin(rules).count() as u64;
    let codes = if step.sectors(rules).all(|it| it.stores_even_rows_only(rules)) { 4 } else { 8 };
    let work = if step.is_moving() { 2 * plane } else { placing };
    // All smaller layers, and the bounds for the nearest.
    let smaller = inputs(rules, step).map(|it| 3 * plane_bytes(it.stones)).sum::<u64>();
    let bans = if rules.bans_return() { smaller + 20 * plane + CACHE_BYTES as u64 } else { 0 };
    [codes * plane, (results + 2) * plane + work + bans + spaces]
}

/// About the disk space that `steps` take at their peak, checkpoints included.
fn disk(rules: Rules, steps: &[Layer], with_tables: bool) -> u64 {
    let table = |layer: Layer| {
        let places: u64 = layer.sectors(rules).map(|it| it.places(rules)).sum();
        // In bytes for a hundred places.
        let rate = if layer.is_moving() { 13 } else { 3 + 3 * u64::from(rules.slides_early()) };
        if with_tables && layer.is_stored(rules) { places * rate / 100 } else { 0 }
    };
    let checkpoint = |layer: Layer| {
        let columns = |it: Sector| BINOMIALS[usize::from(layer.stones)][usize::from(it.mover)];
        let positions = layer.sectors(rules).map(|it| u64::from(columns(it))).sum::<u64>();
        let bits = if rules.bans_return() && layer.is_moving() { 6 } else { 2 };
        positions * Rows::with(layer.stones).count() as u64 * bits / 8
    };
    let mut changes = vec![0; steps.len() + 1];
    for (first, step) in steps.iter().enumerate() {
        for layer in step.with_twin(rules) {
            changes[first] += table(layer) as i64;
            let needs = |&later: &Layer| inputs(rules, later).any(|input| input == layer);
            if let Some(last) = steps.iter().rposition(needs) {
                changes[first] += checkpoint(layer) as i64;
                changes[last + 1] -= checkpoint(layer) as i64;
            }
        }
    }
    let mut used = 0;
    changes.into_iter().fold(0, |peak, change| {
        used += change;
        peak.max(used as u64)
    })
}

fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let of_machine = Some(system.available_memory()).filter(|&free| free > 0);
    let memberships = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    of_machine.into_iter().chain(room_in_cgroups(&memberships, Path::new("/sys/fs/cgroup"))).min()
}

/// The least that the limits of a process's cgroup, and of all above it, leave. `sysinfo` sees only
/// the topmost, but Slurm and systemd set theirs further down.
fn room_in_cgroups(memberships: &str, mount: &Path) -> Option<u64> {
    let room = |membership: &str| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(":/")?;
        // The file cache gives way, so only anonymous memory counts as used.
        let (folder, limit, used) = match controllers {
            "" => ("", "memory.max", "anon "),
            "memory" => ("memory", "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let room_in = |group: &Path| {
            let read = |file| fs::read_to_string(mount.join(folder).join(group).join(file)).ok();
            let limit: u64 = read(limit)?.trim().parse().ok()?;
            let statistics = read("memory.stat").unwrap_or_default();
            let used = statistics.lines().find_map(|line| line.strip_prefix(used)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        Path::new(group).ancestors().filter_map(room_in).min()
    };
    memberships.lines().filter_map(room).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_above_the_process_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("memory.max", "9000\n"),
            ("slurm/memory.max", "5000\n"),
            ("slurm/memory.stat", "anon_thp 7\nanon 1000\nfile 3000\n"),
            ("slurm/job:1/memory.max", "max\n"),
            ("other/memory.max", "10\n"),
            ("memory/job/memory.limit_in_bytes", "700\n"),
            ("memory/job/memory.stat", "rss 1\ntotal_rss 200\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let room = |memberships| room_in_cgroups(memberships, mount.path());
        assert_eq!(room("0::/slurm/job:1\n"), Some(4000));
        assert_eq!(room("0::/\n"), Some(9000));
        assert_eq!(room("5:cpu:/other\n4:memory:/job/step\n"), Some(500));
        assert_eq!(room(""), None);
    }
}
