"""Do a lab's coders or corpora agree in practice? (Morley 2016, 5.6 and 6.9)"""

from collections.abc import Mapping, Sequence

from langsample.report.page import Block, Heading, Page
from langsample.research.audit import habits, phrases, suspects
from langsample.research.codings import Lineup
from langsample.transcript import Transcript


def audit(
    groups: Mapping[str, Sequence[Transcript]],
    find: suspects.Finder,
    reviewed: Mapping[str, Lineup],
    most: int,
) -> Page:
    """`reviewed` lines each group's files up with their copies after a second look."""
    asides = {name: phrases.asides(own) for name, own in groups.items()}
    checks = {name: suspects.check(own, find) for name, own in groups.items()}
    tests = habits.tests(groups)
    findings = [
        *(phrases.finding(name, found) for name, found in asides.items()),
        *(check.finding(name) for name, check in checks.items()),
        *habits.unshared_codes(groups),
        *habits.findings(tests),
    ]
    blocks: list[Block] = [Heading("What stands out")]
    blocks += list(filter(None, findings)) or ["Nothing in these checks does."]
    blocks += [Heading("Utterances and mazes"), habits.summary(groups)]
    blocks += [tests] if tests.rows else []
    blocks.append(Heading("What goes into mazes"))
    for name, own in groups.items():
        blocks += phrases.tables(name, own, asides[name])
    blocks += [Heading("Codes in use"), habits.codes(groups), suspects.counts(checks)]
    blocks.append(Heading("Most likely miscoded"))
    blocks += [grid for name, check in checks.items() for grid in check.tables(name, most)]
    if reviewed:
        blocks += [Heading("After review"), suspects.overturned(reviewed, checks, most)]
    return Page("Audit", blocks)
