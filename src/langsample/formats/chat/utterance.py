"""Parse the main tier of one CHAT utterance.

Every token keeps its spelling in `written`, with the annotations that follow it, so a line that
gains a code loses nothing.
"""

import re
from dataclasses import replace

from langsample.formats.chat.words import (
    parse_word,
    with_error,
    with_local_error,
    with_replacement,
)
from langsample.formats.limits import MAX_NESTING
from langsample.formats.syntax import MalformedError, unbalanced
from langsample.transcript import ABANDONED, INTERRUPTED, Code, Kind, Maze, Utterance, Word
from langsample.transcript.errors import WORD_ERROR_CODES

_TOKEN = re.compile(
    r"""(?P<bullet> \x15[^\x15]*\x15 )
      | (?P<annotation> \[[^\[\]]*\] )
      | (?P<pause> \((?:\.{1,3}|[\d:]+\.\d*)\) )
      | (?P<end> \+[./"!]*[.?] | [.?!] )
      | (?P<linker> \+[<^+,"] )
      | (?P<punctuation> [,;\u201c\u201d\u201e\u2021"] )
      | (?P<word> (?:[^\s<>\[\],;.?!\u201c\u201d"\x15]|\.(?=\w))+ )
      | (?P<bracket> \S )""",
    re.VERBOSE,
)
_TIMING = re.compile(r"(\d{1,12})_(\d{1,12})\x15")
_AT_END = re.compile(r"\s*(?:[.?!+]|$)")
RETRACING = {
    "/": Maze.REPETITION,
    "//": Maze.REVISION,
    "///": Maze.REVISION,
    "/-": Maze.FALSE_START,
    "/?": Maze.UNTYPED,
}
_ENDS = {
    **dict.fromkeys(("+...", "+..?", "+//.", "+//?"), ABANDONED),
    **dict.fromkeys(("+/.", "+/?"), INTERRUPTED),
}
_UTTERANCE_CODES = {"+ gram": "EU", "^ earg": "EU", "^ frag": "F"}
WORD_CODE = "% code "  # how we carry a SALT word code that CHAT has no form for
_SCOPED = frozenset({Kind.WORD, Kind.PART, Kind.UNINTELLIGIBLE, Kind.OMITTED})


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.words: list[Word] = []
        self.codes: list[Code] = []
        self.open: list[int] = []
        self.scope: int | None = None  # where the word or group that an annotation follows starts
        self.last_word: int | None = None
        self.group: tuple[int, int] | None = None  # the angle brackets just closed
        self.end: str | None = None
        self.times: list[int] = []
        self.sums_up = False

    def run(self, start: int) -> None:
        for match in _TOKEN.finditer(self.source, start):
            text, offset = match[0], match.start()
            match match.lastgroup:
                case "word":
                    self.word(text, offset)
                case "annotation":
                    self.annotation(" ".join(text[1:-1].split()), match)
                case "end":
                    self.end = text
                case "bullet":
                    self.times += [int(t) for pair in _TIMING.findall(text) for t in pair]
                case "pause":
                    self.add(_pause(text), Kind.PAUSE, text, offset)
                case "linker":
                    self.add(text, Kind.MARK, text, offset)
                case "punctuation":
                    plain = '"' if text in '\u201c\u201d"' else ","
                    self.add(plain, Kind.PUNCTUATION, text, offset)
                case _:
                    self.bracket(text, offset)
        if self.open:
            raise unbalanced("<", (self.words[self.open[-1]].column or 1) - 1)
        if self.sums_up and not self.has_error():
            self.codes.append(Code("EU"))
        final = next((i for i in reversed(range(len(self.words))) if self.words[i].spoken), None)
        if final is not None and self.words[final].kind is Kind.PART:
            self.words[final] = replace(self.words[final], maze=None)  # the utterance broke off

    def add(self, text: str, kind: Kind, written: str, offset: int) -> None:
        self.words.append(Word(text, kind, column=offset + 1, written=written))

    def word(self, text: str, offset: int) -> None:
        if text.count("(") != text.count(")"):
            bracket = "(" if text.count("(") > text.count(")") else ")"
            raise unbalanced(bracket, offset + text.index(bracket))
        word = parse_word(text.replace("\u2019", "'").replace("\ufffd", "'"), offset)
        self.scope, self.group = len(self.words), None
        if word.kind in _SCOPED:
            self.last_word = len(self.words)
        self.words.append(word)

    def bracket(self, text: str, offset: int) -> None:
        if text == "<":
            if len(self.open) >= MAX_NESTING:
                message = f"Angle brackets are nested more than {MAX_NESTING} deep."
                raise MalformedError(message, "Close each before opening the next.", offset)
            self.open.append(len(self.words))
            self.add(text, Kind.MARK, text, offset)
        elif text == ">" and self.open:
            self.scope = self.open.pop()
            self.group = (self.scope, len(self.words))
            self.add(text, Kind.MARK, text, offset)
        elif text != "\x15":
            raise unbalanced(text, offset)

    def annotation(self, text: str, match: re.Match[str]) -> None:
        written = f"[{text}]"
        if text in RETRACING:
            self.retrace(RETRACING[text], match.start())
            self.add(text, Kind.MARK, written, match.start())
        elif text.startswith("+ "):
            name = _UTTERANCE_CODES.get(text) or re.sub(r"\s", "_", text[2:])
            self.codes.append(Code.from_text(name))
            self.add(text, Kind.MARK, written, match.start())
        elif text == "*" and self.ends_utterance(match):
            self.codes.append(Code("EU"))
            self.add(text, Kind.MARK, written, match.start())
        elif not self.on_word(text, match.start()):
            self.note(text, match.start())

    def retrace(self, maze: Maze, offset: int) -> None:
        if self.scope is None:
            fix = "Put it after the word, or the <words>, that it marks."
            raise MalformedError("This retracing mark follows no word.", fix, offset)
        for index in range(self.scope, len(self.words)):
            word = self.words[index]
            if word.maze is None or (word.kind is Kind.PART and word.maze is Maze.UNTYPED):
                self.words[index] = replace(word, maze=maze)
        self.scope = len(self.words)

    def ends_utterance(self, match: re.Match[str]) -> bool:
        """Whether a bare `[*]` stands last, where it marks the utterance and not a word."""
        last = self.end is not None or _AT_END.match(self.source, match.end())
        return bool(last) and (self.last_word is None or not self.words[self.last_word].gloss)

    def on_word(self, text: str, offset: int) -> bool:
        """Apply an annotation to the last word, if it is one that codes a word."""
        if self.last_word is None:
            return False
        word = self.words[self.last_word]
        coded: Word | None
        if text.startswith(":"):
            coded = with_replacement(word, text.lstrip(":"))
        elif text.startswith("*"):
            coded = with_error(word, text[1:].strip())
        elif text.startswith(WORD_CODE):
            code = Code.from_text(text.removeprefix(WORD_CODE).replace(" ", "_"))
            coded = replace(word, codes=(*word.codes, code))
        else:
            coded = with_local_error(word, text)
        if coded is None:
            return False
        if self.last_word == len(self.words) - 1:
            self.words[-1] = replace(coded, written=f"{word.written} [{text}]")
        else:
            self.words[self.last_word] = coded
            self.add(text, Kind.MARK, f"[{text}]", offset)
        return True

    def note(self, text: str, offset: int) -> None:
        """Keep an annotation that is no word's own."""
        code = Code(_UTTERANCE_CODES[text]) if text in _UTTERANCE_CODES else None
        if code and code not in self.codes:
            self.codes.append(code)
        self.sums_up |= text == "^ eu"
        if text == "e" and self.scope is not None:
            self.words[self.scope :] = [replace(w, aside=True) for w in self.words[self.scope :]]
            self.scope = len(self.words)
        if self.group and re.fullmatch(r"[<>]\d?", text):
            for index, kind in zip(self.group, (Kind.OPEN, Kind.CLOSE), strict=True):
                self.words[index] = replace(self.words[index], kind=kind)
        is_comment = not code and text != "^ eu" and re.match(r"[%=^]|x \d", text)
        comment = text.lstrip("%=^! ")
        self.add(comment, Kind.COMMENT if is_comment else Kind.MARK, f"[{text}]", offset)

    def has_error(self) -> bool:
        return any(code.key in ("EU", "F") for code in self.codes) or any(
            word.kind is Kind.OMITTED
            or word.omitted_morphemes
            or any(code.key in WORD_ERROR_CODES for code in word.codes)
            for word in self.words
            if not word.maze
        )


def _pause(written: str) -> str:
    """`(7.)` is SALT's `:07`; an untimed pause is a bare colon."""
    timed = re.fullmatch(r"\((?:(\d{1,4}):)?(\d{1,4})\.\d*\)", written)
    return f":{int(timed[1] or 0) * 60 + int(timed[2]):02}" if timed else ":"


def parse_utterance(blank: Utterance, source: str, start: int) -> Utterance:
    """Fill `blank` from `source[start:]`."""
    parser = _Parser(source)
    parser.run(start)
    written = parser.end or "."
    return replace(
        blank,
        words=tuple(parser.words),
        codes=tuple(parser.codes),
        end=_ENDS.get(written, written[-1]),
        written_end=parser.end,
        timing=(parser.times[0], parser.times[-1]) if parser.times else None,
    )
