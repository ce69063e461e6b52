//! The processor time and memory that this process uses, apart from its workers.

use std::time::Duration;

use parking_lot::Mutex;
use procfs::FromRead;
use procfs::process::{Process, Stat};

/// The processor time of the workers that have been waited for.
static ENDED_CPU: Mutex<Duration> = Mutex::new(Duration::ZERO);

pub(super) fn note_ended_worker(cpu: Duration) {
    *ENDED_CPU.lock() += cpu;
}

/// With that of the children that have been waited for.
pub(super) fn cpu_time(stat: &Stat) -> Duration {
    from_ticks(stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64)
}

fn from_ticks(ticks: u64) -> Duration {
    Duration::from_secs_f64(ticks as f64 / procfs::ticks_per_second() as f64)
}

/// The processor time of this process and the tools that it has run, without any driver's.
pub fn own_cpu() -> Duration {
    let in_workers = ENDED_CPU.lock();
    Process::myself()
        .and_then(|it| it.stat())
        .map_or(Duration::ZERO, |stat| cpu_time(&stat).saturating_sub(*in_workers))
}

/// The processor time of the calling thread alone.
pub fn thread_cpu() -> Duration {
    Stat::from_file("/proc/thread-self/stat").map_or(Duration::ZERO, |stat| from_ticks(stat.utime + stat.stime))
}

/// Gives freed memory back to the system. glibc would keep, for each thread, the most that it ever held.
pub fn release_freed_memory() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it touches only memory that nothing uses.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Ends the process without running its exit handlers.
pub fn exit_at_once(status: i32) -> ! {
    // SAFETY: it takes any number, and does not return.
    unsafe { libc::_exit(status) }
}
