//! An evolution's checkpoint. Its checksum is mended, so that changes reach the decoder.

#![no_main]

use libfuzzer_sys::fuzz_target;
use mask_tree_ga::Evolution;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let json = text.split_once('\n').unwrap_or_default().1.trim();
    let mended = format!(
        "GPEVOLVE 1 {:08x}\n{json}\n",
        crc32fast::hash(json.as_bytes())
    );
    let resumed = Evolution::resume(bytes).or_else(|_| Evolution::resume(mended.as_bytes()));
    if let Ok(mut evolution) = resumed {
        evolution.run_to(evolution.evaluations().saturating_add(3));
        evolution.curve();
        Evolution::resume(evolution.checkpoint().as_bytes()).unwrap();
    }
});
