"""The code in the manual runs, and its assertions hold."""

import re
import runpy
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["../../docs/python.md", "python/README.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    text = (PACKAGE / page).read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert blocks
    monkeypatch.chdir(tmp_path)
    Path("examples.py").write_text("\n".join(blocks), encoding="utf-8")
    runpy.run_path("examples.py")
