"""Long recipes as named pieces of work, each on one core, that can be kept and resumed."""

import argparse
import logging
import pickle
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from langsample.methods.views import with_classes
from langsample.research import parallel
from langsample.transcript import Transcript
from recipes import corpora


@dataclass(frozen=True)
class Run:
    data: Path
    cache: Path
    jobs: int
    write: bool

    @classmethod
    def from_arguments(cls, about: str | None) -> "Run":
        parser = argparse.ArgumentParser(description=about)
        parser.add_argument("data", type=Path)
        parser.add_argument("cache", type=Path, help="work is kept here: empty it to start afresh")
        parser.add_argument("--jobs", type=int, default=0)
        parser.add_argument("--write", action="store_true")
        logging.basicConfig(format="%(asctime)s %(message)s")
        logging.getLogger("langsample.research").setLevel(logging.INFO)
        return cls(**vars(parser.parse_args()))

    def kept(self, name: str, work: Callable[[], Any]) -> Any:
        path = self.cache / re.sub(r"[^\w+=-]+", "_", name)
        if not path.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            (draft := path.with_suffix(".partial")).write_bytes(pickle.dumps(work()))
            draft.replace(path)
        return _load(path)

    def all_kept(self, works: Mapping[str, Callable[[], Any]]) -> dict[str, Any]:
        found = parallel.each(partial(_keep, self), list(works.items()), self.jobs, "runs")
        return dict(zip(works, found, strict=True))

    def classed(
        self, name: str, transcripts: Callable[[], Iterable[Transcript]]
    ) -> list[Transcript]:
        found: list[Transcript] = self.kept(name, lambda: list(map(with_classes, transcripts())))
        return found

    def corpus(self, name: str, split: str) -> list[Transcript]:
        """The reference coding, with the shipped network's word classes."""

        def load() -> Iterable[Transcript]:
            for sample in corpora.load(self.data, split, {name}):
                yield replace(sample.reference, group=sample.group)

        return self.classed(f"{name} {split}", load)


def _keep(run: Run, work: tuple[str, Callable[[], Any]]) -> Any:
    return run.kept(*work)


@cache
def _load(path: Path) -> Any:
    with path.open("rb") as file:
        return pickle.load(file)
