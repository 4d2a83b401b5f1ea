import os
import shutil
import socket
import subprocess
import sys

import pytest


class Server:
    """`langsample app` in a process of its own."""

    def __init__(self, folder):
        self.folder, self.log = folder / "work", folder / "log.txt"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def start(self):
        command = [sys.executable, "-m", "langsample", "app", "--no-browser"]
        command += ["--port", str(self.port), "--folder", str(self.folder)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        self.address = self.process.stdout.readline().strip()

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path)
    running.start()
    yield running
    running.kill()


@pytest.fixture(scope="session")
def browser():
    names = (
        os.environ.get("LANGSAMPLE_BROWSER", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    """A small laptop's window. A script error, or a request elsewhere, fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 680})
    faults = []
    own = (f"http://127.0.0.1:{server.port}/", "blob:")
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    opened = context.new_page()
    opened.goto(server.address)
    yield opened
    context.close()
    assert not faults
