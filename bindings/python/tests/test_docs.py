"""The code in the manual runs, and its assertions hold."""

import doctest
import io
import pydoc
import re
import runpy
from pathlib import Path

import pytest

import noughts

PACKAGE = Path(__file__).parents[1]
MANUAL = [f"../../docs/{name}.md" for name in ("python", "matches", "grading")]


@pytest.mark.parametrize("page", [*MANUAL, "python/README.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    text = (PACKAGE / page).read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert blocks
    monkeypatch.chdir(tmp_path)
    # The example of an agent reads its questions.
    monkeypatch.setattr("sys.stdin", io.StringIO("XO./.X./..O x\n"))
    Path("examples.py").write_text("\n".join(blocks), encoding="utf-8")
    runpy.run_path("examples.py")


@pytest.mark.parametrize("documented", [noughts, noughts.Board])
def test_the_examples_in_help_run(documented):
    examples = doctest.DocTestParser().get_doctest(documented.__doc__, vars(noughts), "", "", 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_first_screen_of_help_names_every_function():
    screen = pydoc.plaintext.docmodule(noughts).splitlines()[:24]
    assert max(map(len, screen)) <= 80
    names = [name for name in noughts.__all__ if name.islower()] + ["Board", "Opponent"]
    assert set(names) <= set(re.findall(r"\w+", "\n".join(screen)))
