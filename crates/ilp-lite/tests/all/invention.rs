//! Programs with several invented predicates.

use ilp_lite::Ending;

use crate::support::{errors, learn};

#[test]
fn alternatives_become_helpers() {
    let (mut background, mut examples) = (String::new(), String::new());
    let mut bias =
        String::from("enable_pi. head_pred(m,2). type(m,(p,c)). max_body(2). max_vars(2).");
    for a in 0..5 {
        background += &format!("p{a}(p{a}). c{a}(c{a}). ");
        bias +=
            &format!(" body_pred(p{a},1). type(p{a},(p,)). body_pred(c{a},1). type(c{a},(c,)).");
        for b in 0..5 {
            examples += &format!(
                "{}(m(p{a},c{b})). ",
                if a < 4 && b < 4 { "pos" } else { "neg" }
            );
        }
    }
    let learned = learn(&background, &examples, &bias);
    assert_eq!(
        (learned.size, learned.clauses.len(), errors(&learned)),
        (19, 9, 0),
        "{learned}"
    );
    assert_eq!(learned.ending, Ending::Unproven);
}

#[test]
fn two_helpers_make_up_for_a_short_body() {
    let names = ["a", "b", "c", "d"];
    let facts = names.map(|name| {
        String::from_iter(
            names
                .iter()
                .chain(&["all"])
                .filter(|&&other| other != name)
                .map(|other| format!("{name}({other}). ")),
        )
    });
    let examples =
        String::from_iter(names.map(|name| format!("neg(f({name})). "))) + "pos(f(all)).";
    let bias = String::from_iter(names.map(|name| format!("body_pred({name},1). ")))
        + "head_pred(f,1). enable_pi. max_body(2). max_vars(1).";
    let learned = learn(
        &facts.concat(),
        &examples,
        &format!("{bias} max_clauses(3)."),
    );
    assert_eq!(
        (learned.size, errors(&learned), learned.ending),
        (9, 0, Ending::Optimal),
        "{learned}"
    );
    assert!(
        learned.to_string().contains("inv1(A) :-") && learned.to_string().contains("inv2(A) :-")
    );
    assert_eq!(
        learn(
            &facts.concat(),
            &examples,
            &format!("{bias} max_clauses(2).")
        )
        .ending,
        Ending::NoExactProgram
    );
}
