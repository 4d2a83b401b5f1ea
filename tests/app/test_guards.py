import os
import stat

import pytest

from langsample.app.server import create_app
from langsample.app.store import Store
from langsample.app.workspace import Workspace
from langsample.formats.limits import MAX_FILE_BYTES
from langsample.transcript import DEFAULT_SETTINGS

OWN = {"Host": "127.0.0.1:8421", "Authorization": "Bearer secret"}


@pytest.fixture
def store(tmp_path):
    opened = Store(tmp_path / "work")
    yield opened
    opened.close()


@pytest.fixture
def client(store):
    return create_app(Workspace(store, DEFAULT_SETTINGS), 8421, "secret").test_client()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://127.0.0.1:8421"}, 200),
        ({"Host": "clinic.example:8421"}, 403),
        ({"Origin": "http://clinic.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer guess"}, 401),
    ],
)
def test_only_the_page_with_the_key_is_answered(client, headers, status):
    assert client.get("/api/home", headers=OWN | headers).status_code == status


def test_the_page_may_load_nothing_from_outside(client):
    with client.get("/", headers={"Host": OWN["Host"]}) as response:
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_an_oversized_upload_is_refused(client):
    key = client.post("/api/samples", headers=OWN).json["id"]
    path = f"/api/samples/{key}/file?name=a.txt&revision=0"
    response = client.put(path, headers=OWN, data=bytes(MAX_FILE_BYTES + 1))
    assert (response.status_code, "over 32 MB" in response.json["error"]) == (413, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows guards a user's folder by its access list")
def test_stored_work_is_private(store):
    assert [stat.S_IMODE(path.stat().st_mode) for path in (store.path, store.path.parent)] == [
        0o600,
        0o700,
    ]
