"""A whole language sample."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from langsample.transcript.age import Age
from langsample.transcript.problem import Problem
from langsample.transcript.suggestion import Layer, Source
from langsample.transcript.utterance import Note, NoteKind, Utterance

Line = Utterance | Note
CHILD_COLUMNS = (
    "child",
    "child id",
    "participant",
    "participant id",
    "subject",
    "subject id",
    "id",
)


def fact_key(name: str) -> str:
    """`Verbal_IQ` and `verbal iq` are one name."""
    return " ".join(re.findall(r"[^\W_]+", name.lower()))


class Format(StrEnum):
    SALT = "salt"
    CHAT = "chat"
    JSON = "json"
    TEXT = "text"


@dataclass(frozen=True, slots=True)
class Speaker:
    """`id` starts the speaker's lines; `label` is her name or role."""

    id: str
    label: str


@dataclass(frozen=True, slots=True)
class Transcript:
    """An ordered list of lines, and what its header says. Edits return a new transcript.

    `format` is the notation that the lines' `source` is in. `target` is the id of the speaker
    to analyse, or None when the file does not settle it. `sources` says who coded each layer
    once langsample has been over it, and `model` with what. It is `outgrown` if utterances were
    typed into the file after that. `facts` come from outside the file, and are never written to it.
    """

    lines: tuple[Line, ...] = ()
    speakers: tuple[Speaker, ...] = ()
    target: str | None = None
    age: Age | None = None
    group: str | None = None
    language: str | None = None
    dialect: str | None = None
    bilingual: bool = False
    format: Format = Format.TEXT
    sources: Mapping[Layer, Source] = field(default_factory=dict)
    model: str | None = None
    outgrown: bool = False
    file: str = field(default="", compare=False)
    problems: tuple[Problem, ...] = field(default=(), compare=False)
    facts: Mapping[str, str] = field(default_factory=dict, compare=False)
    newline: str = field(default="\n", compare=False)

    @property
    def utterances(self) -> tuple[Utterance, ...]:
        return tuple(line for line in self.lines if isinstance(line, Utterance))

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple(line for line in self.lines if isinstance(line, Note))

    @property
    def target_utterances(self) -> tuple[Utterance, ...]:
        return tuple(u for u in self.utterances if u.speaker == self.target)

    def info(self, key: str) -> str | None:
        """The value of a header field such as Name or Context, in any letter case."""
        fields = (n for n in self.notes if n.kind is NoteKind.INFO and n.key)
        return next((n.text for n in fields if str(n.key).lower() == key.lower()), None)

    def fact(self, key: str) -> str | None:
        """What groups this sample with others: a sheet's column, a header field, or its age."""
        key = fact_key(key)
        if key == "age":
            return f"{self.age.months // 12} years" if self.age else None
        return self.group if key == "group" else self.facts.get(key) or self.info(key)

    @property
    def child(self) -> str:
        """The same for all of one child's samples, so far as anything says whose they are."""
        named = (*map(self.facts.get, CHILD_COLUMNS), self.info("ParticipantId"), self.info("Name"))
        return next(filter(None, named), self.file)

    def turns(self) -> Iterator[tuple[Utterance | None, Utterance]]:
        """Each target utterance, after the other speaker's if that comes just before it."""
        before = None
        for utterance in self.utterances:
            if utterance.speaker == self.target:
                yield before, utterance
                before = None
            elif utterance.spoken:
                before = utterance

    def judged_part(self) -> "Transcript":
        """The same transcript with no words in the target's lines that nobody judged."""
        utterances = [u if u.judged else replace(u, words=()) for u in self.target_utterances]
        return self.with_target_utterances(utterances)

    def bare(self) -> "Transcript":
        """The same transcript with the target's words alone, to be coded afresh."""
        return self.with_target_utterances([u.bare() for u in self.target_utterances])

    def with_target_utterances(self, utterances: list[Utterance]) -> "Transcript":
        """The same transcript with the target's utterances replaced, one for one."""
        new = iter(utterances)
        lines = tuple(
            next(new) if isinstance(line, Utterance) and line.speaker == self.target else line
            for line in self.lines
        )
        return replace(self, lines=lines)
