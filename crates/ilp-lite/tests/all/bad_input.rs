use ilp_lite::{Source, Task};

use crate::support::{in_workspace, learner, popper};

const BACKGROUND: &str = "parent(a,b).\nparent(b,c).";
const EXAMPLES: &str = "pos(f(a,b)).\nneg(f(a,c)).";
const BIAS: &str = "head_pred(f,2).\nbody_pred(parent,2).";

/// Adds each line as the third of `file`, and expects its cause there.
fn assert_refused(file: &str, cases: &[(&str, &str)]) {
    for (line, cause) in cases {
        let with = |name, text| {
            if name == file {
                format!("{text}\n{line}")
            } else {
                format!("{text}\n")
            }
        };
        let task = popper(
            &with("bk.pl", BACKGROUND),
            &with("exs.pl", EXAMPLES),
            &with("bias.pl", BIAS),
        );
        let message = task
            .and_then(|task| learner().learn(&task))
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with(&format!("{file}:3: ")) && message.contains(cause),
            "{line}: {message}"
        );
    }
}

#[test]
fn faults_in_the_background_knowledge() {
    assert_refused(
        "bk.pl",
        &[
            (
                "parent(c,d)\nparent(d,e).",
                "expected an operator or a full stop, but found `parent` on line 4",
            ),
            ("parent(c,d.", "expected `,` or `)`"),
            ("parent(c,).", "expected a term"),
            ("parent('c,d).\n", "not closed"),
            ("parent(‘c’,d).", "curly quote"),
            ("/* parent(c,d).\n\n", "no closing `*/`"),
            ("parent(c,99999999999999999999).", "64 bits"),
            ("parent(c,d), parent(d,e).", "comma"),
            (
                "parent(X,Y) :- \\+ parnet(Y,X).",
                "unknown predicate `parnet/2` (did you mean `parent/2`?)",
            ),
            ("X is X.", "built in"),
            ("f(a,b).", "the predicate to learn"),
            ("s => a.", "not supported"),
            (":- [nowhere].", "no such file"),
        ],
    );
}

#[test]
fn faults_in_the_examples() {
    assert_refused(
        "exs.pl",
        &[
            ("neg(f(a,b)).", "positive at exs.pl:1"),
            ("pos(g(a,b)).", "is not of `f/2`"),
            ("f(a,b).", "expected `pos(...)` or `neg(...)`"),
        ],
    );
    for empty in ["", "% none\n", "neg(f(a,c))."] {
        assert!(
            popper(BACKGROUND, empty, BIAS)
                .unwrap_err()
                .to_string()
                .starts_with("exs.pl:1: no positive examples")
        );
    }
}

#[test]
fn a_name_with_a_capital_in_an_example_is_warned_of() {
    let task = popper(BACKGROUND, "pos(f(Ann,b)).\npos(f(X,X)).", BIAS).unwrap();
    let warnings = Vec::from_iter(task.warnings().iter().map(ToString::to_string));
    assert!(
        warnings.len() == 1
            && warnings[0].starts_with("exs.pl:1: ")
            && warnings[0].contains("in quotes")
    );
}

#[test]
fn faults_in_the_bias() {
    assert_refused(
        "bias.pl",
        &[
            (
                "max_var(4).",
                "unsupported bias line `max_var(4)` (did you mean `max_vars`?)",
            ),
            ("body_pred(parent).", "takes 2 argument(s)"),
            (
                ":- body_literal(C,parent,_,(A,B)), body_literal(D,parent,_,(B,A)), C < D.",
                "one clause only",
            ),
            (":- metarule(1,_).", "unsupported bias line"),
            ("max_vars(17).", "limit of 16"),
            ("body_pred(wide,9).", "limit of 8 arguments"),
            ("type(parent,(person,)).", "do not fit `parent/2`"),
            ("direction(parent,(in,otu)).", "did you mean `out`?"),
            ("head_pred(g,1).", "a second `head_pred`"),
            (
                "body_pred(P,1) :- konstant(P).",
                "unknown predicate `konstant/1`",
            ),
        ],
    );
}

#[test]
fn a_body_predicate_without_clauses_is_warned_of() {
    let task = popper(
        BACKGROUND,
        EXAMPLES,
        &format!("{BIAS}\nbody_pred(parents,2)."),
    )
    .unwrap();
    assert!(
        task.warnings()[0]
            .to_string()
            .starts_with("bias.pl:3: unknown predicate `parents/2` (did you mean `parent/2`?)")
    );
    let error = popper(
        BACKGROUND,
        EXAMPLES,
        "head_pred(f,2).\nbody_pred(parents,2).",
    )
    .unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("bias.pl:2: unknown predicate")
    );
}

#[test]
fn faults_in_modes() {
    for (line, cause) in [
        (":- modeb(none, p(+t))?", "a mode is a recall"),
        (":- set(nodes, many)?", "needs a number"),
        (":- f(X), q(X).", "unknown predicate `q/1`"),
        (":- f(a).", "contradict"),
    ] {
        let source = Source::new(
            "task.pl",
            &format!(":- modeh(1, f(+t))? :- modeb(1, p(+t))? p(a). f(a).\n{line}"),
        );
        let message = Task::from_progol(&source)
            .and_then(|task| learner().learn(&task))
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with("task.pl:2: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let (original, folder) = (
        in_workspace("fixtures/ilp/last"),
        tempfile::tempdir().unwrap(),
    );
    let expected = learner().learn(&Task::open(&original).unwrap()).unwrap();
    let savings: [fn(String) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            text.trim_end()
                .replace('\n', "\r")
                .replace(' ', "\u{a0}\t")
                .into()
        },
        |text| [b"% caf\xe9\n", text.as_bytes(), b"\x1a"].concat(),
    ];
    for save in savings {
        for name in ["bk.pl", "exs.pl", "bias.pl"] {
            std::fs::write(
                folder.path().join(name),
                save(std::fs::read_to_string(original.join(name)).unwrap()),
            )
            .unwrap();
        }
        assert_eq!(
            learner()
                .learn(&Task::open(folder.path()).unwrap())
                .unwrap(),
            expected
        );
    }
}

#[test]
fn files_that_load_each_other_are_read_once() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("bk.pl", ":- [more].\nparent(b,c)."),
        ("more.pl", ":- consult('bk.pl').\nparent(a,b)."),
        ("exs.pl", EXAMPLES),
        ("bias.pl", BIAS),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let learned = learner()
        .learn(&Task::open(folder.path()).unwrap())
        .unwrap();
    assert_eq!(learned.clauses, ["f(A,B) :- parent(A,B)."]);
}

#[test]
fn an_unknown_predicate_in_a_rule_that_is_not_used_is_warned_of() {
    let task = popper(&format!("{BACKGROUND}\nold(X) :- aged(X)."), EXAMPLES, BIAS).unwrap();
    assert!(
        task.warnings()[0]
            .to_string()
            .starts_with("bk.pl:3: unknown predicate `aged/1`")
    );
}

#[test]
fn a_title_on_top_is_named_as_the_cause() {
    let refusal = |top: &str| {
        popper(&format!("\n{top}\n{BACKGROUND}"), EXAMPLES, BIAS)
            .unwrap_err()
            .to_string()
    };
    for title in ["Family", "My family tree", "# Family", "Ann's family"] {
        let message = refusal(title);
        assert!(
            message.starts_with("bk.pl:2: ") && message.ends_with("start a title with `%`"),
            "{message}"
        );
    }
    assert!(!refusal("parent(x,y)").contains("title"));
}
