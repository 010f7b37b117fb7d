import os
import subprocess
import sys

import pytest

from corpus_forge.errors import InputError
from corpus_forge.pipeline.build import build
from corpus_forge.text.files import shipped
from corpus_forge.validate import verdict as verdicts
from corpus_forge.validate.run import validate
from corpus_forge.validate.verdict import current_verdict, require_valid

SHORT = """name: pairs
expectations:
  - id: short
    type: expect_column_value_lengths_to_be_between
    kwargs: {column: modern, max_value: %d}
"""
WATCH = """
import sys
def watch(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        open(LOG, "a").write(event + "\\n")
        raise OSError(event)
sys.addaudithook(watch)
open(LOG, "a").write("watched\\n")
"""


def written(path, text):
    path.write_text(text, "utf-8")
    return path


def rules(verdict, outcome):
    return [finding.rule for finding in verdict.having(outcome)]


@pytest.mark.parametrize("name", ["parallel/test.modern", "pairs.parquet", "manifest.json", "mono/part-00009.parquet"])
def test_a_file_edited_or_added_afterwards_voids_the_verdict(with_mono, name):
    require_valid(with_mono)
    with (with_mono / name).open("ab") as file:
        file.write(b"\n")
    assert current_verdict(with_mono) is None
    with pytest.raises(InputError, match=f"{name} changed after validation"):
        require_valid(with_mono)


def test_validating_again_does_not_bless_an_edit(corpus):
    written(corpus / "parallel" / "test.modern", "Bir.\n")
    assert rules(validate(corpus), "error") == ["file-hashes", "text-matches-table"]
    with pytest.raises(InputError, match="failed validation"):
        require_valid(corpus)


def test_other_shipped_rules_void_the_verdict(sample, monkeypatch):
    monkeypatch.setattr(verdicts, "hash_rules", lambda: "other")
    with pytest.raises(InputError, match="the shipped rules changed"):
        require_valid(sample)


def test_a_moved_corpus_stays_valid_and_gets_the_same_bytes_again(sample, corpus):
    require_valid(corpus)
    validate(corpus)
    for name in ("validation.json", "report.html"):
        assert (corpus / name).read_bytes() == (sample / name).read_bytes()


@pytest.mark.parametrize("name", ["report.html", "validation.json"])
def test_a_users_own_file_is_not_replaced(cli, corpus, name):
    written(corpus / name, "mine")
    assert cli("validate", corpus).status == 2 and (corpus / name).read_text() == "mine"


def test_a_suite_adds_changes_and_turns_off_rules(cli, corpus, pairs, tmp_path):
    changes = "  - {id: length-outliers, kwargs: {max_value: 1}}\n  - {id: no-shift, severity: off}\n"
    suite = written(tmp_path / "mine.yaml", SHORT % 60 + changes)
    status, out, _ = cli("validate", corpus, "--suite", suite)
    long = (pairs["modern"].str.len_chars() > 60).sum()
    assert status == 1 and f"error: short ({long} of {len(pairs)} rows" in out
    assert "warning: length-outliers" in out and "judged by the shipped rules and mine.yaml" in out
    assert "no-shift" not in (corpus / "report.html").read_text("utf-8")


def test_a_rule_may_judge_a_whole_column(corpus, tmp_path):
    rule = "{id: mean, type: expect_column_mean_to_be_between, kwargs: {column: score, max_value: 0.5}}"
    (error,) = validate(corpus, [written(tmp_path / "s.yaml", f"name: pairs\nexpectations: [{rule}]")]).having("error")
    assert error.rule == "mean" and error.examples[0]["value"].startswith("observed ")


def test_a_changed_suite_makes_a_rebuild_validate_again(corpus, tmp_path):
    source = shipped("pipelines") / "sample"
    text = f"old: {source}/old\nmodern: {source}/modern.txt\nsplit: {{valid: 8, test: 8}}\nsuites: [mine.yaml]\n"
    recipe, suite = written(tmp_path / "recipe.yaml", text), written(tmp_path / "mine.yaml", SHORT % 1000)
    assert "short" in rules(build(corpus, recipe=recipe, jobs=1).verdict, "passed")
    stamp = (corpus / "validation.json").stat().st_mtime_ns
    build(corpus, recipe=recipe, jobs=1)
    assert (corpus / "validation.json").stat().st_mtime_ns == stamp

    written(suite, SHORT % 10)
    again = build(corpus, recipe=recipe, jobs=1)
    assert again.ran == [] and rules(again.verdict, "error") == ["short"]
    suite.unlink()
    assert rules(validate(corpus), "error") == ["short"]


@pytest.mark.parametrize(
    ("table", "rule", "cause"),
    [
        ("pairs", "{id: no-shfit, severity: warning}", "no rule no-shfit"),
        ("pairs", "{id: no-shift, severty: warning}", "unknown key severty"),
        ("pairs", "{type: expect_miracles}", "not a valid expectation"),
        ("pairs", "{id: no-shift, kwargs: {mostly: 95}}", "not a valid expectation"),
        ("pairs", "{id: no-shift, kwargs: {column: shiftd}}", "names the column shiftd"),
        ("pairs", "{type: expect_column_values_to_be_null, kwargs: {column: olde}}", "names the column olde"),
        ("pairs", "{type: expect_column_values_to_match_regex, kwargs: {column: old, regex: (}}", "cannot be run"),
        ("pairs", "{id: no-shift, kwargs: {row_condition: score > 1}}", "row_condition"),
        ("mono", "{type: expect_column_values_to_be_unique, kwargs: {column: latin}}", "needs all rows at once"),
    ],
)
def test_a_bad_rule_gets_one_line_and_leaves_the_verdict(cli, corpus, tmp_path, table, rule, cause):
    suite = written(tmp_path / "mine.yaml", f"name: {table}\nexpectations:\n  - {rule}\n")
    status, _, err = cli("validate", corpus, "--suite", suite)
    assert status == 2 and "mine.yaml, line 3" in err and cause in err and err.count("\n") == 1
    require_valid(corpus)


def test_a_lexicon_that_respells_the_regression_set_is_a_warning(corpus, tmp_path):
    verdict = validate(corpus, lexicons=[written(tmp_path / "mine.tsv", "latin\tottoman\nmillet\tمیللت\n")])
    assert verdict.passed and {"regression", "same-lexicon"} <= set(rules(verdict, "warning"))


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_connection_is_opened_in_either_process(sample, corpus, tmp_path, jobs):
    log = tmp_path / "log"
    written(tmp_path / "sitecustomize.py", f"LOG = {str(log)!r}{WATCH}")
    script = (
        f"import sys; from corpus_forge.validate import engine, run; engine.warm_up({jobs}); run.validate(sys.argv[1]);"
        "print('great_expectations' in sys.modules)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "GX_ANALYTICS_ENABLED": "true"}
    done = subprocess.run([sys.executable, "-c", script, corpus], env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{jobs == 1}\n", "")
    assert log.read_text() == "watched\n" * jobs
    assert (corpus / "validation.json").read_bytes() == (sample / "validation.json").read_bytes()
