"""Every command's time and memory, then the accuracy figures: python -m benchmarks SHARED_DIR

Left out are the runs of many minutes: benchmarks.mono's speed, and benchmarks.nmt.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from corpus_forge.pipeline.build import build


def main(shared):
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch) / "nutuk"
        build(corpus, shared / "data/nutuk/old.txt", shared / "data/nutuk/modern.txt")
        for name, *arguments in (
            ["commands"],
            ["sentences"],
            ["ottoman"],
            ["latinize", corpus],
            ["ocr"],
            ["cleanup"],
            ["alignment"],
            ["mono", "real", "vectors"],
            ["validation"],
            ["rewrite", corpus],
        ):
            print(f"\n## {name}\n", flush=True)
            subprocess.run([sys.executable, "-m", f"benchmarks.{name}", shared, *arguments], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
