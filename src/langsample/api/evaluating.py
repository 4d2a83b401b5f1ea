"""Score models on reference transcripts: saved ones, one just trained, or a method in folds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from langsample.annotation.detector import BALANCED, Detector, Predictor
from langsample.api import evidence
from langsample.api.models import load_model, shipped_model
from langsample.api.training import Course, Record
from langsample.methods import splits
from langsample.methods.syntax import link_grammar
from langsample.methods.views import with_classes
from langsample.report.page import Block, Page
from langsample.research import codings, comparison
from langsample.research.evaluation import SCORED, Exam, Outcome
from langsample.transcript import DEFAULT_SETTINGS, InputError, Layer, Settings, Transcript

SHIPPED = "shipped"
_TO_CROSS = 200  # utterances in a group


def named_model(name: str) -> tuple[Predictor, Record]:
    if name == SHIPPED:
        return shipped_model(), Record()
    if name == link_grammar.NAME:
        return link_grammar.LinkGrammar(), Record()
    return load_model(name), Record.load(Path(name))


def grouped(transcripts: Sequence[Transcript], by: str) -> dict[str, list[Transcript]]:
    groups: dict[str, list[Transcript]] = {}
    for transcript in transcripts:
        if not (name := transcript.fact(by)):
            fix = "Group by folder, age, a header field or a column of --sheet."
            raise InputError(transcript.file, f"Nothing gives this file's {by}.", fix)
        groups.setdefault(name, []).append(transcript)
    return dict(sorted(groups.items()))


def size(transcripts: Sequence[Transcript]) -> str:
    count = sum(bool(u.judged) for t in transcripts for u in t.target_utterances)
    children = len({transcript.child for transcript in transcripts})
    return f"{count:,} utterances by {children:,} {'speaker' if children == 1 else 'speakers'}"


def _can_be_crossed(group: Sequence[Transcript]) -> bool:
    utterances = sum(len(transcript.target_utterances) for transcript in group)
    return len({transcript.child for transcript in group}) > 1 and utterances >= _TO_CROSS


def hold_out(
    material: Sequence[Transcript], share: float, seed: int
) -> tuple[list[Transcript], list[Transcript], str]:
    """What to train on, what to score on, and what that is."""
    if not share:
        return list(material), [], "Nothing was held out, so there is no score."
    if len({transcript.child for transcript in material}) > 1:
        places = splits.fold_places(material, max(round(1 / share), 2), seed)[-1]
        taught, held = splits.apart(material, places)
        return taught, held, f"Scored on {size(held)} whom it was not trained on."
    cuts = [(t, round(len(t.lines) * (1 - share))) for t in material]
    taught = [replace(t, lines=t.lines[:cut]) for t, cut in cuts]
    held = [replace(t, lines=t.lines[cut:]) for t, cut in cuts]
    note = f"All this speech is one child's, so it is scored on her last {size(held).split()[0]}"
    return taught, held, f"{note} utterances. Expect less on other children."


def trial(
    course: Course, model: Detector, held: Sequence[Transcript], codes: Collection[str]
) -> list[Block]:
    """A new model's scores on held-out speech, beside the shipped network's."""
    named = evidence.code_names(course.codes)
    exam = Exam(model.layers, wanted=evidence.code_filter(course.settings, named, undeclared=codes))
    outcomes = [exam.sit(course.method, model, held), exam.sit(SHIPPED, shipped_model(), held)]
    blocks: list[Block] = [comparison.scores(outcomes), *comparison.by_code(outcomes[:1])]
    errors = outcomes[1].tallies["error utterances"]
    if errors.found > 2 * errors.given + 10:
        blocks.append(
            f"The shipped network flags {errors.found} utterances where these files mark"
            f" {errors.given}. If the files leave errors unmarked, the new model will too."
        )
    return blocks


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """`references` are further codings of the same transcripts."""

    codes: Collection[str] = ()
    layers: Collection[Layer] = ()
    settings: Settings = DEFAULT_SETTINGS
    sensitivity: float = BALANCED
    references: Sequence[Sequence[Transcript]] = ()
    seed: int = 1
    jobs: int = 0

    def _prepared(
        self,
        transcripts: Sequence[Transcript],
        layers: Collection[Layer],
        undeclared: Collection[str] | bool,
    ) -> tuple[list[Transcript], Exam]:
        named = evidence.code_names(self.codes)
        wanted = evidence.code_filter(self.settings, named, undeclared=undeclared)
        evidence.require_codes(transcripts, named)
        kept = evidence.limited(evidence.as_evidence(transcripts, wanted), layers, "score on")
        return kept, Exam(layers, self.sensitivity, curves=True, wanted=wanted)

    def of_models(
        self,
        transcripts: Sequence[Transcript],
        names: Sequence[str],
        course: Course | None,
        folds: int,
    ) -> Page:
        """With a `course`, its method is cross-validated beside the models that are named."""
        loaded = {name: named_model(name) for name in names}
        own = [model.layers for name, (model, _) in loaded.items() if name != SHIPPED]
        own += [course.scope] if course else []
        layers = SCORED.intersection(self.layers or frozenset().union(*own) or SCORED)
        learned = {code for _, record in loaded.values() for code in record.codes}
        material, exam = self._prepared(
            transcripts, layers, bool(course and course.writes_codes) or learned
        )
        unseen = [t for t in material if not any(record.holds(t) for _, record in loaded.values())]
        if not unseen:
            raise InputError(
                "", "The model was trained on all these children.", "Score it on others."
            )
        blocks: list[Block] = [f"Scored on {size(unseen)}."]
        if len(unseen) < len(material):
            blocks.append(
                f"Left out, as a model was trained on them: {len(material) - len(unseen)} files."
            )
        unrecorded = [
            n for n, (_, record) in loaded.items() if Path(n).is_dir() and not record.samples
        ]
        blocks += [
            f"{name} has no record of its training: score it on other children."
            for name in unrecorded
        ]
        exams = [exam]
        if Layer.MAZES in layers and any(Layer.ERRORS in o and Layer.MAZES not in o for o in own):
            # One model must be told the mazes, so all are.
            exams = [
                replace(exam, layers=part) for part in (layers - {Layer.ERRORS}, {Layer.ERRORS})
            ]
        outcomes = [
            each.sit(name, model, unseen)
            for each in exams
            for name, (model, _) in loaded.items()
            if model.layers.intersection(each.layers)
        ]
        if course:
            outcomes.insert(0, self._in_folds(course, exam, unseen, folds))
        if self.references:
            others = [codings.partners(unseen, evidence.as_evidence(r)) for r in self.references]
            outcomes = [codings.with_nearest_references(outcome, others) for outcome in outcomes]
            blocks.append("Mazes are scored by the nearest reference, and curves by the first.")
        return Page("Evaluation", [*blocks, *comparison.compare(outcomes, self.seed)])

    def _in_folds(
        self, course: Course, exam: Exam, material: Sequence[Transcript], count: int
    ) -> Outcome:
        from langsample.research import folds

        places = folds.by_child(material, count, self.seed)
        name = f"{course.method}, {len(places)} folds"
        classed = list(map(with_classes, material))
        return folds.cross_validate(name, course.learn, exam, classed, places, self.jobs)

    def across(self, transcripts: Sequence[Transcript], course: Course, by: str) -> Page:
        from langsample.research import folds

        material, exam = self._prepared(transcripts, course.scope & SCORED, course.writes_codes)
        groups = grouped(list(map(with_classes, material)), by)
        small = [name for name, own in groups.items() if not _can_be_crossed(own)]
        groups = {name: own for name, own in groups.items() if name not in small}
        notes = [
            f"Left out, with one child or under {_TO_CROSS} utterances: {', '.join(small)}."
        ] * bool(small)
        if len(groups) < 2:
            raise InputError("", " ".join((f"This needs two groups by {by}.", *notes)))
        grids = folds.cross_corpus(
            course.learn, replace(exam, curves=False), groups, self.seed, self.jobs
        )
        return Page(f"{course.method} across each {by}", [*notes, *grids])

    def of_codings(self, firsts: Sequence[Transcript], seconds: Sequence[Transcript]) -> Page:
        """Both are taken as they stand, automatic codes and all."""
        wanted = evidence.code_filter(self.settings, evidence.code_names(self.codes))
        sides = [
            [evidence.keeping(side, wanted) for t in each for side in evidence.each_target(t)]
            for each in (firsts, seconds)
        ]
        coded = [evidence.coded_layers(side, self.settings) for side in sides]
        # One coder may have found no errors, but none leaves out every slash by chance.
        layers = self.layers or (coded[0] & coded[1]) | (
            (coded[0] | coded[1]) - {Layer.MORPHEMES, Layer.CLAUSES}
        )
        if not layers:
            raise InputError("", "Neither coding has any codes to compare.")
        judged = [evidence.judged_for(transcript, layers) for transcript in sides[0]]
        return Page(
            "Agreement between two codings",
            list(codings.agreement(codings.line_up(judged, sides[1]))),
        )
