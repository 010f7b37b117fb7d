"""These run OpenNMT itself. Each start costs seconds, so one test follows a model through its life."""

import json

import pytest

from corpus_forge.nmt import opennmt
from corpus_forge.nmt.model import read_model
from corpus_forge.nmt.train import train
from corpus_forge.validate.run import validate

MOMENT = "base: tiny\nsteps: 2\ncheckpoints: 1\nlexicon: 0\npasses: 1\nbeam: 1\n"


def stop_at_first_checkpoint(line):
    if "validation BLEU" in line:
        raise KeyboardInterrupt


def train_an_ensemble_of_transformers(corpus, tmp_path):
    small = "{layers: 1, hidden_size: 16, word_vec_size: 16, transformer_ff: 16, batch_size: 64}"
    (preset := tmp_path / "pair.yaml").write_text(
        f"base: best\nensemble: 2\nsteps: 1\nvocabulary: 600\nlexicon: 0\npasses: 1\nbeam: 1\nopennmt: {small}"
    )
    folder = train(corpus, "old-modern", preset, jobs=1)
    model = read_model(folder)
    assert [(kept.member, kept.step) for kept in model.checkpoints] == [(1, 1), (2, 1)]
    assert model.bleu is not None
    assert len({(folder / name).read_bytes() for name in model.weights}) == 2


def test_a_model_is_stopped_resumed_and_has_learned_to_read(corpus, cli, tmp_path):
    (preset := tmp_path / "tiny.yaml").write_text("base: tiny\ncheckpoints: 2\naverage: 2")
    with pytest.raises(KeyboardInterrupt):
        train(corpus, "ottoman-old", preset, jobs=1, report=stop_at_first_checkpoint)
    assert "no finished model" in cli("nmt", "evaluate", corpus).err

    command = ("nmt", "train", corpus, "--task", "ottoman-old", "--preset", preset, "--jobs", 1)
    trained, folder = cli(*command), corpus / "models" / "ottoman-old.tiny"
    model = read_model(folder)
    assert (trained.status, trained.out) == (0, f"{folder}\n")
    assert f"Resuming at step {model.steps // 2}" in trained.err
    assert model.bleu >= max(checkpoint.bleu for checkpoint in model.checkpoints)
    assert not list((folder / "checkpoints").iterdir())
    assert "Training" not in cli(*command).err

    (tmp_path / "gold.tsv").write_text("latin\twords\nBir kitap var.\tبر|كتاب|وار\n", "utf-8")
    scored = cli("nmt", "evaluate", corpus, "--json", "--real-ottoman", tmp_path / "gold.tsv", "--jobs", 1)
    own, real = json.loads(scored.out)
    assert own["copy_chrf"] < 10 < 35 < own["chrf"]
    assert "case:lc" in own["bleu_signature"]
    assert (own["input"], real["input"], real["lines"]) == ("round-trip", "real print", 1)

    lines = ["دڭزدن گلدی.", "", "دكزدن كلدي.", "بر ٩٠٨١٧ Zürich ☃", "بر " * 300]
    ours, empty, printed, foreign, long = cli("nmt", "translate", folder, stdin="\n".join(lines)).out.splitlines()
    assert ours == printed
    assert ours[0] == "D"
    assert empty == ""
    assert foreign.lower().endswith(" 90817 zürich ☃")
    assert len(long.split()) > 140
    assert "Latin letters" in cli("nmt", "translate", folder, stdin="Denizden geldi.").err

    preset.write_text("base: tiny\nseed: 2")
    assert "other settings" in cli(*command).err

    train_an_ensemble_of_transformers(corpus, tmp_path)
    modern, empty = cli("nmt", "translate", corpus, "--two-step", stdin="بر ٩٠٨١٧\n\n").out.splitlines()
    assert ("90817" in modern, "بر" in modern, empty) == (True, False, "")

    with (corpus / "parallel" / "train.old").open("a") as file:
        file.write("One line more.\n")
    assert "changed after validation" in cli("nmt", "evaluate", corpus).err


def test_a_sweep_runs_equal_trials_once_and_resumes(corpus, cli, tmp_path):
    (tmp_path / "moment.yaml").write_text(MOMENT)
    plan = tmp_path / "plan.yaml"
    plan.write_text(
        "task: old-modern\npreset: moment.yaml\nsearches:\n"
        "- {vary: global_attention, values: [general]}\n- {vary: epochs, values: [100]}\n"
    )
    first, again = (cli("nmt", "sweep", corpus, plan, "--jobs", 1) for _ in range(2))
    assert (first.err.count("Training"), again.err.count("Training")) == (1, 0)
    assert first.out == again.out
    results = corpus / "models" / "sweep.plan"
    assert [row.split("\t")[0] for row in (results / "results.tsv").read_text().splitlines()[1:]] == [
        "global_attention",
        "epochs",
    ]
    assert (results / "results.png").read_bytes().startswith(b"\x89PNG")


def test_a_mistyped_option_of_opennmt_is_refused(corpus, cli, tmp_path):
    (tmp_path / "typo.yaml").write_text(MOMENT + "opennmt: {dropuot: 0.1}")
    refused = cli("nmt", "train", corpus, "--task", "old-modern", "--preset", tmp_path / "typo.yaml")
    assert refused.status == 2
    assert "dropuot" in refused.err.splitlines()[-1]


def test_a_changed_or_failed_corpus_is_refused(corpus, cli):
    with (corpus / "parallel" / "train.old").open("a") as file:
        file.write("One line more.\n")
    assert "changed after validation" in cli("nmt", "train", corpus, "--task", "old-modern").err
    validate(corpus)
    assert "failed validation" in cli("nmt", "train", corpus, "--task", "old-modern").err
    assert not (corpus / "models").exists()


def test_a_folder_of_the_users_is_left_alone(corpus, cli):
    (folder := corpus / "models" / "old-modern.cpu").mkdir(parents=True)
    (folder / "config.yaml").write_text("mine")
    assert "did not write" in cli("nmt", "train", corpus, "--task", "old-modern").err
    assert (folder / "config.yaml").read_text() == "mine"


def test_missing_vectors_name_the_command_that_makes_them(corpus, cli):
    assert "corpus-forge embed" in cli("nmt", "train", corpus, "--task", "old-modern", "--preset", "thesis").err


def test_without_opennmt_the_command_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setattr(opennmt, "find_spec", lambda name: None)
    refused = cli("nmt", "train", "anywhere", "--task", "old-modern")
    assert refused.status == 2
    assert "--no-deps OpenNMT-py" in refused.err
