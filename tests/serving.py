"""Runs `glossator serve` on loopback, as a user would."""

import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

_MAIN = "import sys, glossator.cli; sys.exit(glossator.cli.main())"


@dataclass
class Server:
    url: str
    review: Path
    process: subprocess.Popen

    def connect(self):
        return HTTPConnection(urlsplit(self.url).netloc)

    def send(self, method, path, body=None, headers=None):
        """The status, the headers and the body."""
        with closing(self.connect()) as connection:
            connection.request(method, path, body, {"Content-Type": "application/json", **(headers or {})})
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    def ask(self, method, path, /, expected=200, **query):
        parts = (path, json.dumps(query)) if method == "POST" else (f"{path}?{urlencode(query)}", None)
        status, _, body = self.send(method, "/api/" + parts[0], parts[1])
        assert status == expected, body
        return json.loads(body)


@contextmanager
def serving(model, review, *options):
    command = [sys.executable, "-c", _MAIN, "serve", model.path, "--port", "0", "--review", review, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(re.search(r"http://[^/]+", process.stdout.readline())[0], review, process)
        finally:
            process.kill()
