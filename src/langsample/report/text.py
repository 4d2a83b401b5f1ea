"""Users' text, made safe to print."""

import re


def printable(text: str) -> str:
    """Without the control characters that could steer a terminal, or that XML cannot hold."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)
