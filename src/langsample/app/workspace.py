"""The app's operations on stored samples, apart from HTTP."""

import io
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from langsample import formats
from langsample.api import samples
from langsample.api.checks import require_codable
from langsample.api.reviewing import Review, Step, begin_review
from langsample.app import views
from langsample.app.store import ConflictError, Entry, MissingError, Store
from langsample.app.views import View
from langsample.measures.sample import Sample
from langsample.reference import catalogue
from langsample.reference.table import ReferenceSet
from langsample.report.writing import ReportFormat, write_report
from langsample.review.actions import Action
from langsample.transcript import Age, Format, InputError, Settings, Transcript, Utterance

_TYPED = "Typed sample"
_MOST_UTTERANCES = 5_000  # beyond this a page is too slow to review in


class Workspace:
    def __init__(
        self, store: Store, settings: Settings, local: Sequence[ReferenceSet] = ()
    ) -> None:
        self.store, self._settings = store, settings
        self._local = {reference.about.name: reference for reference in local}
        self._open: dict[str, tuple[int, Review]] = {}

    def tasks(self, age: str) -> View:
        sets = [*self._local.values(), *catalogue.shipped_sets()]
        try:
            return {"tasks": views.tasks(sets, Age.from_text(age) if age.strip() else None)}
        except ValueError as error:
            return {"tasks": views.tasks(sets, None), "age_error": str(error)}

    def delete(self, key: str) -> None:
        self.store.delete(key)
        self._open.pop(key, None)

    # Drafts

    def _draft(self, key: str) -> Entry:
        entry = self.store.entry(key)
        if entry.coded:
            raise ConflictError(key)
        return entry

    def _read(self, entry: Entry) -> Transcript:
        """A draft's transcript, with the speaker that the form names if it has such a one."""
        transcript = self.store.transcript(entry.id)
        transcript = transcript or formats.from_text(entry.form.get("text", ""), _TYPED)
        with suppress(InputError):
            return samples.describe(transcript, speaker=entry.form.get("speaker"))
        return transcript

    def _draft_view(self, entry: Entry) -> View:
        view: View = {
            "id": entry.id,
            "revision": entry.revision,
            "coded": False,
            "form": entry.form,
        }
        with suppress(InputError):  # it is explained when she asks for the coding
            transcript = self._read(entry)
            task = catalogue.by_task(catalogue.task_of(transcript) or "")
            view["preview"] = views.preview(Sample(transcript, self._settings)) | {
                "file": transcript.file if transcript.file != _TYPED else None,
                "age": str(transcript.age or ""),
                "task": task.about.name if task else "",
            }
        return view

    def save_draft(self, key: str, revision: int, form: dict[str, Any]) -> View:
        self._draft(key)
        upload = self.store.transcript(key)
        last_line = form.get("text", "").strip().rpartition("\n")[2]
        title = form.get("name") or (
            upload.file if upload else f"{_TYPED}: \u2026 {last_line[-40:]}"
        )
        self.store.save_draft(key, revision, str(title)[:100], form)
        return self._draft_view(self.store.entry(key))

    def upload(self, key: str, revision: int, data: bytes | None, name: str) -> View:
        """Put a file in place of the typed text, or with no `data` take it away again."""
        self._draft(key)
        transcript = (
            None if data is None else formats.from_bytes(data, PurePath(name).name or "file")
        )
        if transcript and not transcript.utterances:
            require_codable(transcript)
        self.store.save_transcript(key, revision, transcript, coded=False)
        return self._draft_view(self.store.entry(key))

    def code(self, key: str, revision: int) -> View:
        entry = self._draft(key)
        transcript = self._read(entry)
        if len(transcript.utterances) > _MOST_UTTERANCES:
            message = f"The page reviews up to {_MOST_UTTERANCES:,} utterances."
            raise InputError("", message, "Use langsample analyze for more.")
        names = ("name", "age", "task", "dialect", "bilingual")
        try:
            transcript = samples.describe(
                transcript, **{n: entry.form.get(n) or None for n in names}
            )
        except ValueError as error:
            raise InputError("", str(error)) from error
        base = begin_review(transcript, self._settings)
        self.store.save_transcript(key, revision, base, coded=True)
        self._keep(key, revision + 1, Review(base, [], 0, self._settings, self._local))
        return self.view(key)

    # Reviews

    def _keep(self, key: str, revision: int, review: Review) -> None:
        """The last few reviews stay in memory."""
        self._open = dict(list(self._open.items())[-3:]) | {key: (revision, review)}

    def _review(self, entry: Entry) -> Review:
        """The review as stored. Another tab, or another server, may have moved it on."""
        revision, review = self._open.get(entry.id, (None, None))
        if review is None or revision != entry.revision:
            base = self.store.transcript(entry.id) if entry.coded else None
            if base is None:
                raise MissingError(entry.id)
            review = Review(
                base, self.store.steps(entry.id), entry.position, self._settings, self._local
            )
            self._keep(entry.id, entry.revision, review)
        return review

    def _update(self, revision: int, review: Review, step: Step) -> View:
        places = range(step.start, step.start + len(step.patch.lines))
        return {
            "revision": revision,
            "splice": (step.start, step.stop - step.start),
            "lines": [views.line(review.transcript, place) for place in places],
            "results": views.results(review.analysis),
            "can_undo": review.position > 0,
            "can_redo": review.position < len(review.states) - 1,
        }

    def view(self, key: str) -> View:
        entry = self.store.entry(key)
        if not entry.coded:
            return self._draft_view(entry)
        review = self._review(entry)
        update = self._update(entry.revision, review, Step(0, 0, review.transcript))
        return update | {"id": key, "coded": True, "problems": views.problems(review.transcript)}

    def _review_at(self, key: str, revision: int) -> Review:
        """The review, provided that it is still what the page shows."""
        entry = self.store.entry(key)
        if entry.revision != revision:
            raise ConflictError(key)
        return self._review(entry)

    def act(self, key: str, revision: int, action: Action) -> View:
        review = self._review_at(key, revision)
        before = review.transcript
        step = review.perform(action)
        del self._open[key]  # if the save fails, memory must not be ahead of the disk
        self.store.save_position(key, revision, review.position, step)
        self._keep(key, revision + 1, review)
        return self._update(revision + 1, review, step or Step.between(before, review.transcript))

    def editor(self, key: str, place: int) -> View:
        lines = self._review(self.store.entry(key)).transcript.lines
        if place >= len(lines) or not isinstance(line := lines[place], Utterance):
            raise ConflictError(key)
        return views.editor(line)

    def behind(self, key: str, name: str) -> View:
        return {"lines": views.behind(self._review(self.store.entry(key)).analysis, name)}

    def download(self, key: str, revision: int, format: str) -> bytes:
        analysis = self._review_at(key, revision).analysis
        if format in (Format.SALT, Format.CHAT):
            return formats.to_text(analysis.transcript, format, self._settings).encode(
                "utf-8", "replace"
            )
        stream = io.BytesIO()
        write_report([[analysis]], ReportFormat(format), stream)
        return stream.getvalue()
