//! A Prolog program, and then a query.

#![no_main]

use ilp_lite::Prover;
use libfuzzer_sys::fuzz_target;

thread_local! {
    static FRESH: Prover = Prover::new().step_limit(2_000);
}

fuzz_target!(|bytes: &[u8]| {
    let Some([program, query]) = fuzz::sources(bytes) else {
        return;
    };
    let mut prover = FRESH.with(Prover::clone);
    fuzz::accepted(prover.consult(&program));
    let _answers_or_a_halt = prover.answers(query.text(), 3);
});
