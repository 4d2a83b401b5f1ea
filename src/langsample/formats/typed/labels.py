"""Find the speaker labels in typed rows. What is a label depends on the whole document."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from langsample.formats.header import clock_seconds
from langsample.formats.typed import fields
from langsample.formats.typed.roles import is_adult, is_role
from langsample.formats.typed.rows import TIME, Row

_PARTICLE = r"(?<=[ ])(?:de|la|van|der|den|von|del|da|di|bin|al|le)[ ]"
_NAME = (
    rf"[^\W\d][\w.']{{0,30}}(?:[ -](?:{_PARTICLE}){{0,2}}[\w.'#]{{1,30}}){{0,2}}?"
    r"(?:,[ ](?:MD|PhD|RN|Jr\.?)|[ ]?\([^\W\d][\w .]{0,20}\))?"
)
_MARKED = re.compile(
    rf"""(?: \*?(?P<plain>{_NAME}) | \[(?P<boxed>{_NAME})\] | \((?P<round>[A-Z]\w{{0,9}})\) )
    (?: \s*[\[(]?(?P<time>{TIME})[\])]? )?
    (?: (?P<strong> \s*:(?!\d\d\b) | [ ]*\t | (?(time)$|(?!)) )
      | (?(plain) (?: (?:[ ]+-+|--|[-;>)=]) (?=\s|$|[A-Z]) | (?<=\b[CE])-(?=[a-z]) ) ) )
    \s*""",
    re.VERBOSE,
)
_BARE = re.compile(r"([A-Z]|[ce]|CHI?|EXA?|INV|SL[PT]|MOT|FAT|Child|Examiner|Clinician)\.? +(?=\S)")
_ROLE_ALONE = re.compile(r"Examiner|Clinician|Therapist|Interviewer|Investigator|SL[PT]|Child|CHI")
_SPEECH_VERB = re.compile(r"\b(?:said|says?|asked|asks?|goes|went|was|like|yelled|told)\b")


def _candidate(row: Row) -> tuple[str, bool, Row] | None:
    """A possible label, whether a colon or tab sets it off, and the row with that label."""
    match = _MARKED.match(row.text)
    if match is None or row.label is not None or row.aside or fields.is_field(row.text):
        return None
    label, strong = match["plain"] or match["boxed"] or match["round"], match["strong"] is not None
    manner = re.fullmatch(r"(.+?) ?\(([a-z][^)]*)\)", label)  # `Child (whispering)`
    label = manner[1] if manner and not is_role(manner[2]) else label
    if match["round"] and not (is_role(label) and label not in "AI"):
        return None
    name_like = all(not word[0].islower() for word in re.sub(_PARTICLE, "", label).split()) or (
        strong and " " not in label
    )
    rest = replace(row.after(match.end()), label=label)
    stutter = not strong and rest.text.lower().startswith(label.lower()) and label not in "CE"
    if _SPEECH_VERB.search(label) or stutter or not (name_like or is_role(label)):
        return None
    if match["time"]:
        rest = replace(rest, seconds=clock_seconds(match["time"]))
    # A row has one timestamp, so a further time is something said.
    return label, strong, rest.without_time() if rest.seconds is None else rest


def _marked_labels(rows: Sequence[Row]) -> list[Row]:
    """Labels set off by a colon, tab, dash or brackets."""
    found = {i: candidate for i, row in enumerate(rows) if (candidate := _candidate(row))}
    counts = Counter(label.lower() for label, _, _ in found.values())
    usual = 2 * len(found) >= sum(bool(row.text) and not row.aside for row in rows)
    weak = sum(not strong for _, strong, _ in found.values())
    mostly_dashes = 2 * weak >= len(found) and (usual or weak > 3) and weak > 1
    sure = [
        i
        for i, (label, strong, _) in found.items()
        if (is_role(label) and (strong or (mostly_dashes and (usual or label not in "AI"))))
        or (is_role(label) and label.isupper() and label not in "AI")
        or (counts[label.lower()] > 1 and usual and (strong or mostly_dashes))
        or (counts[label.lower()] > 1 and strong and label[0].isupper())
    ]
    needs_child = all(is_adult(found[i][0]) for i in sure)
    full_names = any(" " in found[i][0] and not is_role(found[i][0]) for i in sure)
    labelled = list(rows)
    for i, (label, strong, row) in found.items():
        opens = full_names and " " in label and row.text.endswith((".", "?", "!"))
        within = sure and (sure[0] < i or needs_child or opens) and label[0].isupper()
        once = (strong or mostly_dashes) and (within or (usual and not sure and strong))
        if once:
            labelled[i] = row
    for i in sure:
        labelled[i] = found[i][2]
    return labelled


def _own_line_labels(rows: Sequence[Row]) -> list[Row]:
    """A label alone above its turn. A name needs a role beside it: `Maya` may be an utterance."""
    alone = {
        i: row.text
        for i, (row, below) in enumerate(pairwise(rows))
        if row.label is None and not row.aside and below.text and fields.is_name(row.text)
    }
    counts = Counter(alone.values())
    sure = {text for text in counts if _ROLE_ALONE.fullmatch(text)}
    numbered = {
        i: row.text
        for i, row in enumerate(rows)
        if re.fullmatch(r"(?i)speaker[ _]\w{1,2}", row.text)
    }
    heads = {i: text for i, text in alone.items() if i == 0 or not rows[i - 1].text}
    names = {text for text, n in Counter(heads.values()).items() if sure and n > 1}
    labelled = list(rows)
    for i, text in (alone | numbered).items():
        if text in sure or i in numbered or (text in names and i in heads):
            labelled[i] = replace(rows[i], label=text, text="")
    return labelled


def _bare_labels(rows: Sequence[Row]) -> list[Row]:
    """Labels with only a space after them, as in SALT. `A` and `I` are words too."""
    speech = [i for i, row in enumerate(rows) if row.text and not row.aside]
    found = {i: m for i in speech if rows[i].label is None and (m := _BARE.match(rows[i].text))}
    marked = [i for i in speech if rows[i].label is not None]
    # Beside `Child:`, a bare `Child points at it` is a remark.
    found = {i: match for i, match in found.items() if len(match[1]) < 4 or not marked}
    clear = {i: match for i, match in found.items() if match[1] not in "AI"}
    first = min((*clear, *marked), default=0)
    last = max((*found, *marked), default=0)
    body = [i for i in speech if first <= i <= last]
    usual = any(match[1] in ("C", "E", "CHI") for match in clear.values()) and len(clear) > 1
    if not clear or (3 * (len(clear) + len(marked)) < len(body) and not usual):
        return list(rows)
    if len(clear) == 1 and not marked and len(speech) > 2 and len(found) < len(speech):
        return list(rows)
    labels = [match[1] for match in clear.values()] + [rows[i].label or "" for i in marked]
    all_labelled = all(i in found or rows[i].label is not None for i in body)
    adult_wanted = all_labelled and not any(map(is_adult, labels))
    labelled = list(rows)
    for i, match in found.items():
        rest = rows[i].after(match.end())
        if i in clear or adult_wanted or (all_labelled and re.match(r"[A-Z][a-z]", rest.text)):
            labelled[i] = replace(rest, label=match[1].upper() if match[1].islower() else match[1])
    return labelled


def _dashed_turn(match: re.Match[str], after_sentence: bool, known: Collection[str]) -> bool:
    """`He fell. SLP - oh no` starts a turn, but `He fell. I - I cried` does not."""
    label = match[1]
    return after_sentence and label not in "AI" and (label.lower() in known or label.isupper())


def _split_turns(rows: Sequence[Row]) -> Iterator[Row]:
    """A paragraph may hold several turns: `SLP: What fell? Child: The cup.`"""
    known = {row.label.lower() for row in rows if row.label}
    for row in rows:
        start, label = 0, row.label
        for match in re.finditer(r"(?<!\S)([A-Z]\w{0,30})(:| -+) +", row.text if label else ""):
            after_sentence = row.text.endswith((". ", "? ", "! "), 0, match.start())
            is_known = match[1].lower() in known or is_role(match[1])
            if (
                (is_known or after_sentence)
                if match[2] == ":"
                else _dashed_turn(match, after_sentence, known)
            ):
                text = row.text[start : match.start()].rstrip()
                yield replace(row, text=text, label=label, offset=row.offset + start)
                start, label, row = match.end(), match[1], replace(row, seconds=None)
        yield replace(row.after(start), label=label) if start else row


def find_labels(rows: Sequence[Row]) -> list[Row]:
    """The rows with each label moved out of the text."""
    return list(_split_turns(_bare_labels(_own_line_labels(_marked_labels(rows)))))
