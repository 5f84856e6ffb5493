//! The memory limit: as it is typed, and by default.

use std::fs;

use evenhand::Integer;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// `500M`, `1.5GB` or `2GiB`. The units are powers of 1,024 however they are spelled.
pub(crate) fn parse_size(text: &str) -> Result<u64, String> {
    let lower = text.trim().to_lowercase();
    let number = lower.trim_end_matches(char::is_alphabetic);
    let shift = match &lower[number.len()..] {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err("sizes look like 500MB or 2GB".to_owned()),
    };
    let whole = number.parse::<Integer>().ok().and_then(|count| count.to_u64());
    let count = whole.map(|count| count as f64).or(number.trim().parse().ok());
    match count {
        Some(count) if count > 0.0 => Ok((count * (1u64 << shift) as f64) as u64),
        _ => Err("sizes look like 500MB or 2GB".to_owned()),
    }
}

/// Half of what the system allows.
pub(crate) fn usual_limit() -> Option<u64> {
    allowance().map(|bytes| bytes / 2)
}

/// The least of the machine's memory, the limits of the process's cgroup and of those above it,
/// and its address space. `None` if the system tells none of them.
fn allowance() -> Option<u64> {
    let address_space = fs::read_to_string("/proc/self/limits").ok();
    let address_space = address_space.as_deref().and_then(address_space_in);
    machine_and_cgroups().into_iter().flatten().flatten().chain(address_space).min()
}

fn machine_and_cgroups() -> Option<[Option<u64>; 3]> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let mut system = System::new_with_specifics(ram).ok()?;
    let own = sysinfo::get_current_pid().ok().and_then(|pid| {
        let (only, nothing) = (ProcessesToUpdate::Some(&[pid]), ProcessRefreshKind::nothing());
        let _ = system.refresh_processes_specifics(only, false, nothing.without_tasks());
        system.process(pid)?.cgroup_limits()
    });
    // In a container the process's own path may not resolve, and the root is then the container's.
    let [own, root] = [own, system.cgroup_limits()].map(|limits| Some(limits?.total_memory));
    Some([Some(system.total_memory()).filter(|&total| total > 0), own, root])
}

/// What `ulimit -v` has set, from the text of `/proc/self/limits`.
fn address_space_in(limits: &str) -> Option<u64> {
    let values = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    values.split_whitespace().next()?.parse().ok()
}
