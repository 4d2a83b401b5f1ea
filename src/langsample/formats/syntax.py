"""What the formats share: the exception for a bad utterance, and the spacing of tokens."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from langsample.formats.limits import MAX_UTTERANCE_CHARACTERS
from langsample.transcript import Problem, Utterance


class MalformedError(ValueError):
    """An utterance that cannot be read. `offset` counts characters of its text from zero."""

    def __init__(self, message: str, fix: str, offset: int = 0) -> None:
        super().__init__(message)
        self.message, self.fix, self.offset = message, fix, offset


def unbalanced(bracket: str, offset: int) -> MalformedError:
    partner = dict(zip("()<>[]{}", ")(><][}{", strict=True))[bracket[0]] * len(bracket)
    message = f"'{bracket}' has no matching '{partner}'."
    return MalformedError(message, f"Add the '{partner}' or remove the '{bracket}'.", offset)


def parse_or_report(
    parse: Callable[[Utterance, str, int], Utterance],
    blank: Utterance,
    start: int,
    file: str,
    problems: list[Problem],
) -> Utterance:
    """Parse `blank.source` from `start` on. A fault costs this utterance and no other."""
    source = blank.source or ""
    try:
        if len(source) > MAX_UTTERANCE_CHARACTERS:
            message = f"This utterance is over {MAX_UTTERANCE_CHARACTERS:,} characters long."
            raise MalformedError(message, "Put each utterance on a line of its own.", start)
        return parse(blank, source, start)
    except MalformedError as error:
        before = source[: error.offset]
        line = (blank.line or 1) + before.count("\n")
        column = len(before.rpartition("\n")[2]) + 1
        fix = f"{error.fix} Until then the utterance is left out."
        problems.append(Problem(file, line, error.message, fix, column))
        return replace(blank, malformed=True)


def spaced(tokens: Iterable[str]) -> str:
    """Join tokens as a typist would: no space inside brackets and quotes, or before a comma."""
    parts: list[str] = []
    quoting, touches = False, True
    for token in tokens:
        closes = token in (")", "))", ">", ",", ";", "!", "?") or (token == '"' and quoting)
        parts.append(token if touches or closes else f" {token}")
        touches = token in ("(", "((", "<") or (token == '"' and not quoting)
        quoting ^= token == '"'
    return "".join(parts)
