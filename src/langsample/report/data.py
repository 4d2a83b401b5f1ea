"""Results as data, for JSON and for sheets."""

from collections.abc import Iterator
from typing import Any

from langsample.formats.records import as_saved
from langsample.formats.salt.write import utterance_text
from langsample.measures.errors import code_counts
from langsample.measures.length import morpheme_count
from langsample.measures.names import LABELS
from langsample.reference.comparison import Standing
from langsample.reference.table import COMPARED
from langsample.report.analysis import Analysis
from langsample.transcript import Layer, State
from langsample.transcript.errors import find_errors
from langsample.version import VERSION

Record = dict[str, Any]


def _standing(standing: Standing) -> Record:
    return {
        "percentile": standing.percentile,
        "percentile_interval": standing.percentile_interval,
        "compared_value": standing.value,
        "cut_to_words": standing.cut,
        "interval": standing.interval,
        "sd_score": standing.sd_score,
        "peers": {
            "number": len(standing.peers),
            "mean": standing.mean,
            "sd": standing.sd,
            "range": (standing.peers[0], standing.peers[-1]),
            "ages": [str(age) for age in standing.ages],
        },
    }


def _measure(analysis: Analysis, name: str) -> Record:
    measure = analysis.measures[name]
    record: Record = {"value": measure.value}
    if measure.unavailable:
        record["unavailable"] = measure.unavailable
    if measure.denominator is not None:
        record |= {"numerator": measure.numerator, "denominator": measure.denominator}
    record["lines"] = [analysis.utterance(place).line for place, _, _ in measure.parts]
    if name in analysis.standings:
        record |= _standing(analysis.standings[name])
    elif analysis.comparison and name in analysis.comparison.withheld:
        record["not_compared"] = analysis.comparison.withheld[name]
    return record


def _about(analysis: Analysis) -> Record:
    transcript, comparison = analysis.transcript, analysis.comparison
    return {
        "file": transcript.file,
        "speaker": transcript.target,
        "age": str(transcript.age) if transcript.age else None,
        "age_months": transcript.age.months if transcript.age else None,
        "group": transcript.group,
        "dialect": transcript.dialect,
        "bilingual": transcript.bilingual,
        "reference": comparison.reference.about.name if comparison else None,
        "not_compared": comparison.unavailable if comparison else None,
        "langsample_version": VERSION,
        "model": transcript.model,
    }


def _sources(analysis: Analysis) -> Record:
    return {f"{layer}_source": str(source) for layer, source in analysis.transcript.sources.items()}


def to_json(analysis: Analysis) -> Record:
    return _about(analysis) | {
        "sources": dict(analysis.transcript.sources),
        "unreviewed": dict(analysis.unreviewed),
        "measures": {name: _measure(analysis, name) for name in LABELS},
        "codes": dict(sorted(analysis.codes.items())),
        "left_out": [
            {"line": analysis.utterance(place).line, "reason": reason}
            for place, reason in analysis.sample.left_out.items()
        ],
        "problems": [
            {"line": p.line, "column": p.column, "message": p.message, "fix": p.fix}
            for p in analysis.transcript.problems
        ],
    }


def sample_rows(analysis: Analysis) -> Iterator[Record]:
    ranks = {name: standing.percentile for name, standing in analysis.standings.items()}
    yield (
        _about(analysis)
        | _sources(analysis)
        | {"unreviewed_codes": analysis.unreviewed.total()}
        | {name: analysis.measures[name].value for name in LABELS}
        | {f"{name}_percentile": ranks.get(name) for name in COMPARED if analysis.comparison}
        | {f"count {code}": number for code, number in analysis.codes.items()}
    )


def utterance_rows(analysis: Analysis) -> Iterator[Record]:
    sample, about = analysis.sample, _about(analysis) | _sources(analysis)
    for place, utterance in sample.utterances.items():
        saved = as_saved(utterance)
        unreviewed = [s for s in saved.suggestions if s.state is State.UNREVIEWED]
        yield (
            about
            | {
                "line": utterance.line,
                "utterance": utterance.source if utterance.malformed else utterance_text(saved),
                "left_out": str(sample.left_out.get(place, "")),
                "words": len(utterance.main_body),
                "morphemes": morpheme_count(utterance.main_body),
                "maze_words": sum(bool(w.maze) and w.kind == "word" for w in utterance.spoken),
                "errors": len(find_errors(utterance, sample.settings.meanings)),
                "clauses": utterance.clause_code,
                "unreviewed_codes": sum(s.layer is not Layer.BOUNDARIES for s in unreviewed),
            }
            | {f"count {code}": number for code, number in code_counts([utterance]).items()}
        )
