import doctest
import re

from conftest import ROOT

import muehle


def test_the_examples_are_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall("```pycon\n(.*?)```", manual, re.DOTALL))
    session = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    for failed, tried in doctest.DocTestRunner().run(session), doctest.testmod(muehle):
        assert (failed, tried > 0) == (0, True)
