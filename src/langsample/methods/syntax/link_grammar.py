"""Link Grammar, a strict hand-built grammar of English, through its `link-parser` program.

It stands in for the grammar checkers of Morley (2016, 6.3), and for the HPSG parser of Fitzgerald
et al. (2009, 3.1).
"""

import re
import shutil
import subprocess
from collections.abc import Collection, Sequence

from langsample.annotation.detector import BALANCED
from langsample.annotation.network.encoding import surface
from langsample.methods.views import Row, error_view
from langsample.transcript import InputError, Layer, Suggestion, Transcript

NAME = "link-grammar"
_PROGRAM = "link-parser"
_ARGUMENTS = "en -batch -verbosity=0 -null=0 -spell=0 -echo -panic=0 -limit=100".split()
_LONGEST = 30  # words; parsing is cubic, and longer speech hardly ever parses


def is_installed() -> bool:
    return shutil.which(_PROGRAM) is not None


def _sentence(row: Row) -> str:
    """Only letters, digits and apostrophes, so that no line can be taken for a command."""
    text = re.sub(r"[^\w' ]", "", "".join(map(surface, row.words))).strip(" '")
    return text[:1].upper() + text[1:] + ("?" if row.end == "?" else ".")


def parses(rows: Sequence[Row]) -> list[bool]:
    """Whether the grammar links every word of each row."""
    if not is_installed():
        fix = "Install it: its package on Debian and in Homebrew is link-grammar."
        raise InputError("", f"Link Grammar's {_PROGRAM} program is missing.", fix)
    sentences = [_sentence(row) if len(row.words) <= _LONGEST else "" for row in rows]
    distinct = list(dict.fromkeys(filter(None, sentences)))
    done = subprocess.run(
        [_PROGRAM, *_ARGUMENTS],
        input="".join(f"{sentence}\n" for sentence in distinct),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    verdicts: dict[str, bool] = {}
    asked, current = set(distinct), ""
    for line in map(str.strip, done.stdout.splitlines()):
        if line in asked:
            verdicts[current := line] = True
        elif line.startswith("+++++ error"):
            verdicts[current] = False
    if len(verdicts) != len(distinct):
        raise InputError("", f"{_PROGRAM} stopped early: {done.stderr.strip()[-200:]}")
    return [verdicts.get(sentence, False) for sentence in sentences]


class LinkGrammar:
    """Flags what it cannot parse. It has no confidence, so sensitivity does not move it."""

    name, layers = NAME, frozenset({Layer.ERRORS})
    _last: tuple[Transcript, list[bool]] | None = None

    def predict(
        self, transcript: Transcript, layers: Collection[Layer], *, sensitivity: float = BALANCED
    ) -> list[list[Suggestion]]:
        if not self._last or self._last[0] is not transcript:
            rows = [error_view(u, keep_mazes=False) for u in transcript.target_utterances]
            wrong = [bool(r.words) and not ok for r, ok in zip(rows, parses(rows), strict=True)]
            self._last = transcript, wrong
        flag = [Suggestion(Layer.ERRORS, "EU")] if Layer.ERRORS in layers else []
        return [flag * wrong for wrong in self._last[1]]
