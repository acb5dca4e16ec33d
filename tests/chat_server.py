"""A stand-in for a server of the OpenAI chat API, on loopback, for faults that a real one cannot be made to show."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


def completion(text, finish_reason="stop"):
    message = {"role": "assistant", "content": text}
    return 200, {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}


def refusal(status, message="no", **details):
    return status, {"error": {"message": message, **details}}, {"Retry-After-Ms": "1"}


@dataclass
class ChatServer:
    """Gives its `answers` in turn, and then the last for ever. One may be a function of the request's body."""

    answers: list
    models: tuple = ("tiny",)
    url: str = ""
    bodies: list = field(default_factory=list)
    headers: list = field(default_factory=list)

    def answer(self, body):
        self.bodies.append(body)
        answer = self.answers[min(len(self.bodies), len(self.answers)) - 1]
        answer = answer(body) if callable(answer) else answer
        return completion(answer) if isinstance(answer, str) else answer


@contextmanager
def chatting(*answers, **options):
    chat = ChatServer(list(answers), **options)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send(200, {"data": [{"id": name} for name in chat.models]})

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send(*chat.answer(body) if self.path == "/v1/chat/completions" else (404, {}))

        def send(self, status, body, headers=None):
            chat.headers.append({name.lower(): value for name, value in self.headers.items()})
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {
                "Content-Type": "application/json",
                "Content-Length": len(data),
                **(headers or {}),
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a client that has timed out is gone
        chat.url = f"http://127.0.0.1:{server.server_port}/v1"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield chat
        finally:
            server.shutdown()
