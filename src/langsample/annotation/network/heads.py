"""The network's heads. Each scores every slot; the first label of each means "nothing here"."""

from enum import StrEnum

from langsample.transcript import Layer

NONE = ""
YES = "yes"
OTHER = "?"  # a target or an omission too rare to have a label
FILLER = "filler"  # a maze word that is no part of a reparandum
NO_TARGET = "-"  # ends a word code that is written without a target
DELETE = f"EW{NO_TARGET}"  # an extraneous word, told apart from a replaced one
FORM = "@"  # starts a target that is another form of the same word: `@past`


class Head(StrEnum):
    # One answer for each word
    MAZE = "maze"
    EDIT = "edit"  # a word code, or an omitted ending
    TARGET = "target"
    MORPHEME = "morpheme"
    WORD_CLASS = "word_class"
    # One for the place before each word, and before the end mark
    OMISSION = "omission"
    OMITTED = "omitted"
    BOUNDARY = "boundary"
    # One for the utterance, in the last slot
    ERRORFUL = "errorful"
    UTTERANCE_CODE = "utterance_code"
    CLAUSES = "clauses"


ERROR_HEADS = (Head.EDIT, Head.TARGET, Head.OMISSION, Head.OMITTED, Head.ERRORFUL)
LAYER_HEAD = {
    Layer.MAZES: Head.MAZE,
    Layer.MORPHEMES: Head.MORPHEME,
    Layer.ERRORS: Head.ERRORFUL,
    Layer.CLAUSES: Head.CLAUSES,
    Layer.WORD_CLASSES: Head.WORD_CLASS,
    Layer.BOUNDARIES: Head.BOUNDARY,
}
