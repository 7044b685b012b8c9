//! Whether the machine has room for a run.

use std::fs;
use std::path::Path;

use super::SolveError;
use super::plan::plane_bytes;
use crate::rules::Rules;
use crate::tables::{Layer, Sector};

const MIB: u64 = 1 << 20;
/// For the blocks of finished layers, which only a ban makes the solver read.
pub const CACHE_BYTES: usize = 1 << 30;

/// Fails unless memory and disk suffice for `steps`. What cannot be measured counts as enough.
pub fn check(folder: &Path, rules: Rules, steps: &[Layer], with_tables: bool) -> Result<(), SolveError> {
    let lack = |what, needed: u64, free: Option<u64>| match free {
        Some(free) if free < needed => Err(SolveError::Lacking {
            what,
            needed_mib: needed.div_ceil(MIB),
            free_mib: free / MIB,
        }),
        _ => Ok(()),
    };
    let peak = steps.iter().map(|&layer| memory(rules, layer)).max().unwrap_or(0);
    lack("memory", peak, free_memory())?;
    lack("disk space", disk(rules, steps, with_tables), fs4::available_space(folder).ok())
}

/// The memory that a step takes at most.
fn memory(rules: Rules, step: Layer) -> u64 {
    // A layer's results, and a byte for each stored position.
    let solution = |layer: Layer| match layer.sectors(rules).all(Sector::stores_even_rows_only) {
        true => 2 + 4,
        false => 2 + 8,
    };
    // What the exits are found from, and later the exits and two frontiers' worth.
    let work = 4 + 2 * u64::from(rules.most_captures());
    let solutions =
        if step.has_slides(rules) { step.with_twin(rules).map(solution).sum() } else { 2 };
    let cache = if rules.bans_return() { CACHE_BYTES as u64 } else { 0 };
    (solutions + work) * plane_bytes(step.stones) + cache + 64 * MIB
}

/// The disk space that `steps` take at most, checkpoints included.
fn disk(rules: Rules, steps: &[Layer], with_tables: bool) -> u64 {
    let layers = || steps.iter().flat_map(|step| step.with_twin(rules));
    // A table and a checkpoint take fewer bytes than this for a hundred places.
    let bytes = |layer: Layer, [sliding, placing]: [u64; 2]| {
        let places: u64 = layer.sectors(rules).map(Sector::places).sum();
        places * if layer.has_slides(rules) { sliding } else { placing } / 100
    };
    let tables = layers().filter(|it| with_tables && it.is_stored(rules)).map(|it| bytes(it, [14, 3]));
    // Checkpoints go once those with one more stone in hand have come.
    let checkpoints = |unplaced| {
        layers().filter(|it| it.unplaced() == unplaced).map(|it| bytes(it, [40, 20])).sum()
    };
    tables.sum::<u64>() + (0..=2 * rules.stones()).map(checkpoints).fold(0, u64::max)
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
