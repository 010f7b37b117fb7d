"""Validating an output folder."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from corpus_forge.corpus.manifest import VERDICT, read_manifest
from corpus_forge.store.atomic import write_atomically
from corpus_forge.text.files import as_paths
from corpus_forge.validate.suites import read_suites, rules_with
from corpus_forge.validate.verdict import Verdict, hash_corpus, hash_rules


def validate(
    folder: Path | str,
    suites: Sequence[Path | str] = (),
    lexicons: Sequence[Path | str] = (),
    suffixes: Sequence[Path | str] = (),
) -> Verdict:
    from corpus_forge.validate.judge import Judge

    folder = Path(folder)
    manifest = read_manifest(folder)
    own = read_suites(as_paths(suites))
    files = hash_corpus(folder, manifest)
    judge = Judge(rules_with(own))
    rows = [(name, None if files[name] == digest else "changed") for name, digest in manifest["outputs"].items()]
    judge.check("files", [pl.DataFrame(rows, {"source": pl.String, "tampered": pl.String}, orient="row")])
    verdict = Verdict(judge.findings(), files, hash_rules(), own)
    write_atomically(
        folder / "report.html",
        '<!doctype html><meta name="generator" content="corpus-forge">' + verdict.summary.partition(";")[0],
    )
    write_atomically(folder / VERDICT, verdict.as_json())
    return verdict
