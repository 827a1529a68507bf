from pathlib import Path

import pytest

WORKSPACE = Path(__file__).resolve().parents[3]


@pytest.fixture
def fixtures():
    return WORKSPACE / "fixtures"


@pytest.fixture
def shared():
    folder = WORKSPACE.parent / "shared"
    if not (folder / "gvgai").is_dir():
        pytest.skip("needs ../shared")
    return folder
