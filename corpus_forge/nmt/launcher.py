"""Runs one of OpenNMT-py's own commands: `python -m corpus_forge.nmt.launcher train -config config.yaml`."""

import argparse
import os
import sys
import threading
import warnings
from importlib import import_module
from types import ModuleType

# OpenNMT imports these for two transforms that we never select. Its data workers import this module first.
sys.modules.update({name: ModuleType(name) for name in ("spacy", "fasttext")})
warnings.simplefilter("ignore")


def _exit_when_input_closes() -> None:
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    if os.environ.get("CORPUS_FORGE_DIE_WITH_PARENT"):
        threading.Thread(target=_exit_when_input_closes, daemon=True).start()
    torch = import_module("torch")
    name = sys.argv.pop(1)
    has_gpu = torch.cuda.is_available()
    if name == "device":
        print("gpu" if has_gpu else "cpu")
        return
    # With this one class allowed, torch reads a checkpoint as data, and runs no code that it may hold.
    torch.serialization.add_safe_globals([argparse.Namespace])
    torch.set_flush_denormal(True)
    command = import_module(f"onmt.bin.{name}")
    if name == "train":
        command._get_parser().parse_args()  # Left alone, it passes over a mistyped option.
        if not has_gpu and torch.cpu._is_avx512_bf16_supported():
            # OpenNMT asks for mixed precision on the GPU only; this answers the same call on a CPU that has it.
            torch.cuda.amp.autocast = lambda enabled: torch.autocast("cpu", torch.bfloat16)
    if name == "translate":
        # Drawing weights that the checkpoint then replaces would import torch's compiler: half of the start-up.
        torch.nn.Embedding.reset_parameters = lambda self: None
        sys.argv += ["-gpu", "0"] if has_gpu else []
    command.main()


if __name__ == "__main__":
    main()
