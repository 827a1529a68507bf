//! Popper's background, examples and bias.

#![no_main]

use ilp_lite::Task;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Some([background, examples, bias]) = fuzz::sources(bytes)
        && let Some(task) = fuzz::accepted(Task::from_popper(&background, &examples, &bias))
    {
        fuzz::learn_briefly(&task);
    }
});
