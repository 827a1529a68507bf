use ilp_lite::{Ending, Learned, Method, Source, Task};

use crate::support::{errors, in_workspace, learner};

fn progol(text: &str) -> Learned {
    learner()
        .method(Method::Progol)
        .learn(&Task::from_progol(&Source::new("task.pl", text)).unwrap())
        .unwrap()
}

#[test]
fn reads_alephs_files_by_any_of_their_names() {
    for path in ["", "shelves", "shelves.b", "shelves.f"] {
        let task = Task::open(in_workspace("fixtures/ilp/aleph").join(path)).unwrap();
        for (method, ending) in [
            (Method::Progol, Ending::Unproven),
            (Method::Smallest, Ending::Optimal),
        ] {
            let learned = learner().method(method).learn(&task).unwrap();
            assert_eq!(
                learned.clauses,
                ["sags(A) :- holds(A,B), binding(B,cloth), thick(B)."]
            );
            assert_eq!(learned.ending, ending);
        }
    }
}

#[test]
fn reads_a_progol_file_with_constants_in_the_head() {
    let learned = learner()
        .learn(&Task::open(in_workspace("fixtures/ilp/vehicles.pl")).unwrap())
        .unwrap();
    assert_eq!(
        learned.clauses,
        [
            "kind(A,cycle) :- wheels(A,2).",
            "kind(A,car) :- wheels(A,4).",
            "kind(A,boat) :- floats(A)."
        ]
    );
    assert_eq!(
        (learned.counts.true_positives, learned.counts.true_negatives),
        (6, 4)
    );
}

#[test]
fn reads_alephs_sections() {
    let learned = progol(
        ":- use_module(library(aleph)). :- aleph. :- modeh(1, f(+t)). :- modeb(1, p(+t)).
         :- begin_bg. p(a). p(b). :- end_bg.
         :- begin_in_pos. f(a). f(b). f(z). :- end_in_pos. :- begin_in_neg. f(c). :- end_in_neg.",
    );
    assert_eq!(learned.clauses, ["f(A) :- p(A).", "f(z)."]);
}

#[test]
fn learns_recursion_through_structured_modes() {
    let learned = progol(
        ":- modeh(1, has([+item|+list], +item))? :- modeb(1, has(+list, +item))?
         has([b,a], a). has([a], a). has([c,b,a], a). has([c,d], c). has([e,c,d], c). has([f,e,c,d], c).
         :- has([a], b). :- has([c,d], a).",
    );
    assert_eq!(
        learned.clauses,
        ["has([A|_],A).", "has([_|A],B) :- has(A,B)."]
    );
    assert_eq!(errors(&learned), 0);
}

#[test]
fn learns_from_positives_alone() {
    let numbers = (0..40).map(|n| format!("n({n}). "));
    let facts = String::from_iter(numbers.chain((0..40).step_by(6).map(|n| format!("f({n}). "))));
    let learned = progol(&format!(
        ":- modeh(1, f(+n))? :- modeb(1, even(+n))? :- modeb(1, triple(+n))? :- modeb(1, n(+n))?
         even(N) :- N mod 2 =:= 0. triple(N) :- N mod 3 =:= 0. {facts}"
    ));
    assert_eq!(learned.clauses, ["f(A) :- even(A), triple(A)."]);
}

#[test]
fn the_exact_search_improves_on_progols_greed() {
    let text =
        ":- modeh(1, f(+t))? :- modeb(1, wide(+t))? :- modeb(1, left(+t))? :- modeb(1, right(+t))?
        wide(1). wide(2). wide(4). wide(5). left(1). left(2). left(3). right(4). right(5). right(6).
        three(3). six(6). f(1). f(2). f(3). f(4). f(5). f(6). :- f(7).";
    // Progol takes the first of the clauses that are equally good.
    let text = &format!(":- modeb(1, three(+t))? :- modeb(1, six(+t))? {text}");
    let smallest = learner()
        .learn(&Task::from_progol(&Source::new("task.pl", text)).unwrap())
        .unwrap();
    assert_eq!(
        (progol(text).size, smallest.size, smallest.ending),
        (6, 4, Ending::Optimal)
    );
}

#[test]
fn the_noise_setting_lets_a_clause_cover_negatives() {
    let task = ":- modeh(1, f(+t))? :- modeb(1, p(+t))? p(1). p(2). p(3). f(1). f(2). :- f(3). :- f(4). :- f(5).";
    assert_eq!(progol(task).clauses, ["f(1).", "f(2)."]);
    assert_eq!(
        progol(&format!(":- set(noise, 1)? {task}")).clauses,
        ["f(A) :- p(A)."]
    );
}
