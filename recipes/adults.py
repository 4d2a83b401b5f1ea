"""The corpora of adult speech, as one transcript for each speaker."""

import csv
from collections.abc import Iterator
from pathlib import Path

import langsample
from langsample.api.evidence import each_target
from langsample.transcript import Transcript

AMI_DEV_SERIES = ("ES2008", "TS3007")  # eight people who are in no other meeting


def ami(data: Path, split: str) -> Iterator[Transcript]:
    for path in sorted((data / "adult/ami/disfluency").glob("*.xml")):
        if path.name.startswith(AMI_DEV_SERIES) == (split == "dev"):
            yield langsample.read(path)


def switchboard(data: Path, split: str) -> Iterator[Transcript]:
    """`train`, `dev` or `test` of the standard split. A caller's side stands alone."""
    with (data / "adult/swda-split.csv").open(encoding="utf-8", newline="") as file:
        names = [row["file"] for row in csv.DictReader(file) if row["split"] == split]
    for name in names:
        yield from each_target(langsample.read(data / "adult" / name))
