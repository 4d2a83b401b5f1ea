"""What went wrong with an input, as data."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault, with its place and what to do about it. A `notice` only says what was assumed."""

    file: str
    line: int | None
    message: str
    fix: str = ""
    column: int | None = None
    notice: bool = False

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return " ".join(filter(None, (place and f"{place}:", self.message, self.fix)))


class InputError(ValueError):
    """An input that cannot be used at all. `problem` says why."""

    def __init__(self, file: str, message: str, fix: str = "", *, line: int | None = None) -> None:
        self.problem = Problem(file, line, message, fix)
        super().__init__(str(self.problem))


class NotATranscriptError(InputError):
    """A list of files, or results of ours, such as lie beside transcripts in a folder."""

    def __init__(self, file: str, *, is_results: bool) -> None:
        kind = "a file of langsample's results" if is_results else "a list of files"
        super().__init__(file, f"This is {kind}, not a transcript.")
        self.is_results = is_results
