"""What stands out, in sentences ready for an evaluation. They describe, and never diagnose."""

from collections.abc import Iterator, Sequence

from langsample.measures.measure import Measure
from langsample.measures.names import DOMAINS, MORPHEMES, OVERT_MARKING, shown
from langsample.reference.comparison import Standing
from langsample.reference.table import ERROR_BASED
from langsample.report.analysis import Analysis
from langsample.transcript.errors import DIALECT

USUAL = (10, 90)  # the percentiles between which most peers fall
SHORT_SAMPLE = 25  # utterances
_SIZES = ("total_utterances", "analysis_utterances", "total_words")
_FEWEST_CONTEXTS = 4
_MASTERY = 80  # percent


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def counted(number: float | None, noun: str) -> str:
    return f"{number or 0:,.0f} {noun}{'' if number == 1 else 's'}"


def ordinal(percentile: float) -> str:
    """No rank among a few dozen peers is truly the 0th or the 100th."""
    number = min(max(round(percentile), 1), 99)
    endings = {} if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def band(standing: Standing) -> str:
    """`low`, `usual` or `high`."""
    rank = standing.percentile
    return "low" if rank < USUAL[0] else "high" if rank > USUAL[1] else "usual"


def concern(name: str, standing: Standing) -> str | None:
    """How a measure stands out on its weak side: many mazes, or little of anything else."""
    side, word = ("high", "higher") if name == "maze_word_percent" else ("low", "lower")
    return f"{word} than most peers" if band(standing) == side else None


def _among_peers(name: str, standing: Standing | None) -> str:
    if standing is None:
        return ""
    side = band(standing)
    place = {"low": "lower than most peers", "high": "higher than most peers"}
    rank = f"{ordinal(standing.percentile)} percentile"
    text = f" This is {place.get(side, 'within the usual range for peers')}"
    text += f" ({rank}; peer average {shown(name, standing.mean)})"
    low, high = standing.percentile_interval
    if (side == "low" and high >= USUAL[0]) or (side == "high" and low <= USUAL[1]):
        return f"{text}, though the margin of error reaches the usual range."
    if side == "usual" and low < USUAL[0] and name != "maze_word_percent":
        return f"{text}, though the margin of error reaches below that range."
    return f"{text}."


def _opening(analysis: Analysis) -> str:
    said, used, words = (analysis.measures[name].value or 0 for name in _SIZES)
    text = f"{analysis.name or 'The child'} produced {counted(said, 'utterance')}"
    if used == said:
        text += f" ({counted(words, 'word')}), all of which were analysed."
    else:
        text += f", of which {used} could be analysed ({counted(words, 'word')})."
    if used < SHORT_SAMPLE:
        text += " This is a short sample, so every figure is rough."
    comparison = analysis.comparison
    if comparison and comparison.standings:
        widest = max(comparison.standings.values(), key=lambda standing: len(standing.peers))
        text += (
            f" Peers are {len(widest.peers)} typically developing children aged {widest.ages[0]} to"
            f" {widest.ages[1]} who did the same task: {comparison.reference.about.title}."
        )
    return text


def _findings(analysis: Analysis) -> Iterator[str]:
    measures, standings = analysis.measures, analysis.standings
    words = standings.get("different_words")
    phrases = {
        "mlu_morphemes": "Utterances averaged {value} morphemes in length (MLU).",
        "different_words": f"The first {words.cut} words held {words.value} different words."
        if words
        else "The sample held {value} different words.",
        "grammatical_percent": "Of {below} utterances scored for grammar, {above} ({value}) had no"
        " error and were not fragments.",
        "finite_verb_percent": "Verb tense and agreement were marked correctly in {above} of the"
        " {below} places that needed it ({value}).",
        "subordination_index": "Sentences averaged {value} clauses with a subject and a verb.",
        "maze_word_percent": "Fillers, repetitions and revisions made up {value} of words.",
    }
    always = ("mlu_morphemes", "different_words", "grammatical_percent", "finite_verb_percent")
    for name, phrase in phrases.items():
        measure, standing = measures[name], standings.get(name)
        stands_out = standing is not None and concern(name, standing) is not None
        misleads = analysis.sample.has_dialect and name in ERROR_BASED
        if measure.value is not None and (name in always or stands_out) and not misleads:
            numbers = {"above": measure.numerator, "below": measure.denominator}
            yield phrase.format(value=shown(name, measure.value), **numbers) + _among_peers(
                name, standing
            )


def _variety(analysis: Analysis) -> Iterator[str]:
    transcript = analysis.transcript
    if analysis.sample.has_dialect:
        rates = [
            f"\u201c{label.removeprefix('Overt ')}\u201d in {m.numerator} of {m.denominator}"
            for name, label in DOMAINS[OVERT_MARKING].items()
            if (m := analysis.measures[name]).value is not None
        ]
        variety = "African American English" if transcript.dialect == "aae" else "a dialect"
        marked = counted(analysis.codes[f"[{DIALECT}]"], "form")
        yield f"The child speaks {variety}: the analysis sets aside {marked} as dialect."
        yield "Some of what is still coded as an error may be dialect too."
        if rates:
            yield f"The child overtly marked {listed(rates)} contexts."
    if transcript.bilingual:
        yield "The child is bilingual, so a flagged form may reflect learning English."
    if analysis.sample.has_dialect or transcript.bilingual:
        yield "Errors are not compared with mainstream, monolingual peers."


def goals(analysis: Analysis) -> list[str]:
    """The morphemes that were needed often enough to judge, and were often missing."""
    if analysis.sample.has_dialect or analysis.transcript.bilingual:
        return []
    weak = [
        (measure.value, name)
        for name in DOMAINS[MORPHEMES]
        if (measure := analysis.measures[name]).value is not None
        if measure.value < _MASTERY and (measure.denominator or 0) >= _FEWEST_CONTEXTS
    ]
    return [name for _, name in sorted(weak)]


def _goal(name: str, measure: Measure) -> str:
    label = DOMAINS[MORPHEMES][name]
    return f"{label[0].lower()}{label[1:]} (right in {measure.numerator} of {measure.denominator})"


def provenance(analysis: Analysis) -> str:
    """Who coded each layer, and how much nobody has checked."""
    sources = analysis.transcript.sources.items()
    text = "; ".join(
        f"{layer.replace('_', ' ')} {source}" for layer, source in sources
    ).capitalize()
    unreviewed = analysis.unreviewed.total()
    if not unreviewed:
        return f"{text}."
    return f"{text}. Automatic codes that have not been reviewed: {unreviewed}."


def caution(analysis: Analysis) -> str:
    text = (
        "This report describes one sample of talk. It is not a diagnosis, and should be read with"
        " what else is known about the child."
    )
    if unreviewed := analysis.unreviewed.total():
        text += f" Codes were added automatically, and {unreviewed} of them have not been reviewed."
    return text


def sentences(analysis: Analysis) -> list[str]:
    if not analysis.sample.analysis_set:
        return ["No utterance was complete and intelligible, so little could be measured."]
    found = [_opening(analysis), *_findings(analysis)]
    if variety := " ".join(_variety(analysis)):
        found.append(variety)
    if weak := goals(analysis)[:3]:
        forms = [_goal(name, analysis.measures[name]) for name in weak]
        found.append(f"Forms to probe further as possible goals: {listed(forms)}.")
    return found
