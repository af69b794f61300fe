import re
from pathlib import Path

import pytest

from rolecall import api


def test_the_manuals_example_runs(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out == "Old Tam Geezer 4\n0.125\n"


def test_the_public_names_stay():
    assert {"RolecallError", "characters", "import_file", "odds", "roll"} <= set(api.__all__)
    assert api.roll("3d1 + 2", seed=1) == 5


def test_an_unknown_campaign_is_refused():
    with pytest.raises(api.RolecallError, match="no campaign called “Nowhere”"):
        api.characters(campaign="Nowhere")
