"""Time langsample beside spaCy's small English pipeline. It needs Linux or macOS.

python -m recipes.benchmark DATA --spacy-python PATH [--write]

PATH is a Python that has spaCy and en_core_web_sm. --write puts the figures in docs/speed.md.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from langsample.formats.typed.write import plain_text
from recipes import corpora
from recipes.benchmark_app import review_times
from recipes.pages import publish, table

SPACY = """import pathlib, sys, spacy
nlp = spacy.load("en_core_web_sm", exclude=["ner"])
paths = [pathlib.Path(sys.argv[1])]
paths = sorted(paths[0].iterdir()) if paths[0].is_dir() else paths
lines = (line.partition(": ")[2] for path in paths for line in path.read_text().splitlines())
print(sum(len(doc) for doc in nlp.pipe(lines)))"""
PYTHON_API = (
    "import sys, langsample; print(langsample.analyze(sys.argv[1]).measures['mlu_words'].value)"
)


def measure(command: Sequence[object], runs: int) -> tuple[float, float]:
    """The median seconds from starting a process to its exit, and its peak memory in MB."""
    seconds, peak = [], 0
    for _ in range(runs):
        started = time.perf_counter()
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(list(map(str, command)), stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        seconds.append(time.perf_counter() - started)
        if status:
            raise RuntimeError(f"failed: {command}")
        peak = max(peak, usage.ru_maxrss)
    return statistics.median(seconds), peak / (2**20 if sys.platform == "darwin" else 2**10)


def prepare(data: Path, folder: Path) -> None:
    """The children's bare words from ENNI, as typed text."""
    (folder / "corpus").mkdir()
    dev: list[str] = []
    for number, sample in enumerate(corpora.load(data, None, {"ENNI"})):
        bare = sample.reference.bare().target_utterances
        lines = [f"Child: {plain_text(utterance)}\n" for utterance in bare if utterance.spoken]
        (folder / f"corpus/{number}.txt").write_text("".join(lines), encoding="utf-8")
        dev += lines if sample.split == "dev" else []
    for size in (100, 1000):
        spread = dev[:: len(dev) // size][:size]  # over children of every age
        (folder / f"{size}.txt").write_text("".join(spread), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--spacy-python", type=Path, required=True)
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    ours = [sys.executable, "-m", "langsample"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        prepare(arguments.data, folder)
        small, large, corpus = folder / "100.txt", folder / "1000.txt", folder / "corpus"
        beside = []
        for label, path, runs in (
            ("100 utterances", small, 15),
            ("1,000 utterances", large, 3),
            ("ENNI, 306 files", corpus, 1),
        ):
            texts = [p.read_text("utf-8") for p in (path.iterdir() if path.is_dir() else [path])]
            words = sum(len(text.split()) - text.count("\n") for text in texts)
            commands = ([*ours, "analyze", path], [arguments.spacy_python, "-c", SPACY, path])
            results = [measure(command, runs) for command in commands]
            cells = [f"{s:.2f} s, {words / s:,.0f} words/s, {mb:.0f} MB" for s, mb in results]
            beside.append([label, f"{words:,}", *cells])
        peers = ["--age", "5;7", "--reference", "enni"]
        features: dict[str, list[object]] = {
            "`analyze`, compared with peers": [*ours, "analyze", *peers],
            "the same as HTML": [*ours, "analyze", *peers, "--format", "html"],
            "the same as Word": [*ours, "analyze", *peers, "--format", "docx"],
            "`annotate`": [*ours, "annotate"],
            "`clean`": [*ours, "clean"],
            "`convert` to CHAT": [*ours, "convert", "--format", "chat"],
            "`check`": [*ours, "check"],
            "`langsample.analyze` in Python": [sys.executable, "-c", PYTHON_API],
        }
        others = [
            [label, *(f"{measure([*command, path], 3)[0]:.2f} s" for path in (small, large))]
            for label, command in features.items()
        ]
        clicks = review_times(large, folder / "work")
    sections = {
        "review": table(("In the app, on 1,000 utterances", "Median", "Slowest of 20"), clicks),
        "beside": table(("Input", "Words", "`langsample analyze`", "spaCy"), beside),
        "features": table(("From a cold start", "100 utterances", "1,000"), others),
    }
    publish("speed.md", sections, write=arguments.write)


if __name__ == "__main__":
    main()
