"""Validation: measure the corpus, judge the measures by the suites, and write the report and the verdict."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

from corpus_forge.corpus.holdout import holdout_of
from corpus_forge.corpus.manifest import REPORT, VERDICT, find_manifest, read_manifest
from corpus_forge.errors import InputError
from corpus_forge.store.atomic import write_atomically
from corpus_forge.text.files import as_paths
from corpus_forge.validate.corpus_measures import measure_corpus
from corpus_forge.validate.elsewhere import read_corpus
from corpus_forge.validate.file_measures import Files
from corpus_forge.validate.inputs import own_lexicon, own_suites
from corpus_forge.validate.judge import judge
from corpus_forge.validate.mono_measures import measure_mono
from corpus_forge.validate.pair_measures import measure_pairs
from corpus_forge.validate.report import is_our_report, parts_of_folder, parts_of_pairs, report_page
from corpus_forge.validate.suites import read_suites, rules_with
from corpus_forge.validate.verdict import Verdict, hash_corpus, hash_rules, stored_verdict

Location = Path | str


def validate(
    folder: Location,
    suites: Sequence[Location] = (),
    lexicons: Sequence[Location] = (),
    suffixes: Sequence[Location] = (),
) -> Verdict:
    """Judges an output folder, and writes its report and verdict.

    The build's suites always apply, and `suites` are laid over them.
    `lexicons` and `suffixes` are the build's unless given.
    """
    folder = Path(folder)
    manifest = read_manifest(folder)
    _refuse_foreign_files(folder)
    own = own_suites(folder, manifest, as_paths(suites))
    rules = rules_with(own)
    lexicon = own_lexicon(folder, manifest, as_paths(lexicons), as_paths(suffixes))
    hashes = hash_corpus(folder, manifest)
    files = Files(folder, manifest, hashes)
    pairs = None if files.pairs is None else measure_pairs(files.pairs, manifest)
    tables = {"files": files.measured(), "corpus": measure_corpus(files, manifest, lexicon), "pairs": pairs}
    holdout = None if pairs is None or not files.shards else holdout_of(pairs)
    shards = measure_mono(files.shards, manifest["settings"]["ottoman"]["unknown"] == "keep", holdout, folder)
    whole = [(name, table) for name, table in tables.items() if table is not None]
    with ThreadPoolExecutor(1) as beside:
        parts = beside.submit(parts_of_folder, manifest, files, pairs, lexicon)
        findings = judge(rules, chain(whole, (("mono", shard) for shard in shards)))
    verdict = Verdict(findings, hashes, hash_rules(), own)
    _write(folder, report_page(verdict, **parts.result()), verdict)
    return verdict


def validate_files(
    path: Location | None = None,
    *,
    ottoman: Location | None = None,
    old: Location | None = None,
    modern: Location | None = None,
    columns: Sequence[str] = (),
    suites: Sequence[Location] = (),
    out: Location | None = None,
) -> Verdict:
    """Judges a corpus made elsewhere: a table or a folder at `path`, or a file of lines for each side.

    `columns` names those of a table that has no header. The report and the verdict are written only if `out` is given.
    """
    sides = {side: Path(file) for side, file in (("ottoman", ottoman), ("old", old), ("modern", modern)) if file}
    if (path is None) == (not sides):
        raise InputError("give a folder or a table, or else a file of lines for two of --ottoman, --old and --modern")
    if out is not None:
        if find_manifest(Path(out)):
            raise InputError(f"{out}: holds a built corpus with a verdict of its own; choose another folder")
        _refuse_foreign_files(Path(out))
    own = read_suites(as_paths(suites))
    rules = rules_with(own)
    corpus = read_corpus(None if path is None else Path(path), sides, columns)
    pairs = measure_pairs(corpus.pairs)
    verdict = Verdict(judge(rules, [("files", corpus.files), ("pairs", pairs)]), corpus.hashes, hash_rules(), own)
    if out is not None:
        _write(Path(out), report_page(verdict, **parts_of_pairs(pairs, list(corpus.hashes))), verdict)
    return verdict


def _refuse_foreign_files(folder: Path) -> None:
    for name, is_ours in ((REPORT, is_our_report(folder / REPORT)), (VERDICT, stored_verdict(folder))):
        if (folder / name).exists() and not is_ours:
            raise InputError(f"{folder / name}: not as corpus-forge wrote it, so it is not replaced; move it")


def _write(folder: Path, report: str, verdict: Verdict) -> None:
    write_atomically(folder / REPORT, report)
    write_atomically(folder / VERDICT, verdict.as_json())
