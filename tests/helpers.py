"""Short ways to write transcripts in tests."""

import langsample
from langsample.api.samples import measure
from langsample.formats.records import as_saved
from langsample.formats.salt.write import utterance_text
from langsample.transcript import DEFAULT_SETTINGS


def salt(*lines, header="$ Child, Examiner"):
    return langsample.from_text("\n".join((header, *lines)) + "\n", "sample.slt")


def chat(*lines):
    header = "@UTF8\n@Begin\n@Participants:\tCHI Target_Child, INV Investigator\n"
    return langsample.from_text(header + "\n".join(lines) + "\n@End\n", "sample.cha")


def one(text):
    return salt(f"C {text}").utterances[0]


def coded(utterance):
    return utterance_text(as_saved(utterance))


def child_lines(transcript):
    return [coded(utterance) for utterance in transcript.target_utterances]


def measures(*lines, settings=DEFAULT_SETTINGS):
    """Measures of SALT lines just as they stand, with no network."""
    return measure(salt(*lines), settings).measures


def values(*lines, **options):
    return {name: m.value for name, m in measures(*lines, **options).items()}
