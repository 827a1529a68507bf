use ilp_lite::Source;
use ilp_lite::grid::Model;

use super::{model, text};
use crate::support::in_workspace;

fn parse(text: &str) -> Result<Model, ilp_lite::Error> {
    Model::parse(&Source::new("model.pl", text))
}

#[test]
fn the_sample_of_format_1_opens_and_prints_as_it_is() {
    let path = in_workspace("fixtures/formats/model-v1.pl");
    let (model, text) = (
        Model::read(&path).unwrap(),
        std::fs::read_to_string(&path).unwrap(),
    );
    assert_eq!(model.to_string(), text);
    let resaved = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
    let source = Source::decode("model.pl", resaved.as_bytes(), 1 << 20).unwrap();
    assert_eq!(Model::parse(&source).unwrap().to_string(), text);
    for length in (0..text.len() - 2).step_by(251) {
        assert!(parse(&text[..length]).is_err(), "{length}");
    }
}

#[test]
fn each_rule_is_said_in_words() {
    for (clause, words) in [
        (
            r"stopped(S) :- ahead(S, door), \+ holds(S, key, 1).",
            "If anything steps towards door and it holds no key, it is stopped.",
        ),
        (
            "scores(S, -2) :- moves(S), mover(S, box), ahead(S, flag).",
            "If box moves onto flag, the score loses 2.",
        ),
        (
            r"won(S) :- count(S, box, 3), \+ present(S, key).",
            "If there are at least 3 of box and there is no key on the grid, the game is won.",
        ),
    ] {
        assert_eq!(model(clause).rules(), [(clause.into(), words.into())]);
    }
}

#[test]
fn any_names_read_back() {
    let names = ["health", "a", "a", "It's\n% odd", "-", "type1"];
    let named = model("stopped(S) :- ahead(S, key), here(S, door).").named(names);
    let read = parse(&named.to_string()).unwrap();
    assert_eq!(
        read.type_names(),
        ["health_0", "a", "a_2", "It's\n% odd", "-", "type1"]
    );
    assert_eq!(read.rules(), named.rules());
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (clause, cause) in [
        ("stopped(S) :- ahead(S, wal).", "unknown type `wal`"),
        ("stoped(S) :- edge(S).", "`stopped`"),
        ("stopped(S) :- edge(S) ; new(S).", "a single condition"),
        ("stopped(S) :- edge(T).", "the same variable"),
        ("stopped(S) :- ahead(S).", "takes 2 arguments"),
        ("stopped(S) :- ahead(S, Any).", "found a variable"),
        ("stopped(S) :- moves(S).", "cannot ask for `moves`"),
        ("scores(S, 9999999999) :- moves(S).", "32 bits"),
        ("ahead(_, _).", "cannot be changed"),
        (":- halt.", "directive"),
        ("type(9, ghost).", "type 6 next"),
        ("type(6, wall).", "is taken"),
        ("keys(hero, [jump]).", "unknown key `jump`"),
        ("slides(box, key).", "other arguments"),
        ("example(row, 1, [], []).", "at least one"),
        ("example(row, 1, [[avatar]], []).", "one `mover`"),
        ("example(step, 1, [[mover(box)]], []).", "one of `moves`"),
        ("example(row, 1, [[mover(box)]], [won]).", "topic"),
    ] {
        let error = parse(&text(clause)).unwrap_err().to_string();
        assert!(
            error.starts_with("model.pl:3: ") && error.contains(cause),
            "{error}"
        );
    }
    for (text, cause) in [
        ("", ":1: a model begins with"),
        ("\nparent(ann, bob).", ":2: a model begins with"),
        (
            "model_format(2).",
            ":1: the model has format 2, which needs a later release",
        ),
        ("model_format(1).\ntype(0, a).", ":2: the file is cut short"),
        (
            "model_format(1).\nend_of_model.",
            ":2: the model has no types",
        ),
        (
            "model_format(1).\nend_of_model.\nwraps.",
            ":3: a clause follows",
        ),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
