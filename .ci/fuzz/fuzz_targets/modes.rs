//! A Progol or Aleph task.

#![no_main]

use ilp_lite::Task;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Some([source]) = fuzz::sources(bytes)
        && let Some(task) = fuzz::accepted(Task::from_progol(&source))
    {
        fuzz::learn_briefly(&task);
    }
});
