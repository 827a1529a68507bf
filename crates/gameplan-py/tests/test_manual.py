import re
import runpy
from pathlib import Path

import pytest

CRATE = Path(__file__).resolve().parents[1]


@pytest.mark.parametrize("page", ["README.md", "../../README.md", "../../docs/python.md"])
def test_the_code_on_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (CRATE / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {"__name__": "page"})


@pytest.mark.parametrize(
    "example, says", [("imitate", "won: True"), ("own_agent", "flat-monte-carlo")]
)
def test_an_example_runs(example, says, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(CRATE / "examples" / f"{example}.py"), run_name="__main__")
    assert says in capsys.readouterr().out
