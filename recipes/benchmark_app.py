"""Time the app's answers over HTTP, for `recipes.benchmark`."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

_REPEATS = 20


class _Page:
    """Makes the requests that the page would."""

    def __init__(self, address: str, text: str) -> None:
        self._root, _, self._key = address.partition("/#key=")
        self._opener = build_opener(ProxyHandler({}))
        self.sample = self.ask("POST", "samples")
        self.send("PUT", "form", {"text": text, "age": "5;7", "task": "enni"})

    def ask(self, method: str, path: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {self._key}", "Content-Type": "application/json"}
        request = Request(
            f"{self._root}/api/{path}", json.dumps(body).encode(), headers, method=method
        )
        with self._opener.open(request) as response:
            return json.load(response)

    def send(self, method: str, path: str, body: object = None) -> float:
        """The milliseconds that a change took."""
        started = time.perf_counter()
        self.sample |= self.ask(
            method, f"samples/{self.sample['id']}/{path}?revision={self.sample['revision']}", body
        )
        return 1000 * (time.perf_counter() - started)


def review_times(transcript: Path, folder: Path) -> list[list[str]]:
    command = [sys.executable, "-m", "langsample", "app", "--no-browser", "--port", "0"]
    with subprocess.Popen(
        [*command, "--folder", str(folder)], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            page = _Page(server.stdout.readline().strip(), transcript.read_text("utf-8"))
            rows = [["Code the sample", f"{page.send('POST', 'code'):,.0f} ms", ""]]
            lines = page.sample["lines"]
            waiting = [place for place, line in enumerate(lines) if line and line["suggestions"]]
            actions: dict[str, Callable[[int], dict[str, object]]] = {
                "Accept a suggestion": lambda place: {
                    "kind": "accept",
                    "suggestion": lines[place]["suggestions"][0]["number"],
                },
                "Set a maze": lambda _: {"kind": "maze", "word": 0, "on": True},
                "Correct a word": lambda _: {"kind": "correct", "word": 0, "text": "so"},
                "Undo": lambda _: {"kind": "undo"},
            }
            for label, action in actions.items():
                places = waiting[:: len(waiting) // _REPEATS][:_REPEATS]
                times = [page.send("POST", "actions", action(p) | {"place": p}) for p in places]
                rows.append([label, f"{statistics.median(times):.0f} ms", f"{max(times):.0f} ms"])
            return rows
        finally:
            server.terminate()
