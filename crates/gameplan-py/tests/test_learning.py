import gameplan
import pytest

FAMILY = "parent(ann,bob). parent(bob,cat). parent(cat,dan)."
EXAMPLES = "pos(grand(ann,cat)). pos(grand(bob,dan)). neg(grand(ann,bob)). neg(grand(ann,dan))."
BIAS = "head_pred(grand,2). body_pred(parent,2)."


def test_it_learns_from_poppers_three_texts():
    learned = gameplan.learn(FAMILY, EXAMPLES, BIAS)
    assert str(learned) == "grand(A,B) :- parent(A,C), parent(C,B).\n"
    assert learned == gameplan.Learned(learned.clauses, 3, True, None, 2, 0, 2, 0)


def test_one_text_gives_what_its_file_gives(fixtures):
    file = fixtures / "ilp/vehicles.pl"
    learned = gameplan.learn(file.read_text(), method="progol")
    assert learned.true_positives > 0
    assert learned == gameplan.learn(file, method="progol")


def test_a_mistake_names_its_text_and_line():
    with pytest.raises(gameplan.InputError) as raised:
        gameplan.learn(FAMILY, EXAMPLES + "\npos(grand(ann,).", BIAS)
    assert (raised.value.file, raised.value.line) == ("<examples>", 2)
    with pytest.raises(ValueError, match="seconds"):
        gameplan.learn(FAMILY, EXAMPLES, BIAS, seconds=-1)
