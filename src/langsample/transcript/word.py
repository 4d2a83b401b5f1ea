"""Words, and the codes that attach to them."""

from dataclasses import dataclass, field
from enum import StrEnum


class Kind(StrEnum):
    """What a token of an utterance is. Only the first three were spoken."""

    WORD = "word"
    PART = "part"
    UNINTELLIGIBLE = "unintelligible"
    OMITTED = "omitted"
    PAUSE = "pause"
    COMMENT = "comment"
    PUNCTUATION = "punctuation"
    OPEN = "open"  # starts an overlap
    CLOSE = "close"
    MARK = "mark"  # notation that is kept, and means nothing outside its own format


SPOKEN = frozenset({Kind.WORD, Kind.PART, Kind.UNINTELLIGIBLE})


class Maze(StrEnum):
    """Why a word is in a maze. SALT's parentheses do not say, so they read as `UNTYPED`."""

    FILLER = "filler"
    REPETITION = "repetition"
    REVISION = "revision"
    FALSE_START = "false-start"
    UNTYPED = "untyped"


@dataclass(frozen=True, slots=True)
class Code:
    """A bracket code such as `[EW:were]`, on a word or on an utterance."""

    name: str
    target: str | None = None

    @classmethod
    def from_text(cls, text: str) -> "Code":
        """Read what stands between the brackets."""
        name, colon, target = text.partition(":")
        return cls(name, target if colon else None)

    @property
    def key(self) -> str:
        """The name as analysis sees it, in upper case. `[SI-2]` is an `SI`."""
        name = self.name.upper()
        return "SI" if name.startswith("SI-") else name

    @property
    def text(self) -> str:
        return self.name if self.target is None else f"{self.name}:{self.target}"

    def __str__(self) -> str:
        return f"[{self.text}]"


@dataclass(frozen=True, slots=True)
class Word:
    """One token of an utterance.

    `text` is the spoken form: "running" for `run/ing`. `morphemes` holds SALT's slash codes, with
    a star on an omitted one: `("s", "*z")`. `gloss` is CHAT's standard spelling of an odd form.
    """

    text: str
    kind: Kind = Kind.WORD
    root: str | None = None
    gloss: str | None = None
    morphemes: tuple[str, ...] = ()
    codes: tuple[Code, ...] = ()
    maze: Maze | None = None
    aside: bool = False
    word_class: str | None = None
    column: int | None = field(default=None, compare=False)
    written: str | None = field(default=None, compare=False)  # as a CHAT file spelled it

    @property
    def spoken(self) -> bool:
        """Whether this is speech to be analysed: asides are not."""
        return self.kind in SPOKEN and not self.aside

    @property
    def in_main_body(self) -> bool:
        """Whether this counts as a word in MLU."""
        return self.kind is Kind.WORD and self.maze is None and not self.aside

    @property
    def produced_morphemes(self) -> tuple[str, ...]:
        return tuple(m for m in self.morphemes if not m.startswith("*"))

    @property
    def omitted_morphemes(self) -> tuple[str, ...]:
        return tuple(m for m in self.morphemes if m.startswith("*"))

    @property
    def lexeme(self) -> str:
        """What counts towards different words: the root, in lower case."""
        return (self.root or self.gloss or self.text).lower()
