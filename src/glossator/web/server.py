"""Runs the explorer on a socket."""

import os
import socket

import uvicorn
from starlette.types import ASGIApp

from glossator.errors import InputError
from glossator.web.guard import in_url


def listen(host: str, port: int) -> socket.socket:
    """Port 0 stands for any that is free."""
    if not 0 <= port <= 65535:
        raise InputError(f"there is no port {port}; choose one up to 65535, or 0 for any that is free")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno and error.errno > 0 else "no such host"
        raise InputError(f"cannot listen on {in_url(host)}:{port} ({cause}); choose another --port or --host") from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{in_url({'0.0.0.0': '127.0.0.1', '::': '::1'}.get(host, host))}:{port}/"


def server_of(app: ASGIApp) -> uvicorn.Server:
    """Its `run([listener])` answers until Ctrl-C. Queries are the user's text, so none is logged."""
    config = uvicorn.Config(
        app, log_level="warning", http="h11", ws="none", lifespan="off", timeout_graceful_shutdown=2
    )
    return uvicorn.Server(config)
