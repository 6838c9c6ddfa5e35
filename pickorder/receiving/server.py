"""A small HTTP server takes problems from the browser on this machine, and from nothing else."""

import errno
import re
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from queue import Empty, SimpleQueue
from socketserver import ThreadingTCPServer

from pickorder import host
from pickorder.errors import Refusal
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.scheduler import NAP
from pickorder.receiving import companion
from pickorder.receiving.companion import NotAProblem, SentProblem

# The extension sends to all of these, as its src/hosts/hosts.ts says. Other tools use them too.
PORTS = 1327, 4244, 6174, 10042, 10043, 10045, 27121
LARGEST_BODY = 16 * MEGABYTE
# A page can make a name of its own lead to this machine, but then that name is in the request.
OWN_HOST = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?::[0-9]+)?", re.IGNORECASE)
EXTENSIONS = "chrome-extension://", "moz-extension://", "safari-web-extension://"

Arrival = SentProblem | str  # a problem, or why a request was refused


class Handler(BaseHTTPRequestHandler):
    server: "Server"
    timeout = 10  # seconds

    def do_POST(self) -> None:
        status, arrival = self.arrival()
        with suppress(OSError):  # The extension waits only half a second for an answer.
            self.send_response(status)
            self.send_header("Content-Length", "0")
            self.end_headers()
        self.server.arrivals.put(arrival)

    def arrival(self) -> tuple[HTTPStatus, Arrival]:
        headers = self.headers
        if not OWN_HOST.fullmatch(headers.get("Host", "")):
            return HTTPStatus.FORBIDDEN, "it is for another host than localhost"
        if "Origin" in headers and not headers["Origin"].startswith(EXTENSIONS):
            return HTTPStatus.FORBIDDEN, "it comes from a web page"
        # A page cannot send this type without first asking for leave, which it never gets.
        if headers.get_content_type() != "application/json":
            return HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "its type is not application/json"
        if not re.fullmatch("[0-9]{1,18}", length := headers.get("Content-Length", "")):
            return HTTPStatus.LENGTH_REQUIRED, "it does not state its length"
        if int(length) > LARGEST_BODY:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"it is over {LARGEST_BODY // MEGABYTE} MB"
        try:
            return HTTPStatus.OK, companion.read(self.rfile.read(int(length)))
        except NotAProblem as cause:
            return HTTPStatus.BAD_REQUEST, str(cause)

    def handle(self) -> None:
        with suppress(ConnectionError):  # A client that hangs up is no fault of ours.
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        """Print nothing, since the command itself says what has arrived."""


class Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = not host.IS_WINDOWS  # There it would take a port that is in use.

    def __init__(self, address: str, port: int, arrivals: "SimpleQueue[Arrival]") -> None:
        self.address_family = socket.AF_INET6 if ":" in address else socket.AF_INET
        self.arrivals = arrivals
        super().__init__((address, port), Handler)


@contextmanager
def listening(ports: Sequence[int]) -> Iterator[tuple[int, Iterator[Arrival]]]:
    """Listen on the first free port, and yield it with all that arrives there."""
    arrivals: SimpleQueue[Arrival] = SimpleQueue()
    port, servers = first_free(ports, arrivals)
    with ExitStack() as held:
        for server in servers:
            held.enter_context(server)
            threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
            held.callback(server.shutdown)
        yield port, each_of(arrivals)


def first_free(ports: Sequence[int], arrivals: "SimpleQueue[Arrival]") -> tuple[int, list[Server]]:
    for port in ports:
        try:
            return port, servers_on(port, arrivals)
        except OSError as error:
            cause = error.strerror
    if len(ports) == 1:
        raise Refusal(f"cannot listen on port {ports[0]}: {cause}")
    advice = "close another tool that takes problems, or add a port in the extension's options"
    raise Refusal(f"none of the extension's ports is free ({cause}); {advice} and give --port")


def servers_on(port: int, arrivals: "SimpleQueue[Arrival]") -> list[Server]:
    """Take the port on both addresses of localhost, since a browser may choose either."""
    first = Server("127.0.0.1", port, arrivals)
    try:
        return [first, Server("::1", port, arrivals)]
    except OSError as error:
        if error.errno != errno.EADDRINUSE:  # This machine has no IPv6.
            return [first]
        first.server_close()
        raise


def each_of(arrivals: "SimpleQueue[Arrival]") -> Iterator[Arrival]:
    while True:
        with suppress(Empty):
            yield arrivals.get(timeout=NAP)
