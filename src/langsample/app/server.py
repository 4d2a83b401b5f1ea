"""The HTTP routes, and the guards that keep other pages and other users out."""

import secrets
import sqlite3
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from langsample.app import views
from langsample.app.store import ConflictError, MissingError
from langsample.app.views import View
from langsample.app.workspace import Workspace
from langsample.formats.limits import MAX_FILE_BYTES
from langsample.review.codes import EditError
from langsample.transcript import InputError

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_TOO_LARGE = f"This file is over {MAX_FILE_BYTES // 2**20} MB. Give each sample a file of its own."


def _explained(error: Exception) -> tuple[View, int]:
    """No exception reaches Flask's log, since its text could quote a transcript."""
    match error:
        case InputError(problem=problem):
            fix = problem.fix.replace("with --speaker", "under \u201cWho is the child?\u201d")
            place = f"Line {problem.line}: " if problem.line else ""
            message, status = f"{place}{problem.message} {fix}".strip(), 400
        case EditError():
            message, status = str(error), 400
        case ConflictError():
            message, status = "This sample was changed in another tab.", 409
        case MissingError():
            message, status = "This sample has been deleted.", 404
        case RequestEntityTooLarge():
            message, status = _TOO_LARGE, 413
        case HTTPException():
            message, status = error.description or error.name, error.code or 500
        case sqlite3.Error():
            message, status = f"This could not be saved: {error}.", 500
        case _:
            message, status = f"That could not be done ({type(error).__name__}).", 400
    return {"error": message}, status


def _guard(app: Flask, port: int, token: str) -> None:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    @app.before_request
    def check() -> None:
        host = request.headers.get("Host")
        if host not in hosts or request.headers.get("Origin") not in (None, f"http://{host}"):
            abort(403, "langsample answers only its own page, on this computer.")
        given = request.headers.get("Authorization", "").encode("utf-8", "replace")
        is_public = request.endpoint in ("page", "static")
        if not (is_public or secrets.compare_digest(given, f"Bearer {token}".encode())):
            abort(401, "Open the address that langsample printed when it last started.")

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if request.path.endswith(".js"):  # Windows may have it registered as plain text
            response.mimetype = "text/javascript"
        return response

    app.register_error_handler(Exception, _explained)


def create_app(workspace: Workspace, port: int, token: str) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_FILE_BYTES
    _guard(app, port, token)
    lock = threading.Lock()

    def route(method: str, path: str) -> Callable[[Callable[..., Any]], None]:
        def register(handler: Callable[..., Any]) -> None:
            @wraps(handler)
            def one_at_a_time(**arguments: Any) -> Any:
                with lock:
                    return handler(**arguments)

            app.add_url_rule(f"/api/{path}", view_func=one_at_a_time, methods=[method])

        return register

    def revision() -> int:
        return int(request.args["revision"])

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @route("GET", "home")
    def home() -> View:
        store = workspace.store
        limits = {"largest": MAX_FILE_BYTES, "too_large": _TOO_LARGE}
        return {"samples": store.listing(), "kept_in": str(store.path), **limits, **views.CHOICES}

    @route("GET", "tasks")
    def tasks() -> View:
        return workspace.tasks(request.args.get("age", ""))

    @route("POST", "samples")
    def create() -> View:
        return workspace.view(workspace.store.create())

    @route("GET", "samples/<key>")
    def view(key: str) -> View:
        return workspace.view(key)

    @route("DELETE", "samples/<key>")
    def delete(key: str) -> View:
        workspace.delete(key)
        return {}

    @route("PUT", "samples/<key>/form")
    def save_form(key: str) -> View:
        return workspace.save_draft(key, revision(), dict(request.get_json()))

    @route("PUT", "samples/<key>/file")
    def upload(key: str) -> View:
        return workspace.upload(key, revision(), request.get_data(), request.args["name"])

    @route("DELETE", "samples/<key>/file")
    def remove_upload(key: str) -> View:
        return workspace.upload(key, revision(), None, "")

    @route("POST", "samples/<key>/code")
    def code(key: str) -> View:
        return workspace.code(key, revision())

    @route("POST", "samples/<key>/actions")
    def act(key: str) -> View:
        return workspace.act(key, revision(), request.get_json())

    @route("GET", "samples/<key>/lines/<int:place>")
    def editor(key: str, place: int) -> View:
        return workspace.editor(key, place)

    @route("GET", "samples/<key>/measures/<name>")
    def behind(key: str, name: str) -> View:
        return workspace.behind(key, name)

    @route("GET", "samples/<key>/download/<any(html, docx, salt, chat):format>")
    def download(key: str, format: str) -> Response:
        return Response(
            workspace.download(key, revision(), format), mimetype="application/octet-stream"
        )

    return app
