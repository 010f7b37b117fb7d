import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.errors import InputError
from corpus_forge.pipeline.recipe import Recipe, load_recipe


def recipe(folder, text):
    (folder / "mine.yaml").write_text(text, "utf-8")
    return load_recipe(folder / "mine.yaml")


def test_the_default_recipe_states_the_defaults():
    assert load_recipe("nutuk") == Recipe()


def test_values_are_read_as_they_are_typed(tmp_path):
    mine = recipe(
        tmp_path, "old: eski kitap.txt\nlexicons: mine.tsv\nalign:\nocr: {pages: 2}\ncleanup: {correction: Off}\n"
    )
    assert (mine.old, mine.lexicons) == (tmp_path / "eski kitap.txt", (tmp_path / "mine.tsv",))
    assert (mine.ocr.pages, mine.cleanup.correction) == ("2", "off")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("splti:\n  valid: 3\n", "line 1: unknown key splti; did you mean split?"),
        ("split:\n  seed: 1\n  vaild: 3\n", "line 3: unknown key split.vaild; did you mean valid?"),
        ("min_score: 0.5\n", "did you mean align.min_score?"),
        ("split:\n  by: page\n", "line 2: split.by: Input should be 'sentence', 'block' or 'document'"),
        ("split:\n  valid: 0.6\n  test: 0.6\n", "leave some for train"),
        ("split: {seed: 1}\nsplit: {seed: 2}\n", "line 2: the key split stands twice"),
        ("split:\n\tseed: 1\n", "indent with spaces"),
        ("just words", "the file"),
        ("mono: &a [*a]", "too deeply nested"),
    ],
)
def test_a_fault_is_named(tmp_path, text, message):
    with pytest.raises(InputError) as error:
        recipe(tmp_path, text)
    assert message in str(error.value)


def test_an_unknown_name_lists_the_shipped_recipes():
    with pytest.raises(InputError, match="nutuk, sample"):
        load_recipe("smaple")


@given(st.lists(st.sampled_from([*"\n:[]{},&*!?-'~1 ", ": ", "\n  ", "split", "old", "seed", "\x00"])).map("".join))
def test_any_text_is_a_recipe_or_one_line_of_error(tmp_path_factory, text):
    try:
        assert isinstance(recipe(tmp_path_factory.getbasetemp(), text), Recipe)
    except InputError as error:
        assert "mine.yaml" in str(error)
