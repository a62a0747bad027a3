"""The explorer's web server. It listens on loopback only, and writes no files."""

import json
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from cw.errors import InputError
from cw.views.explorer import Explorer

ASSETS = Path(__file__).with_name("assets")
_FILES = {
    "/": ("explorer.html", "text/html"),
    "/explorer.js": ("explorer.js", "text/javascript"),
    "/drawing.js": ("drawing.js", "text/javascript"),
    "/style.css": ("style.css", "text/css"),
}


def serve(explorer: Explorer, port: int = 0) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            # Another site must not reach the graph, whether by name (DNS rebinding) or through the browser.
            local = urlsplit(f"//{self.headers['Host']}").hostname in ("127.0.0.1", "localhost")
            url = urlsplit(self.path)
            if not local or (url.path != "/" and self.headers["Sec-Fetch-Site"] in ("cross-site", "same-site")):
                return self.send_error(HTTPStatus.FORBIDDEN)
            query = dict(parse_qsl(url.query))
            try:
                if url.path in _FILES:
                    return self._send((ASSETS / _FILES[url.path][0]).read_text(encoding="utf-8"), _FILES[url.path][1])
                if url.path == "/table":
                    return self._send(explorer.table(int(query["result"]), query["kind"]), "text/plain")
                answer = _answer(explorer, url.path, query)
            except InputError as error:
                answer = {"error": str(error)}
            except (ValueError, LookupError, TypeError):
                return self.send_error(HTTPStatus.BAD_REQUEST)
            return self._send(json.dumps(answer), "application/json")

        def _send(self, text: str, kind: str) -> None:
            body = text.encode()
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    return ThreadingHTTPServer(("127.0.0.1", port), Handler)


def _answer(explorer: Explorer, path: str, query: dict[str, str]) -> Any:
    match path:
        case "/state":
            return explorer.state()
        case "/cluster":
            return explorer.cluster(json.loads(query["options"]))
        case "/search":
            return explorer.search(query.get("text", ""))
        case "/view":
            return explorer.view(int(query.pop("result")), **query)
    raise LookupError(path)
