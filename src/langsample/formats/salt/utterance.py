"""Parse the text of one SALT utterance."""

import re
from dataclasses import replace

from langsample.formats.limits import MAX_NESTING
from langsample.formats.salt.words import parse_word
from langsample.formats.syntax import MalformedError, unbalanced
from langsample.transcript import ABANDONED, Code, Kind, Maze, Utterance, Word

_LETTER = r"""[^\s()<>\[\]{}.!?~^,;:"]"""
_TOKEN = re.compile(
    rf"""(?P<comment> \{{[^{{}}]*\}} )
      | (?P<code> \[[^\[\]]*\] )
      | (?P<pause> (?:(?<!\S)0)?:\d+(?::\d\d)? | (?<![^\s(<]): )
      | (?P<word> (?: (?i:mrs?|ms|dr|st)\.(?=\ +\w|_) | (?:\w\.){{2,}}(?=\ +\w)
                    | (?<=\d)[.,:](?=\d) | {_LETTER} )+ )
      | (?P<end> \.{{2,}} | [.!?]+ | [~^] )
      | (?P<punctuation> [,;:"] )
      | (?P<bracket> \S )""",
    re.VERBOSE,
)
# Look-alikes, each one character, so that columns hold. U+FFFD is where an apostrophe was.
PLAIN = str.maketrans("\u2018\u2019\u02bc`\u00b4\ufffd\u201c\u201d\u201e", "''''''\"\"\"")
_WORD_CODES = frozenset({"EO", "EP", "EW", "FP"})  # belong to a word even after a space


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.words: list[Word] = []
        self.codes: list[Code] = []
        self.parentheses: list[tuple[str, int]] = []
        self.overlaps: list[int] = []
        self.end: int | None = None  # index of the end mark, while nothing is said after it
        self.last_word: int | None = None
        self.word_stop = -1  # where the last word, or a code on it, stops in the source
        self.first_half = ""  # of a word broken by a stutter: `ap_ (p*) _ple`

    def run(self, start: int) -> None:
        position = start
        while match := _TOKEN.search(self.source, position):
            text, offset, position = match[0], match.start(), match.end()
            match match.lastgroup:
                case "word":
                    self.word(text, offset)
                case "code":
                    self.code(text, offset)
                case "end":
                    self.end_mark(text, offset)
                case "comment":
                    self.add(Word(" ".join(text[1:-1].split()), Kind.COMMENT, column=offset + 1))
                    self.word_stop = position if self.word_stop == offset else self.word_stop
                case "pause":
                    self.add(Word(text, Kind.PAUSE, column=offset + 1))
                case "punctuation":
                    self.add(Word(text, Kind.PUNCTUATION, column=offset + 1))
                case _:
                    position = offset + self.bracket(text, offset)
        if self.parentheses:
            raise unbalanced(*self.parentheses[-1])
        if self.overlaps:
            raise unbalanced("<", self.overlaps[-1])

    def add(self, word: Word) -> None:
        if self.parentheses:
            kinds = {bracket for bracket, _ in self.parentheses}
            word = replace(word, maze=Maze.UNTYPED if "(" in kinds else None, aside="((" in kinds)
        self.words.append(word)

    def word(self, text: str, offset: int) -> None:
        if not any(c.isalnum() for c in text):
            self.add(Word(text, Kind.PUNCTUATION, column=offset + 1))
            return
        self.word_stop = offset + len(text)
        if text.endswith("_") and re.match(r"\s*\([^()]*\)\s*_\w", self.source[self.word_stop :]):
            self.first_half += text.strip("_")
            self.add(Word(text, Kind.MARK, column=offset + 1))
            return
        if self.first_half and text.startswith("_"):
            text, self.first_half = self.first_half + text[1:], ""
        if not self.parentheses or self.parentheses[0][0] != "((":
            self.end = None
        self.last_word = len(self.words)
        self.add(parse_word(text, offset))

    def code(self, text: str, offset: int) -> None:
        code = Code.from_text(re.sub(r"\s+", "_", re.sub(r"\s*:\s*", ":", text[1:-1].strip())))
        if not code.name:
            raise MalformedError(f"'{text}' names no code.", "Name one, or remove it.", offset)
        on_utterance = code.key in ("EU", "F", "SI")
        on_word = code.key in _WORD_CODES or (offset == self.word_stop and not on_utterance)
        if on_word and self.last_word is not None:
            word = self.words[self.last_word]
            self.words[self.last_word] = replace(word, codes=(*word.codes, code))
            self.word_stop = offset + len(text)
        else:
            self.codes.append(code)

    def end_mark(self, text: str, offset: int) -> None:
        self.end = len(self.words)
        self.add(Word(text, Kind.PUNCTUATION, column=offset + 1))

    def bracket(self, text: str, offset: int) -> int:
        """Open or close a bracket, and say how many characters it took."""
        if len(self.parentheses) + len(self.overlaps) > MAX_NESTING:
            message = f"Brackets are nested more than {MAX_NESTING} deep."
            raise MalformedError(message, "Close each before opening the next.", offset)
        if text == "(":
            opener = "((" if self.opens_aside(offset) else "("
            self.parentheses.append((opener, offset))
            return len(opener)
        if text == ")" and self.parentheses:
            opener, opened = self.parentheses.pop()
            if not self.source.startswith(")" * len(opener), offset):
                raise unbalanced(opener, opened)
            return len(opener)
        if text == "<":
            self.overlaps.append(offset)
            self.add(Word(text, Kind.OPEN, column=offset + 1))
        elif text == ">" and self.overlaps:
            self.overlaps.pop()
            self.add(Word(text, Kind.CLOSE, column=offset + 1))
        elif text == ">" and not re.match(r"\s*\w", self.source[offset + 1 :]):
            self.end_mark(text, offset)
        else:
            raise unbalanced(text, offset)
        return 1

    def opens_aside(self, offset: int) -> bool:
        """`(((um) where))` opens an aside first, and `(((oops)) he)` a maze."""
        maze_first = re.match(r"\(\(\([^()]*\)\)(?!\))", self.source[offset:])
        return self.source.startswith("((", offset) and not maze_first


def parse_utterance(blank: Utterance, source: str, start: int) -> Utterance:
    """Fill `blank` from `source[start:]`. `written_end` is None when there is no end mark."""
    parser = _Parser(source.translate(PLAIN))
    parser.run(start)
    written = None if parser.end is None else parser.words.pop(parser.end).text
    end = ABANDONED if written and written.startswith("..") else (written or ".")[0]
    return replace(
        blank,
        words=tuple(parser.words),
        codes=tuple(parser.codes),
        end="?" if written and "?" in written else end,
        written_end=written,
    )
