//! The CPU time and memory that this process and its workers use.

use std::process::Child;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use procfs::FromRead;
use procfs::process::{Process, Stat};

use super::sanitizer;

/// The bytes that a worker may use.
pub const MEMORY_LIMIT: u64 = 4 << 30;
/// The memory limit is multiplied by this under AddressSanitizer, for red zones, shadow memory and the quarantine.
const SANITIZER_FACTOR: u64 = 4;
pub(super) const OVER_MEMORY_LIMIT: &str = "more memory than clfuzz allows a worker";

/// The CPU time of the workers that have been reaped.
static ENDED_WORKERS_CPU: Mutex<Duration> = Mutex::new(Duration::ZERO);

pub(super) fn add_ended_worker_cpu(cpu: Duration) {
    *ENDED_WORKERS_CPU.lock() += cpu;
}

/// The child's `/proc` statistics, or `None` in a sandbox whose `/proc` is missing or uses other process ids.
pub(super) fn stat_of(child: &Child) -> Option<Stat> {
    Process::myself().ok().filter(|own| own.pid as u32 == std::process::id())?;
    Process::new(child.id() as i32).and_then(|it| it.stat()).ok()
}

fn peak_memory() -> u64 {
    // SAFETY: the struct is plain numbers, and the call only fills it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    usage.ru_maxrss as u64 * 1024
}

static EXTRA_MEMORY: AtomicU64 = AtomicU64::new(0);

/// Raises this worker's memory limit by `bytes`, which a case is about to make the driver use.
pub(super) fn allow_extra_memory(bytes: u64) {
    EXTRA_MEMORY.fetch_max(bytes, Relaxed);
}

/// Kills this worker once it exceeds the memory limit. The worker checks itself, as a sandbox may hide it from its
/// parent.
pub(super) fn enforce_memory_limit() {
    // A new process inherits its parent's peak.
    let limit = peak_memory() + MEMORY_LIMIT * if sanitizer::is_active() { SANITIZER_FACTOR } else { 1 };
    while peak_memory() < limit + EXTRA_MEMORY.load(Relaxed) {
        std::thread::sleep(Duration::from_millis(200));
    }
    eprintln!("{OVER_MEMORY_LIMIT}");
    _ = rustix::process::kill_current_process_group(rustix::process::Signal::KILL);
}

/// The CPU time of a process and of the children that it has reaped.
pub(super) fn cpu_time(stat: &Stat) -> Duration {
    from_ticks(stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64)
}

fn from_ticks(ticks: u64) -> Duration {
    Duration::from_secs_f64(ticks as f64 / procfs::ticks_per_second() as f64)
}

/// The CPU time of this process and the tools that it has run, excluding workers.
pub fn own_cpu() -> Duration {
    let in_workers = ENDED_WORKERS_CPU.lock();
    Process::myself()
        .and_then(|it| it.stat())
        .map_or(Duration::ZERO, |stat| cpu_time(&stat).saturating_sub(*in_workers))
}

/// The CPU time of the calling thread alone.
pub fn thread_cpu() -> Duration {
    Stat::from_file("/proc/thread-self/stat").map_or(Duration::ZERO, |stat| from_ticks(stat.utime + stat.stime))
}

/// Returns freed memory to the system. Otherwise glibc keeps each thread's peak allocation.
pub fn release_freed_memory() {
    #[cfg(target_env = "gnu")]
    // SAFETY: `malloc_trim` touches only free memory.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Ends the process without running its exit handlers.
pub fn exit_without_handlers(status: i32) -> ! {
    // SAFETY: `_exit` accepts any status, and does not return.
    unsafe { libc::_exit(status) }
}
