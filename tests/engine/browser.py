"""The engine's modules on an empty page, served from loopback, for tests and benchmarks."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.bundling import bundle

_PAGE = b"""<!doctype html><link rel="icon" href="data:,"><script>
async function load(...names) {
  Object.assign(window, await import(`/engine?${names}`));
}
/** Open a game, and keep what its link says in `heard` and `state`. */
async function follow(id) {
  window.heard = [];
  window.link = new LocalLink(id, { store, thinkerFor: null });
  await link.open((message) => heard.push(message) && (window.state = message.state ?? window.state));
}
</script>"""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        names = self.path.partition("?")[2].split(",") if self.path.startswith("/engine?") else []
        code = "".join(f'export * from "./ui/engine/{name}.js";' for name in names)
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript" if names else "text/html")
        self.end_headers()
        self.wfile.write(bundle(code).encode() if names else _PAGE)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def engine_page():
    """Gives the page's address."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
