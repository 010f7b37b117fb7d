"""OpenNMT alone takes a step with each shipped preset's config, in a folder that has been moved."""

import json
import os
import subprocess
import sys

import pytest

from corpus_forge.corpus.vectors import embed
from corpus_forge.corpus.vectors_files import read_space
from corpus_forge.nmt.train import train
from corpus_forge.text.files import shipped

PRESETS = sorted(path.stem for path in (shipped("pipelines") / "nmt").glob("*.yaml"))
ONE_STEP = "steps: 1\npasses: 1\nlexicon: 0\nopennmt: {batch_size: 16}"

# One process for all, since starting torch is most of the cost.
OPENNMT_ALONE = """
import json, os, sys
from unittest.mock import Mock

sys.modules.update(corpus_forge=None, spacy=Mock(), fasttext=Mock())  # A plain install of OpenNMT brings these two.
import torch
from onmt.bin import train

for folder in sys.argv[1:]:
    os.chdir(folder)
    sys.argv[1:] = ["-config", "config.yaml"]
    train._get_parser().parse_args()
    train.main()
    saved = torch.load("checkpoints/1_step_1.pt", weights_only=False)
    row = saved["vocab"]["tgt"].index(".") if "." in saved["vocab"]["tgt"] else 0
    print(json.dumps(saved["model"]["decoder.embeddings.make_embedding.emb_luts.0.weight"][row].tolist()))
"""


def stop_before_training(line):
    if line.startswith("Training on"):
        raise KeyboardInterrupt


def test_every_presets_config_runs_without_us_and_the_thesis_starts_from_our_vectors(corpus, tmp_path):
    embed(corpus, size=500, epochs=1, jobs=1)
    for name in PRESETS:
        (preset := tmp_path / f"{name}.yaml").write_text(f"base: {name}\n{ONE_STEP}")
        with pytest.raises(KeyboardInterrupt):
            train(corpus, "ottoman-modern", preset, report=stop_before_training)
    folders = [(corpus / "models" / f"ottoman-modern.{name}").rename(tmp_path / name) for name in PRESETS]
    done = subprocess.run(
        [sys.executable, "-c", OPENNMT_ALONE, *folders],
        env=os.environ | {"OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    full_stops = dict(zip(PRESETS, map(json.loads, done.stdout.splitlines()), strict=True))
    space = read_space(corpus)
    assert full_stops["thesis"] == pytest.approx(space.vectors[space.rows["."]].tolist(), abs=1e-5)
