"""Typed speech into utterances. Everyday notation is respelled as SALT's, and parsed as that."""

import re
from collections.abc import Iterator
from dataclasses import replace

from langsample.english.spelling import STANDARD_SLASHES
from langsample.english.words import COMMON, DISCOURSE_MARKERS, FILLERS, PRONOUNS
from langsample.formats.salt.utterance import parse_utterance
from langsample.formats.syntax import MalformedError
from langsample.transcript import ABANDONED, Kind, Utterance

_SLASH = re.compile(r"\w/(?:{})(?![\w'])".format("|".join(STANDARD_SLASHES)), re.IGNORECASE)
_BRACKETED = re.compile(
    r"(?<!\()\(([^()]*)\)|\[([^\[\]]*)\]"
    r"|(?<![\w/])\*([a-zA-Z][a-z ]*[a-z])\*|<([a-z ]+)>|(?<!\S)/([^/\s]+)/"
)
_UNHEARD = re.compile(
    r"\s*(?:\?+|x+|ui|(?:\w+ ){0,2}"
    r"(?:un-?intel\w*|inaudible|unclear|indistinct|incomprehensible)\b.*)",
    re.IGNORECASE,
)
_ACTION = re.compile(
    r"""(?:(?:the\ )?(?:child|c|examiner|slp|mom|long|short|\d+\ ?s\w*)\ )?
    (?:(?:laugh|giggl|chuckl|point|nod|shrug|sigh|cough|sneez|yawn|gestur|whisper|mumbl|paus|smil
    |gasp|sniff|grunt|squeal|clap)(?:s|es|e|ter|[dgp]?ing|[dgp]?ed)?
    |no\ response|silence|noise|music|applause|crosstalk|blank_audio|shakes?\ head
    |clears?\ throat)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_RESTARTS = PRONOUNS | {"and", "but", "so", "then", "because"}
_CODE = re.compile(r"[A-Z][A-Z\d.-]{0,11}(?: ?:.*)?|(?i:e[opwu]|fp?|d|bch|si-.)(?: ?:.*)?")
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (
            r"(?<![\w'])'(?!(?:cause|em|til|bout|cuz)\b)"
            r"(\w[^']{0,200}(?:'\w[^']{0,200}){0,5})'(?!\w)",
            r'"\1"',
        ),
        (r"(?<!\S)(?:\?{3,}(?!\S)|\*{3,}|_{3,})|(?i:\bun-?intelligible\b|\binaudible\b)", "XX"),
        (r"(?i)^(no response|nr|n_a)\.?$", r"{\1}"),
        (r"(?<!\S)&(?!\S)", "and"),
        (r"(?<=[^\W\d])-(?![\w-])", "*"),  # a part word
        (r"\. \. \.|-{2,}|(?<!\S)-(?!\w)", "..."),
    )
]
_STUTTER = re.compile(r"(?<![\w-])([a-z]{1,5})-(?:\1-)*\1[\w']*(?![\w-])", re.IGNORECASE)
_PROTECTED = re.compile(
    r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|\b(?i:mrs?|ms|dr|st)\.|\b(?:\w\.){2,}|\.(?: ?\.)+"
    r"|\b(?:vs|Gov|Prof|Ph\.D)\.|\betc\.(?= [a-z])|\b[A-Z][a-z]{2,20} [A-HJ-WYZ]\.(?= [A-Z][a-z])"
    r"|\b(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.(?= \d)"
)
_SENTENCE_END = re.compile(
    r"""(?:[!?]+["'](?=\s+[A-Z"])|\.["']|[.!?]+|(?<=\w)[>^])(?:\s*\[[#]*\])*
    (?:\s+|(?<=[a-z][.!?])(?=[A-Z]))(?=[\s#()\[\]"'*<]*\w)""",
    re.VERBOSE,
)


def has_slashes(text: str) -> bool:
    return bool(_SLASH.search(text))


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence of a row, with where it starts."""

    def hide(match: re.Match[str]) -> str:
        inside = "#" * (len(match[0]) - 2)
        return f"[{inside}]" if match[0][0] == "[" else f"({inside})"

    start = 0
    for match in _SENTENCE_END.finditer(_PROTECTED.sub(hide, text)):
        yield start, text[start : match.end()].rstrip()
        start = match.end()
    yield start, text[start:]


def _is_maze(inside: str, after: str) -> bool:
    """Parentheses hold a maze, and not a stage direction, if they hold speech that is redone."""
    words = re.findall(r"[\w']+[*-]?", inside.lower())
    following = re.findall(r"[\w']+", after.lower())[: len(words) + 3]
    if any(word in FILLERS or word[-1] in "*-" for word in words) or words[:1] == following[:1]:
        return True
    describes = (
        bool(words) and re.search(r"(?:[^'si]s|ing|ly)$", words[0]) and words[0] not in COMMON
    )
    if describes or inside.endswith("?") or words[:1] in (["to"], ["child"], ["re"]):
        return False
    redone = set(words) & set(following) or (following and len(words) < 4 and words[0] in _RESTARTS)
    return bool(redone) or "_".join(words) in DISCOURSE_MARKERS


def _bracketed(match: re.Match[str], *, coded: bool) -> str:
    inside, opener = next(group for group in match.groups() if group is not None), match[0][0]
    touches = match.string[match.start() - 1 : match.start()].isalnum()
    if opener == "(" and match.string.startswith(")", match.end()):
        return match[0]
    if opener == "(" and touches and inside.isalpha():
        return inside  # runnin(g)
    if _UNHEARD.fullmatch(inside) and not (opener == "(" and coded and inside[:1] in "xX"):
        return " XX "
    keep = bool(re.search(r"\w", inside)) and (has_slashes(inside) or not _ACTION.match(inside))
    if opener == "(":
        keep = keep and (coded or _is_maze(inside, match.string[match.end() : match.end() + 200]))
    elif opener == "[":
        keep = keep and bool(_CODE.fullmatch(inside) or ((touches or coded) and " " not in inside))
    elif opener in "*/":
        keep = False
    return match[0] if keep else " {" + re.sub(r"[{}]", "", inside) + "} "


def _unstuttered(match: re.Match[str]) -> str:
    """`b-b-ball` has part words and `I-I` repeats a word, but `yo-yo` and `re-read` are words."""
    *tries, word = match[0].split("-")
    if match[1].lower() == "re" or (tries[0].lower() == word.lower() not in COMMON - {"no", "bye"}):
        return match[0]
    return " ".join([*(t if t.lower() == word.lower() else f"{t}*" for t in tries), word])


def _as_salt(text: str, *, coded: bool) -> str:
    text = re.sub(
        r"(?:\{|\(\()(?:un-?intel\w*|inaudible)(?:\}|\)\))", " XX ", text, flags=re.IGNORECASE
    )
    text = _BRACKETED.sub(lambda match: _bracketed(match, coded=coded), text)
    parts = re.split(r"(\{[^{}]*\}|\[[^\[\]]*\])", text)
    for i in range(0, len(parts), 2):
        parts[i] = _STUTTER.sub(_unstuttered, parts[i])
        for pattern, replacement in _RESPELLINGS:
            parts[i] = pattern.sub(replacement, parts[i])
        if not coded:  # `and/or` and `w/` hold no morphemes
            parts[i] = re.sub(
                r"(?<=[^\W\d])/(?=\w)", "_", re.sub(r"/(?![\w*])|(?<!\w)/", " ", parts[i])
            )
    return "".join(parts)


def parse_typed(blank: Utterance, source: str, start: int, *, coded: bool) -> Utterance:
    """Fill `blank` from typed speech. `coded` says that the file is hand-coded SALT."""
    try:
        utterance = parse_utterance(blank, _as_salt(source[start:], coded=coded), 0)
    except MalformedError as error:
        parse_utterance(blank, source, start)  # if this fails too, it knows the true column
        raise MalformedError(error.message, error.fix, start) from error
    spoken = utterance.spoken
    if spoken and spoken[-1].kind is Kind.PART and utterance.written_end is None:
        return replace(utterance, end=ABANDONED)
    return utterance
