"""`langsample check`."""

from collections import Counter
from pathlib import Path

import typer

from langsample.api import checks
from langsample.api.samples import Coding
from langsample.cli import options
from langsample.cli.running import Run
from langsample.formats.roster import Entry
from langsample.measures.errors import code_counts
from langsample.report.text import printable
from langsample.transcript import InputError, Problem, Transcript


def check(
    files: options.Files, speaker: options.Speaker = None, settings: options.SettingsFile = None
) -> None:
    """List every problem by file and line, and the codes in use. Exits 1 if there is a fault."""
    lab = options.settings_from(settings)
    run = Run(options.batch_from(files, Coding(settings=lab), Entry(speaker=speaker)), files)
    codes: Counter[str] = Counter()
    undeclared: set[str] = set()
    faults = 0

    def report(problem: Problem) -> None:
        nonlocal faults
        faults += not problem.notice
        print(printable(str(problem)))

    def work(_: Path, transcript: Transcript, __: Entry) -> None:
        for problem in checks.with_notices(transcript, lab).problems:
            report(problem)
        try:
            checks.require_codable(transcript)
        except InputError as error:
            report(error.problem)
        codes.update(code_counts(list(transcript.utterances)))
        undeclared.update(checks.undeclared_codes(transcript, lab))

    files_read = sum(1 for _ in run.each(work, report)) + run.failed
    print("Codes in use:" if codes else "No codes are in use.")
    for code, number in sorted(codes.items()):
        meaning = "undeclared" if code[1:-1] in undeclared else lab.meanings.get(code[1:-1], "")
        print(printable(f"  {code:<12}{number:>7}  {meaning if code[0] == '[' else ''}").rstrip())
    print(f"Files: {files_read}. Faults: {faults}.")
    if faults:
        raise typer.Exit(1)
