"""The sentence splitter on the small cases: python -m benchmarks.sentences SHARED_DIR"""

import json
import sys
from pathlib import Path

from corpus_forge.text.files import read_lines
from corpus_forge.text.sentences import split_sentences

if __name__ == "__main__":
    cases = [json.loads(line) for line in read_lines(Path(sys.argv[1]) / "cases" / "sentences.jsonl")]
    wrong = [case["kind"] for case in cases if split_sentences(case["input"]) != case["expected"]]
    print(f"cases: {len(cases) - len(wrong)} of {len(cases)}", *wrong)
