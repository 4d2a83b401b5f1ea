"""What each measure is called, where it belongs, and how its value is shown."""

from langsample.measures.length import BROWN_STAGES

MORPHEMES = "Brown's morphemes in obligatory contexts"
OVERT_MARKING = "Overt marking"

DOMAINS: dict[str, dict[str, str]] = {
    "The sample": {
        "total_utterances": "Utterances",
        "analysis_utterances": "Utterances in the analysis set",
        "abandoned_utterances": "Abandoned utterances",
        "interrupted_utterances": "Interrupted utterances",
        "intelligible_percent": "Intelligible utterances",
    },
    "Sentence length and complexity": {
        "mlu_words": "MLU in words",
        "mlu_morphemes": "MLU in morphemes",
        "brown_stage": "Brown's stage",
        "verbs_per_utterance": "Verbs per utterance",
        "subordination_index": "Subordination index",
        "clausal_density": "Clausal density",
    },
    "Vocabulary": {
        "total_words": "Total words",
        "different_words": "Different words",
        "type_token_ratio": "Type-token ratio",
        "moving_different_words": "Different words, moving average",
        "moving_type_token_ratio": "Type-token ratio, moving average",
        "vocd": "VOCD",
    },
    "Grammar": {
        "grammatical_percent": "Grammatical utterances",
        "finite_verb_percent": "Finite verb composite",
        "error_utterances": "Utterances with errors",
        "error_utterance_percent": "Share of utterances with errors",
        "omitted_words": "Omitted words",
        "omitted_morphemes": "Omitted morphemes",
        "word_errors": "Word errors",
        "utterance_errors": "Utterance errors",
        "fragments": "Fragments",
    },
    MORPHEMES: {
        "progressive_percent": "Progressive -ing",
        "in_percent": "in",
        "on_percent": "on",
        "plural_percent": "Plural -s",
        "irregular_past_percent": "Irregular past",
        "possessive_percent": "Possessive 's",
        "uncontractible_copula_percent": "Uncontractible copula be",
        "article_percent": "Articles a, the",
        "regular_past_percent": "Regular past -ed",
        "third_person_percent": "Third person -s",
        "irregular_third_percent": "Irregular third person",
        "uncontractible_auxiliary_percent": "Uncontractible auxiliary be",
        "contractible_copula_percent": "Contractible copula be",
        "contractible_auxiliary_percent": "Contractible auxiliary be",
    },
    OVERT_MARKING: {
        "overt_be_percent": "Overt be",
        "overt_third_person_percent": "Overt third person",
        "overt_past_percent": "Overt past tense",
    },
    "Mazes": {
        "maze_word_percent": "Share of words in mazes",
        "utterances_with_mazes": "Utterances with mazes",
        "mazes": "Mazes",
        "maze_words": "Maze words",
        "words_per_maze": "Words per maze",
        "fillers": "Fillers",
        "repetitions": "Repetitions",
        "revisions": "Revisions",
        "false_starts": "False starts",
        "um_uh_ratio": "um to uh ratio",
    },
    "Rate and turns": {
        "minutes": "Minutes",
        "words_per_minute": "Words per minute",
        "responses_to_questions_percent": "Responses to questions",
        "words_per_turn": "Words per turn",
        "utterances_per_turn": "Utterances per turn",
    },
}
LABELS = {name: label for domain in DOMAINS.values() for name, label in domain.items()}
_ONE_DECIMAL = ("vocd", "moving_different_words", "minutes", "words_per_minute", "different_words")


def shown(name: str, value: float) -> str:
    if name == "brown_stage":
        return BROWN_STAGES[int(value) - 1]
    if name.endswith("_percent"):
        return f"{value:.1f}%".replace(".0%", "%")
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.1f}" if name in _ONE_DECIMAL else f"{value:.2f}"
