import pytest
import yaml

from corpus_forge.errors import InputError
from corpus_forge.nmt.examples import gather, read_split
from corpus_forge.nmt.prepare import write_config, write_examples
from corpus_forge.nmt.settings import load_preset
from corpus_forge.nmt.sweep import trials_of
from corpus_forge.nmt.vectors import write_vectors


def test_the_thesis_preset_peaks_at_its_rate_and_counts_its_epochs(sample, tmp_path):
    preset = load_preset("thesis")
    write_config(
        preset, write_examples(gather(sample, "old-modern", preset, []), preset, tmp_path, ""), tmp_path, gpu=True
    )
    config = yaml.safe_load((tmp_path / "config.yaml").read_text())
    assert config["learning_rate"] * (config["hidden_size"] * config["warmup_steps"]) ** -0.5 == pytest.approx(0.001)
    assert config["train_steps"] == pytest.approx(48 * len(read_split(sample, "train", "old")) / 32, abs=1)
    expected = {"encoder_type": "brnn", "layers": 2, "global_attention": "dot", "dropout": 0.65, "hidden_size": 500}
    expected |= {
        "share_decoder_embeddings": True,
        "freeze_word_vecs_dec": False,
        "gpu_ranks": [0],
        "model_dtype": "fp16",
    }
    assert config.items() >= expected.items()


def test_the_shipped_sweep_has_the_seven_searches():
    task, trials = trials_of("thesis")
    assert (task, len({setting for setting, *_ in trials}), len(trials)) == ("ottoman-modern", 7, 41)
    presets = {(setting, value): preset for setting, value, preset in trials}
    assert presets["epochs", "170"].epochs == 170
    assert presets["hidden_size", "700"].opennmt["hidden_size"] == 700
    assert presets["share_decoder_embeddings", "true"].opennmt["share_decoder_embeddings"] is True
    assert presets["vectors", "none"] == presets["encoder_type", "rnn"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("base: cpu\nepoch: 3", "line 2: unknown key epoch; did you mean epochs"),
        ("", "sets nothing"),
        ("base: gpu", "not a shipped preset"),
        ("base: cpu\nvectors: tuned", "word vectors need"),
        ("opennmt: {train_steps: 5}", "train_steps is set by corpus-forge"),
        ("opennmt: {batch_size: many}", "batch_size must be"),
        ("steps: 0", "line 1: steps"),
    ],
)
def test_a_bad_preset_is_refused(text, cause, tmp_path):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_preset(tmp_path / "mine.yaml")


def test_vectors_are_found_under_the_spelling_that_the_model_reads(tmp_path):
    (tmp_path / "all").write_text("2 2\nگل 0.5 0.25\nیوق 1 1\n", "utf-8")
    assert write_vectors(tmp_path / "all", "ottoman", ["كل", "وار"], tmp_path / "kept") == 0.5
    heading, known, unknown = (tmp_path / "kept").read_text("utf-8").splitlines()
    assert (heading, known) == ("2 2", "كل 0.5 0.25")
    assert all(0 < abs(float(number)) <= 0.1 for number in unknown.split()[1:])
