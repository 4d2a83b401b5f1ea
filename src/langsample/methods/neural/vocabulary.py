"""Prune the encoder's vocabulary to what lower-case speech needs, so that the weights are small."""

import json
import re
from collections.abc import Iterable

from tokenizers import Tokenizer

from langsample.annotation.network.encoding import surface

SIZE = 14_000
_SPEECH = re.compile(r"\u0120?[a-z']+")  # U+0120 is how byte-level BPE writes a space


def prune(tokenizer: Tokenizer, words: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """A smaller tokenizer that splits `words` as before, and the old id of each token it keeps."""
    spec = json.loads(tokenizer.to_str())
    vocabulary: dict[str, int] = spec["model"]["vocab"]
    parts: dict[str, list[str]] = {}
    for left, right in spec["model"]["merges"]:
        parts.setdefault(left + right, []).extend((left, right))
    special = {added["content"] for added in spec["added_tokens"]}
    kept = special | {token for token in vocabulary if len(token) == 1}

    def keep(token: str) -> None:
        if token not in kept:
            kept.add(token)
            for part in parts.get(token, ()):
                keep(part)

    for text in ("...", *map(surface, words)):
        for token in tokenizer.encode(text, add_special_tokens=False).tokens:
            keep(token)
    for token in sorted(vocabulary, key=vocabulary.__getitem__):  # the commonest first
        if len(kept) < SIZE and _SPEECH.fullmatch(token):
            keep(token)

    tokens = sorted(kept, key=vocabulary.__getitem__)
    ids = {token: index for index, token in enumerate(tokens)}
    spec["model"]["vocab"] = ids
    spec["model"]["merges"] = [m for m in spec["model"]["merges"] if {*m, "".join(m)} <= kept]
    spec["added_tokens"] = [added | {"id": ids[added["content"]]} for added in spec["added_tokens"]]
    spec["post_processor"] = None
    return Tokenizer.from_str(json.dumps(spec)), [vocabulary[token] for token in tokens]
