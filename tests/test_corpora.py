"""Checks on the TalkBank corpora, which are not part of the project."""

from statistics import fmean

import pytest

import langsample
from langsample.api.checks import require_codable
from langsample.api.models import shipped_model
from langsample.research.audit.phrases import asides
from langsample.research.evaluation import evaluate, evaluate_splitting
from recipes import corpora, scores


def test_every_chat_file_is_read_and_written_back_unchanged(data):
    paths = sorted(data.rglob("*.cha"))
    assert len(paths) == 1722
    for path in paths:
        transcript = langsample.read(path)
        assert langsample.to_text(transcript, "chat").encode() == path.read_bytes(), path
        if "clinical" in path.parts:
            assert not transcript.problems
        if any(utterance.spoken for utterance in transcript.target_utterances):
            require_codable(transcript)


def test_mlu_agrees_with_clan(data):
    assert fmean(map(abs, scores.mlu_gaps(data))) < 0.06


@pytest.mark.parametrize(
    ("corpus", "mazes", "errors"), [("ENNI", 0.92, 0.83), ("Gillam", 0.89, 0.77)]
)
def test_the_shipped_network_on_dev(data, corpus, mazes, errors):
    dev = [sample.reference for sample in corpora.load(data, "dev", {corpus})]
    tallies = evaluate(shipped_model(), dev)
    assert tallies["maze words"].f1 >= mazes
    assert tallies["error utterances"].f1 >= errors
    assert tallies["slashes"].f1 >= 0.97


def test_splitting_on_dev(data):
    dev = [sample.reference for sample in corpora.load(data, "dev", {"ENNI"})]
    tallies = evaluate_splitting(shipped_model(), dev)
    assert tallies["boundaries"].f1 >= 0.90
    assert tallies["lines kept whole"].recall >= 0.99


def test_an_audit_finds_gillams_asides_and_ennis_unmarked_errors(data, run):
    for corpus in ("ENNI", "Gillam"):
        found = asides([sample.original for sample in corpora.load(data, None, {corpus})])
        assert bool(found) == (corpus == "Gillam")
    some = sorted((data / "clinical/ENNI/SLI").rglob("*.cha"))[:8]
    assert "seems to leave most errors unmarked" in run("audit", *some).out
