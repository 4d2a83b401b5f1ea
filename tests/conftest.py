import os
import tarfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from langsample.cli import main

ROOT = Path(__file__).parents[1]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=200
)
settings.register_profile("long", deadline=None, database=None, max_examples=5000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@dataclass
class Result:
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys):
    """Run the command line in this process."""

    def invoke(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code, *capsys.readouterr())

    return invoke


@pytest.fixture
def write(tmp_path):
    def make(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return make


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """The TalkBank corpora, unpacked from the archives in LANGSAMPLE_ARCHIVES."""
    archives = Path(os.environ.get("LANGSAMPLE_ARCHIVES", ROOT.parent / "shared" / "data"))
    if not (archives / "clinical.tar.xz").exists():
        pytest.skip(
            "the corpora are not part of the project: set LANGSAMPLE_ARCHIVES to their folder"
        )
    folder = tmp_path_factory.mktemp("data")
    for name in ("clinical", "conversation"):
        with tarfile.open(archives / f"{name}.tar.xz") as archive:
            archive.extractall(folder, filter="data")
    return folder
