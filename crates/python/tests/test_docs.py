import doctest

import pytest

import make24


@pytest.mark.parametrize("page", ["docs/python.md", "crates/python/README.md"])
def test_the_examples_of_a_page_run(root, page):
    failed, tried = doctest.testfile(str(root / page), module_relative=False, encoding="utf-8")
    assert tried > 0 and failed == 0


def test_the_examples_of_the_docstring_run():
    failed, tried = doctest.testmod(make24)
    assert tried > 0 and failed == 0
