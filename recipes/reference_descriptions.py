"""What each shipped reference set says of itself. The first of `tasks` is the manifests' name."""

from langsample.reference.table import Description
from langsample.transcript import Age

_LICENCE = " From CHILDES (MacWhinney 2000), CC BY-NC-SA 3.0."
_STORIES = (
    "Mazes by the corpus's transcribers. Errors are model-labelled, as are some morphemes and"
    " clause counts; the rest is automatic."
)
_CONVERSATION = (
    "The opening of each session, up to its {}th utterance of two or more words. The"
    " transcribers' mazes were completed automatically. Errors are model-labelled; morphemes and"
    " clause counts are automatic."
)
_UNEVEN_MAZES = {"maze_word_percent": "the peers' mazes were not transcribed evenly"}


def _ages(*ranges: str) -> tuple[tuple[int, int], ...]:
    ends = (text.split("-") for text in ranges)
    return tuple((Age.from_text(low).months, Age.from_text(high).months) for low, high in ends)


SETS = (
    Description(
        "enni",
        "ENNI picture stories",
        "The Edmonton Narrative Norms Instrument. The child tells all six wordless picture"
        " stories, A1 to A3 and B1 to B3, to a listener who cannot see the pictures.",
        "Canada, 2000s.",
        _STORIES,
        "Schneider, Hayward and Dub\u00e9, doi:10.21415/T51G7V." + _LICENCE,
        ("narrative-enni",),
        _ages("4;0-9;11"),
    ),
    Description(
        "tnl",
        "Test of Narrative Language stories",
        "The three stories of the test's first edition, in one sample: the McDonald's retell,"
        " Late for School and Aliens. Leave out the comprehension questions.",
        "United States, 2000s.",
        _STORIES,
        "Gillam and Pearson, doi:10.21415/T5QS3N." + _LICENCE,
        ("narrative-tnl", "gillam"),
        _ages("5;0-11;11"),
        {"maze_word_percent": "the peers' asides were often coded as mazes"},
    ),
    Description(
        "frog",
        "Frog story told by teenagers",
        "The teenager tells the story of the wordless book Frog, Where Are You? in a quiet room.",
        "Britain, 2000s.",
        _STORIES,
        "Conti-Ramsden, Wetherell and Botting." + _LICENCE,
        ("narrative-frog", "frog-story"),
        _ages("13;0-15;11"),
    ),
    Description(
        "conversation",
        "Conversation with an examiner",
        "One to one with an examiner, who chats about the child's own life, partly over a simple"
        " stick-on or board game.",
        "Britain, 1980s.",
        _CONVERSATION.format(130),
        "Fletcher and Garman, doi:10.21415/T58W28." + _LICENCE,
        ("conversation-examiner",),
        _ages("2;6-3;6", "4;7-5;6", "6;7-7;6"),
        _UNEVEN_MAZES,
    ),
    Description(
        "play-examiner",
        "Play with an examiner",
        "Free play with toys. The examiner joins in and follows the child's lead.",
        "United States, 1980s to 2010s, three corpora pooled.",
        _CONVERSATION.format(70),
        "Hadley and Rispoli, doi:10.21415/RE7A-2P42; Van Houten, doi:10.21415/T5Z014; Van Kleeck,"
        " doi:10.21415/T54883." + _LICENCE,
        ("play-examiner",),
        _ages("2;6-4;0"),
        _UNEVEN_MAZES,
    ),
    Description(
        "play-parent",
        "Play with a parent",
        "The parent and child play with toys as they usually would.",
        "United States, 1970s to 2010s, four corpora pooled; most peers over 3;6 are from"
        " low-income homes.",
        _CONVERSATION.format(70),
        "Hadley and Rispoli, doi:10.21415/RE7A-2P42; Dickinson and Tabors, doi:10.21415/T5H88H;"
        " Nicholas, doi:10.21415/T50604; Gleason, doi:10.21415/T5101R." + _LICENCE,
        ("play-parent",),
        _ages("2;6-6;0"),
        _UNEVEN_MAZES,
    ),
)
