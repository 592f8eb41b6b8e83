//! Ctrl-C.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// The exit status that shells give a program that Ctrl-C ended.
pub(super) const INTERRUPTED: u8 = 130;
/// Programs such as `timeout` send their signal twice, so one that follows so soon is not a second Ctrl-C.
const ECHO: Duration = Duration::from_secs(1);

static STOP: AtomicBool = AtomicBool::new(false);
static LISTENERS: AtomicUsize = AtomicUsize::new(0);

/// Gives `work` a flag that Ctrl-C sets. A second Ctrl-C, or one after the work, ends the program at once.
pub(super) fn listening<T>(work: impl FnOnce(&AtomicBool) -> T) -> T {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let mut first = Instant::now();
        let handler = move || {
            let again = STOP.swap(true, Ordering::Relaxed);
            if again && first.elapsed() > ECHO || !again && LISTENERS.load(Ordering::Relaxed) == 0 {
                std::process::exit(INTERRUPTED.into());
            } else if !again {
                first = Instant::now();
            }
        };
        // Without the handler, Ctrl-C kills the program, which a folder survives too.
        ctrlc::set_handler(handler).ok();
    });
    STOP.store(false, Ordering::Relaxed);
    LISTENERS.fetch_add(1, Ordering::Relaxed);
    let result = work(&STOP);
    LISTENERS.fetch_sub(1, Ordering::Relaxed);
    result
}
