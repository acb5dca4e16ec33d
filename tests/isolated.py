"""Runs a command where the only host is a mock resolver, and prints as JSON what it asked of the network.

Start it with `NAMESPACES`, which give it a network and mounts of its own.
"""

import json
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

NAMESPACES = ["unshare", "--user", "--map-root-user", "--net", "--mount"]
SETTINGS = {"/etc/resolv.conf": "nameserver 127.0.0.1\n", "/etc/nsswitch.conf": "hosts: files dns\n"}
HEADER = 12  # bytes of a DNS message
NO_SUCH_NAME = b"\x81\x83"


def resolve(server, names):
    while True:
        query, client = server.recvfrom(512)
        labels, at = [], HEADER
        while length := query[at]:
            labels.append(query[at + 1 : at + 1 + length].decode())
            at += 1 + length
        names.add(".".join(labels))
        server.sendto(query[:2] + NO_SUCH_NAME + query[4:], client)


def packets():
    """How many the kernel was asked to send, with or without a route."""
    names, values = (line.split() for line in Path("/proc/net/snmp").read_text().splitlines()[:2])
    counts = dict(zip(names, values, strict=True))
    if (six := Path("/proc/net/snmp6")).exists():
        counts |= dict(map(str.split, six.read_text().splitlines()))
    return sum(int(counts.get(version + name, 0)) for version in ("", "Ip6") for name in ("OutRequests", "OutNoRoutes"))


def main(command):
    assert not any(Path("/proc/net/route").read_text().splitlines()[1:]), "this is no network namespace of its own"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    for path, text in SETTINGS.items():
        with tempfile.NamedTemporaryFile("w") as file:
            print(text, file=file, flush=True)
            subprocess.run(["mount", "--bind", file.name, path], check=True)
    if Path("/run/nscd").is_dir():  # this daemon would look names up from outside the namespace
        subprocess.run(["mount", "-t", "tmpfs", "none", "/run/nscd"], check=True)
    names = set()
    server = socket.socket(type=socket.SOCK_DGRAM)
    server.bind(("127.0.0.1", 53))
    threading.Thread(target=resolve, args=(server, names), daemon=True).start()
    before = packets()
    subprocess.run(command, check=True, stdout=sys.stderr)
    print(json.dumps({"names": sorted(names), "packets": packets() - before}))


if __name__ == "__main__":
    main(sys.argv[1:])
