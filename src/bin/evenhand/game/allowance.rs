//! How much memory the system lets this process have.

use std::fs;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// The least of the machine's memory, the limits of the process's cgroup and of those above it,
/// and its address space. `None` if the system tells none of them.
pub(super) fn bytes() -> Option<u64> {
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
