//! Negated literals, constants and thresholds.

use ilp_lite::{Ending, Predicate, Task};

use crate::support::{errors, learn, learner, popper};

#[test]
fn a_negated_literal_may_leave_an_argument_open() {
    let task = popper(
        "person(a). person(b). person(c). owns(c,rex). owns(club,tom).",
        "pos(free(a)). pos(free(b)). neg(free(c)). neg(free(club)). neg(free(rex)).",
        "head_pred(free,1). body_pred(person,1). body_pred(owns,2). max_body(2).",
    )
    .unwrap();
    assert_eq!(
        learner().learn(&task).unwrap().ending,
        Ending::NoExactProgram
    );
    let learned = learner().negation(true).learn(&task).unwrap();
    assert_eq!(learned.clauses, [r"free(A) :- person(A), \+ owns(A,_)."]);
    assert_eq!((learned.size, learned.ending), (3, Ending::Optimal));
}

#[test]
fn a_negated_rule_waits_for_its_inputs() {
    let learned = learn(
        "age(a,3). age(b,7). age(c,4). even(N) :- N mod 2 =:= 0.",
        "pos(f(a)). pos(f(b)). neg(f(c)). neg(f(d)).",
        "head_pred(f,1). body_pred(age,2). body_pred(even,1). enable_negation.
         type(f,(who,)). type(age,(who,n)). type(even,(n,)).",
    );
    assert_eq!(learned.clauses, [r"f(A) :- age(A,B), \+ even(B)."]);
    assert_eq!(learned.ending, Ending::Optimal);
}

#[test]
fn constants_come_from_facts_from_rules_and_for_the_head() {
    let bias = "head_pred(f,2). body_pred(has,2). type(f,(list,n)). type(has,(list,item)).
        direction(f,(in,out)). direction(has,(in,out)). max_body(2).";
    let examples = "pos(f([1,7],5)). pos(f([7,2,3],5)). neg(f([1,2,3],5)). neg(f([7],6)).";
    for (background, ending) in [
        ("has(L,X) :- member(X,L).", Ending::Unproven),
        (
            "has([1,7],1). has([1,7],7). has([7,2,3],7). has([1,2,3],1). has([7],7).",
            Ending::Optimal,
        ),
    ] {
        for lines in [
            "magic_value_type(item). magic_value_type(n).",
            "magic_value(has,1). magic_value(f,1).",
            "magic_value_all.",
        ] {
            let learned = learn(background, examples, &format!("{bias} {lines}"));
            assert_eq!(
                (learned.size, errors(&learned)),
                (3, 0),
                "{lines}\n{learned}"
            );
            assert!(
                learned.clauses[0].contains("has(A,7)") && learned.clauses[0].contains("B = 5")
            );
            assert_eq!(learned.ending, ending, "{lines}");
        }
        let one = format!("{bias} magic_value_all. max_magic(1).");
        assert_eq!(learn(background, examples, &one).size, 0);
    }
}

#[test]
fn two_thresholds_make_an_interval() {
    let mut builder = Task::builder(Predicate::new("mild", 1).types(["day"]))
        .body(Predicate::new("temp", 2).types(["day", "degrees"]))
        .thresholds("degrees");
    for day in 0..80 {
        let degrees = f64::from(day) / 2.0 - 10.0;
        builder = builder.rules(&format!("temp({day}, {degrees:.1})."));
        builder = match degrees {
            -2.5..=21.0 => builder.positive([day]),
            _ => builder.negative([day]),
        };
    }
    let learned = learner().learn(&builder.build().unwrap()).unwrap();
    assert_eq!(
        (learned.size, errors(&learned), learned.ending),
        (4, 0, Ending::Optimal)
    );
    assert!(learned.clauses[0].contains("B >= -2.5") && learned.clauses[0].contains("B =< 21.0"));
}

#[test]
fn numsynths_bounds_and_limit_are_kept() {
    let clauses = |lines: &str| {
        let bias = format!("head_pred(f,1). numerical_pred(geq,2). numerical_pred(leq,2). {lines}");
        learn("", "pos(f(20)). pos(f(30)). neg(f(5)). neg(f(40)).", &bias).to_string()
    };
    assert!(clauses("").contains("A >= 20"));
    assert!(clauses("bounds(geq,1,(0,10)).").contains("A >= 10"));
    assert_eq!(clauses("bounds(geq,1,(0,4))."), "");
    assert_eq!(clauses("max_numeric(1)."), "");
}

#[test]
fn recursion_finds_a_constant_deep_in_long_lists() {
    let example = |number: usize| {
        let mut items = Vec::from_iter((0..120).map(|place| format!("x{number}_{place}")));
        items[119 - 20 * (number / 2)] = ["key", "other"][number % 2].into();
        format!("{}(f([{}])). ", ["pos", "neg"][number % 2], items.join(","))
    };
    let learned = learn(
        "size(L,N) :- length(L,N). head([H|_],H). tail([_|T],T).",
        &String::from_iter((0..8).map(example)),
        "head_pred(f,1). body_pred(size,2). body_pred(head,2). body_pred(tail,2). enable_recursion.
         max_vars(2). max_body(2). max_clauses(2). magic_value_type(item). direction(f,(in,)). type(f,(list,)).
         type(size,(list,item)). type(head,(list,item)). type(tail,(list,list)).
         direction(size,(in,out)). direction(head,(in,out)). direction(tail,(in,out)).",
    );
    assert_eq!(
        learned.clauses,
        ["f(A) :- head(A,key).", "f(A) :- tail(A,B), f(B)."]
    );
}
