//! The clocks that time budgets and limits read. Each gives the time since some fixed moment.

use std::sync::OnceLock;
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

// The standard `Instant` traps in a browser.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

/// The CPU time of the calling thread. Where there is no such clock, as in WebAssembly, it is
/// [`wall_time`].
pub fn thread_cpu_time() -> Duration {
    #[cfg(any(unix, windows))]
    if let Ok(time) = cpu_time::ThreadTime::try_now() {
        return time.as_duration();
    }
    wall_time()
}

/// The time that has passed since the first call.
pub fn wall_time() -> Duration {
    static ORIGIN: OnceLock<Instant> = OnceLock::new();
    ORIGIN.get_or_init(Instant::now).elapsed()
}
