"""Documents on real servers, all on loopback. No password or query string may be kept or shown."""

import base64
import gzip
import os
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import paramiko
import pytest
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.servers import FTPServer
from small_corpus import build

import glossator
from glossator.reading import find_sources, read
from glossator.reading.urls import public

LOGIN = "me:hunter2"
PAGE = b"<html><script>var secret = 1;</script><p>A page."


@pytest.fixture
def web(monkeypatch):
    """The address, and the pages: for each path, with or without its query, the headers and the body."""
    pages = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page = pages.get(self.path) or pages.get(self.path.partition("?")[0])
            is_known = self.headers["Authorization"] == f"Basic {base64.b64encode(LOGIN.encode()).decode()}"
            headers, body = page if page and is_known else ({}, None)
            self.send_response(404 if body is None else 302 if "Location" in headers else 200)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body or b"")

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://{LOGIN}@127.0.0.1:{server.server_port}", pages
        server.shutdown()


@pytest.fixture
def texts(tmp_path):
    def run(url):
        sources, _ = find_sources(url, tmp_path / "scratch", tmp_path / "model")
        assert "hunter2" not in repr(sources) + repr([source.key for source in sources])
        return {source.name: b"".join(read(source)).decode().strip("\x1e\n") for source in sources}

    return run


@pytest.mark.parametrize(
    ("path", "headers", "body", "expected"),
    [
        ("/p.html?x=1#top", {}, PAGE, {"p.html": "A page."}),
        ("/guide/", {"Content-Type": "text/html"}, PAGE[6:], {"guide": "A page."}),
        ("/guide/", {}, PAGE, {"guide": "A page."}),
        ("/blob/a.md", {"Content-Type": "text/html"}, PAGE, {"a.md": "A page."}),
        ("/a.md?raw=a.txt", {"Content-Type": "text/plain"}, b"[A](b) page.", {"a.md": "A page."}),
        ("/a.txt.gz", {"Content-Encoding": "gzip"}, gzip.compress(b"A page."), {"a.txt.gz": "A page."}),
        ("/a.txt", {"Content-Encoding": "gzip"}, gzip.compress(b"A page."), {"a.txt": "A page."}),
        ("/get", {"Content-Disposition": "attachment; filename=a.csv"}, b"text\nA page.", {"get": "A page."}),
        ("/a", {"Content-Type": "text/plain; charset=iso-8859-15"}, b"5 \xa4 each", {"a": "5 € each"}),
        ("/old", {"Location": "/new.html"}, b"", {"old": "A page."}),
    ],
)
def test_a_page_is_read_in_its_own_format(web, texts, path, headers, body, expected):
    address, pages = web
    pages |= {path.partition("?")[0]: (headers, body), "/new.html": ({}, PAGE)}
    assert texts(address + path) == expected


def test_a_model_keeps_no_password_or_query(web, tmp_path):
    address, pages = web
    pages |= {f"/p?id={n}&key=a/hunter2": ({"ETag": "1"}, b"A blick, number %d." % n) for n in (1, 2)}
    pages |= {"/a.txt": ({}, b"An old blick."), "/bad.txt.gz": ({}, b"not gzip")}
    urls = [address + path + "?token=hunter2" * ("?" not in path) for path in pages]
    model = build(urls, tmp_path / "model")
    assert model.concordance("blick").uses == 3
    pages["/a.txt"] = {}, b"A new blick."
    model = glossator.update(model.path, address + "/a.txt?token=hunter2-renewed")
    examples = {example.text: example.file for example in model.concordance("blick").examples}
    assert (len(examples), examples["A new blick."]) == (3, "a.txt")
    assert not any(b"hunter2" in file.read_bytes() or b"id=" in file.read_bytes() for file in model.path.rglob("doc*"))
    assert "hunter2" not in (model.path / "manifest.json").read_text()
    with pytest.raises(glossator.InputError, match=r"^cannot read 'http://127.0.0.1:\d+/gone': .* 404"):
        build(address + "/gone?token=hunter2", model.path)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://token@host/a.md", "https://host/a.md"),
        ("ftp://me:a/b#c?d@host:21/a.md", "ftp://host:21/a.md"),
        ("ftp://me@work:p@ss@host/a.md", "ftp://host/a.md"),
        ("https://host:8080/pkg@1.0/a.md;jsessionid=1?mail=a@b#c", "https://host:8080/pkg@1.0/a.md"),
        ("http://[::1]:80/@a", "http://[::1]:80/@a"),
        ("zip://a.md::https://me:pw@host/a.zip?sig=1", "zip://a.md::https://host/a.zip"),
    ],
)
def test_what_is_shown_of_a_url(url, shown):
    assert public(url) == shown


@pytest.fixture
def served(tmp_path):
    files = {"a.md": "[A](b) page.", "sub/b [1].txt": "Another page.", "plan.md": "A plan.", ".gitignore": "plan.md"}
    for name, text in (files | {"token": "abc123", "a.png": ""}).items():
        (path := tmp_path / "served/docs" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "served"


FOLDER = {"docs/a.md": "A page.", "docs/sub/b [1].txt": "Another page."}


def test_ftp(served, texts):
    class Handler(FTPHandler):
        authorizer = DummyAuthorizer()

    Handler.authorizer.add_user(*LOGIN.split(":"), str(served))
    server, done = FTPServer(("127.0.0.1", 0), Handler), threading.Event()

    def serve():
        with server:
            while not done.is_set():
                server.ioloop.loop(0.01, blocking=False)

    threading.Thread(target=serve, daemon=True).start()
    try:
        address = f"ftp://{LOGIN}@127.0.0.1:{server.address[1]}"
        assert texts(f"{address}/docs/") == FOLDER
        assert texts(f"{address}/docs/a.md") == {"a.md": "A page."}
    finally:
        done.set()


def test_sftp(served, texts):
    class Door(paramiko.ServerInterface):
        def check_auth_password(self, *login):
            return paramiko.AUTH_SUCCESSFUL if ":".join(login) == LOGIN else paramiko.AUTH_FAILED

        def check_channel_request(self, *_):
            return paramiko.OPEN_SUCCEEDED

    class Files(paramiko.SFTPServerInterface):
        def stat(self, path):
            return paramiko.SFTPAttributes.from_stat(os.stat(f"{served}{path}"), os.path.basename(path))

        def list_folder(self, path):
            return [self.stat(f"{path}/{name}") for name in os.listdir(f"{served}{path}")]

        def open(self, path, flags, _):
            handle = paramiko.SFTPHandle(flags)
            handle.readfile = (served / path.lstrip("/")).open("rb")
            return handle

    def serve():
        transport = paramiko.Transport(listener.accept()[0])
        transport.add_server_key(paramiko.ECDSAKey.generate())
        transport.set_subsystem_handler("sftp", paramiko.SFTPServer, Files)
        transport.start_server(server=Door())

    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(served))  # so that none of the user's own keys is offered
        patch.delenv("SSH_AUTH_SOCK", raising=False)
        threading.Thread(target=serve, daemon=True).start()
        assert texts(f"sftp://{LOGIN}@127.0.0.1:{listener.getsockname()[1]}/docs") == FOLDER


def test_an_archive_and_a_file_url(served, texts, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for path in served.rglob("*"):
            archive.write(path, path.relative_to(served))
    assert texts(f"zip://docs::{tmp_path / 'a.zip'}") == texts((served / "docs").as_uri()) == FOLDER
