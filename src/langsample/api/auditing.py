"""Audit transcripts as they stand."""

from collections.abc import Collection, Sequence

from langsample.annotation.detector import Predictor
from langsample.api import evidence
from langsample.api.evaluating import grouped
from langsample.api.models import shipped_model
from langsample.report.page import Page
from langsample.research import audit, codings
from langsample.research.evaluation import answers
from langsample.research.scoring import Pair
from langsample.transcript import Layer, Settings, Transcript


def audit_page(
    transcripts: Sequence[Transcript],
    *,
    by: str,
    model: Predictor | None,
    reviewed: Sequence[Transcript],
    learned: Collection[str],
    settings: Settings,
    most: int,
) -> Page:
    """`reviewed` are copies of some of the transcripts, after a second look at their errors.

    `learned` are the codes that the model was taught, which count even if they are undeclared.
    """
    wanted = evidence.code_filter(settings, undeclared=learned)

    def errors_only(each: Sequence[Transcript]) -> list[Transcript]:
        return [evidence.keeping(transcript, wanted) for transcript in each]

    def find(
        transcript: Transcript, layer: Layer, sensitivities: Sequence[float]
    ) -> list[list[Pair]]:
        detector = model if model and layer in model.layers else shipped_model()
        # Uncoded mazes would be taken for errors.
        layers = {layer} | ({Layer.MAZES} - evidence.coded_layers([transcript], settings))
        return list(answers(detector, evidence.keeping(transcript, wanted), layers, sensitivities))

    groups, lineups = grouped(transcripts, by), {}
    originals = codings.partners(reviewed, transcripts) if reviewed else []
    copies = dict(zip(map(id, originals), reviewed, strict=True))
    for name, own in groups.items():
        if pairs := [(t, copy) for t in own if (copy := copies.get(id(t)))]:
            lineups[name] = codings.line_up(*map(errors_only, zip(*pairs, strict=True)))
    return audit.audit(groups, find, lineups, most)
