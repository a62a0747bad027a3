"""The web server of the explorer and the labelling page. It listens on loopback only, and serves no other site."""

import json
import threading
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from cw.errors import InputError

ASSETS = Path(__file__).with_name("assets")
MOST_BODY_BYTES = 1 << 20
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}

#: Takes a request's fields. A string that it returns is sent as plain text, and anything else as JSON.
Route = Callable[[dict[str, Any]], Any]


@dataclass(frozen=True)
class Site:
    #: The file in `ASSETS` that is served at /.
    page: str
    #: By path. These answer GET, and get the query's fields.
    reads: Mapping[str, Route]
    #: By path. These answer POST from the page itself, and get its JSON object.
    writes: Mapping[str, Route] = field(default_factory=dict)


class Server(ThreadingHTTPServer):
    def __init__(self, site: Site, port: int = 0) -> None:
        self.site = site
        self.turn = threading.Lock()  # routes run one at a time, so they need no locks of their own
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise InputError(f"cannot listen on port {port} ({error.strerror}); choose another `port`") from error

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def run(self, browser: bool) -> None:
        """Serve until Ctrl-C, and open the page if `browser` is set."""
        if browser:
            threading.Thread(target=webbrowser.open, args=[self.address], daemon=True).start()
        with self, suppress(KeyboardInterrupt):
            self.serve_forever()


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        url, site = urlsplit(self.path), self.server.site
        assets = {f"/{file.name}": file for file in ASSETS.iterdir() if file.suffix in _MEDIA_TYPES}
        # Another site may link to the page, but may not ask for what is behind it.
        if not self._is_addressed_to_us() or (url.path != "/" and self._is_from_another_site()):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif url.path == "/":
            self._send((ASSETS / site.page).read_bytes(), "text/html")
        elif url.path in assets:
            self._send(assets[url.path].read_bytes(), _MEDIA_TYPES[assets[url.path].suffix])
        else:
            self._answer(lambda: site.reads[url.path](dict(parse_qsl(url.query))))

    def do_POST(self) -> None:
        # A browser lets another site send JSON only with the server's leave, which is never given.
        is_json = self.headers.get_content_type() == "application/json"
        length = self.headers.get("Content-Length", "")
        if not self._is_addressed_to_us() or self._is_from_another_site() or not is_json:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif not length.isdecimal() or int(length) > MOST_BODY_BYTES:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            body = self.rfile.read(int(length))
            self._answer(lambda: self.server.site.writes[self.path](dict(json.loads(body))))

    def _is_addressed_to_us(self) -> bool:
        """Another site can point its own name at this machine (DNS rebinding)."""
        return self.headers.get("Host", "").partition(":")[0] in ("127.0.0.1", "localhost")

    def _is_from_another_site(self) -> bool:
        has_other_origin = self.headers["Origin"] not in (None, f"http://{self.headers['Host']}")
        return has_other_origin or self.headers["Sec-Fetch-Site"] in ("cross-site", "same-site")

    def _answer(self, route: Callable[[], Any]) -> None:
        try:
            with self.server.turn:
                answer = route()
        except (InputError, OSError) as error:
            answer = {"error": str(error)}
        except (ValueError, LookupError, TypeError):
            return self.send_error(HTTPStatus.BAD_REQUEST)
        if isinstance(answer, str):
            return self._send(answer.encode(), "text/plain")
        return self._send(json.dumps(answer).encode(), "application/json")

    def _send(self, body: bytes, media_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass
