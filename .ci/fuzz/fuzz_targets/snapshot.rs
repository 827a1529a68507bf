//! A saved state. Its checksum is mended, so that changes reach the decoder.

#![no_main]

use gridgame::Snapshot;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let _refused_or_not = Snapshot::from_bytes(bytes);
    let body = &bytes[..bytes.len().saturating_sub(4)];
    let mended = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    let Ok(snapshot) = Snapshot::from_bytes(&mended) else {
        return;
    };
    for game in fuzz::LEVELS.iter() {
        if let Ok((state, _)) = snapshot.restore(game) {
            fuzz::play_on(game, state);
        }
    }
});
