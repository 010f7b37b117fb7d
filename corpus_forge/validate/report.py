"""report.html: one offline page with the verdict, the corpus, and what to fix first."""

import base64
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from corpus_forge.corpus.manifest import SIDES, Manifest
from corpus_forge.corpus.mono.shards import SCRIPTS, SHARD
from corpus_forge.corpus.statistics import corpus_statistics
from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.ottoman.extend.missing import missing_stems
from corpus_forge.ottoman.ottomanizer import Ottomanizer, ottomanizer_for
from corpus_forge.ottoman.settings import OttomanSettings
from corpus_forge.text.records import place
from corpus_forge.validate import charts, overview
from corpus_forge.validate.file_measures import Files, scan
from corpus_forge.validate.inputs import Lexicon
from corpus_forge.validate.verdict import MAKER, Verdict, input_files, row_place, visible

_PAGE = Path(__file__).parent / "page"
_MARK = f'<meta name="generator" content="{MAKER}">'.encode()
_MOST_PAIRS, _MOST_SENTENCES = 30_000, 1_000
_LISTED = 15
_CERTAIN = 0.995
_UNKNOWN_WORDS = ("unknown word", "too many guessed words")


def is_our_report(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _MARK in file.read(200)


def parts_of_folder(manifest: Manifest, files: Files, pairs: pl.DataFrame | None, lexicon: Lexicon) -> dict[str, Any]:
    """`pairs` has its measures. A table that is missing or damaged leaves its part out."""
    analyser = load_analyser(lexicon.lexicons, lexicon.suffixes)
    ottomanizer = ottomanizer_for(analyser, OttomanSettings(**manifest["settings"]["ottoman"]))
    statistics = [*manifest.get("statistics", ()), *manifest.get("mono", {}).get("statistics", ())]
    parts: dict[str, Any] = {"funnels": [], "listings": [], "stems": [], **_changes(files)}
    if pairs is not None and len(pairs):
        rejects = files.scan("rejects").filter(pl.col("side") != "mono").collect()
        parts["funnels"] += [overview.edition_funnel(side, rejects, manifest) for side in ("old", "modern")]
        parts["charts"] = overview.plots(pairs, rejects)
        parts["listings"].append(_listing("Pairs", pairs.head(_MOST_PAIRS), len(pairs), ottomanizer))
        parts["weakest"] = _weakest(pairs.filter(pl.col("score") < _CERTAIN, review=""), "score")
        dropped = rejects.filter(pl.col("reason").is_in(_UNKNOWN_WORDS), side="old")["text"].drop_nulls()
        parts["stems"].append(
            ("the old edition", _stems([*pairs.filter(pl.col("guessed") > 0)["old"], *dropped], lexicon))
        )
    if "mono" in manifest:
        first = scan(files.shards[0]).head(_MOST_SENTENCES).collect() if files.shards else pl.DataFrame(schema=SHARD)
        first = first.with_columns(pl.col(SCRIPTS).fill_null(""))
        parts["funnels"].append(overview.mono_funnel(manifest["mono"]))
        parts["listings"].append(
            _listing("Monolingual sentences", first, manifest["mono"]["counts"]["kept"], ottomanizer)
        )
        stems = _stems(first.filter(pl.col("guessed") > 0)["latin"].to_list(), lexicon)
        parts["stems"].append((f"the first {len(first):,} monolingual sentences", stems))
    return dict(
        sources={kind: [name for name, _ in input_files(manifest, kind)] for kind in ("old", "modern", "mono")},
        statistics=overview.beside_the_thesis(statistics),
        notices=[*manifest["warnings"], *manifest.get("mono", {}).get("problems", ())],
        unmatched=sorted(manifest.get("unmatched", ()), key=lambda stretch: -stretch["sentences"]),
        is_built=True,
        **parts,
    )


def parts_of_pairs(pairs: pl.DataFrame, files: list[str]) -> dict[str, Any]:
    """For a corpus made elsewhere."""
    blanks = {side: pl.lit("") for side in SIDES if side not in pairs.columns}
    statistics = [row for row in corpus_statistics(pairs.with_columns(**blanks)) if row["tokens"]]
    return {
        "sources": {"files": files},
        "statistics": overview.beside_the_thesis(statistics),
        "charts": overview.plots(pairs, None),
        "listings": [_listing("Pairs", pairs.head(_MOST_PAIRS), len(pairs), None)],
        "weakest": _weakest(pairs, "likeness") if "likeness" in pairs.columns else [],
    }


def report_page(verdict: Verdict, listings: list[dict[str, Any]], **parts: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"number": _number, "visible": lambda text: visible((text or "").replace("\n", "↵"))}
    script, style = ((_PAGE / name).read_text("utf-8") for name in ("report.js", "report.css"))
    return environment.get_template("report.html").render(
        verdict=verdict,
        listings=listings,
        # With no `<`, nothing in the corpus can end the element that holds it.
        data=json.dumps(listings, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=style,
        plot={"width": charts.WIDTH, "height": charts.HEIGHT},
        **parts,
    )


def _number(value: float) -> str:
    return f"{value:,.2f}" if isinstance(value, float) else f"{value:,}"


def _listing(title: str, rows: pl.DataFrame, total: int, ottomanizer: Ottomanizer | None) -> dict[str, Any]:
    """A row is its texts, split, place and score, and for each text the numbers of its guessed words."""
    sides = [side for side in ("ottoman", "latin", "old", "modern") if side in rows.columns]
    about = [name for name in rows.columns if name.endswith(("source", "page", "line")) or name in ("id", "split")]
    rows = rows.select(*sides, *about, pl.col("^(score|guessed)$").fill_nan(None))
    listed = []
    for row in rows.iter_rows(named=True):
        texts = [row[side] for side in sides]
        marks = _guessed_words(texts[0], texts[1], ottomanizer) if ottomanizer and row["guessed"] else []
        listed.append([texts, row.get("split") or "", row_place(row), row.get("score"), marks])
    return {"title": title, "sides": sides, "total": total, "rows": listed, "has_marks": ottomanizer is not None}


def _guessed_words(ottoman: str, latin: str, ottomanizer: Ottomanizer) -> list[list[int]]:
    """Counted by spaces. One Latin word may be several in Ottoman."""
    chunks = ottomanizer.chunks(latin)
    in_ottoman = [chunk.guessed for chunk in chunks for _ in chunk.text.split(" ")]
    return [
        [at for at, guessed in enumerate(words) if guessed] if len(words) == text.count(" ") + 1 else []
        for text, words in ((ottoman, in_ottoman), (latin, [chunk.guessed for chunk in chunks]))
    ]


def _weakest(pairs: pl.DataFrame, measure: str) -> list[dict[str, Any]]:
    rows = pairs.drop_nulls(measure).sort(measure, maintain_order=True).head(_LISTED).iter_rows(named=True)
    source = "old" if "old" in pairs.columns else "ottoman"
    return [
        {"value": row[measure], "place": row_place(row), "texts": {side: row[side] for side in (source, "modern")}}
        for row in rows
    ]


def _stems(lines: list[str], lexicon: Lexicon) -> list[Any]:
    wanted = missing_stems(lines, _LISTED, lexicon.lexicons, lexicon.suffixes)
    return [stem for stem in wanted if stem.status == "missing"]


def _changes(files: Files) -> dict[str, Any]:
    """Counted over every change. To keep memory bounded, the commonest words are found among misreadings alone."""
    changes = files.scan("changes")
    kind = pl.when(pl.col("reason").str.contains("misread")).then(pl.lit("misread letters")).otherwise("reason")
    shown = pl.col("before", "after", "source", "page", "line").first()
    kinds = changes.group_by(kind=kind).agg(pl.len(), shown).sort("len", "kind", descending=[True, False])
    words = (
        changes.filter(kind == "misread letters")
        .group_by("before", "after")
        .agg(pl.len(), pl.col("reason", "source", "page", "line").first())
    )
    words = words.sort("len", "before", "after", descending=[True, False, False]).head(_LISTED)
    return {
        "kinds_of_change": list(_placed(kinds)),
        "misreadings": list(_placed(words)),
        "doubtful": files.scan("doubtful").select(pl.len()).collect().item(),
    }


def _placed(rows: pl.LazyFrame) -> Iterator[dict[str, Any]]:
    for row in rows.collect(engine="streaming").iter_rows(named=True):
        yield row | {"place": place(row["source"] or "", row["page"], row["line"])}
