"""The engine's modules on an empty page, served from loopback, for tests and benchmarks."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.engine.node import HERE

_PAGE = b"""<!doctype html><link rel="icon" href="data:,"><script>
async function load(...names) {
  for (const module of await Promise.all(names.map((name) => import(`/engine/${name}.js`))))
    Object.assign(window, module);
}
/** Open a game, and keep what its link says in `heard` and `state`. */
async function follow(id) {
  window.heard = [];
  window.link = new LocalLink(id, { store, thinkerFor: null });
  await link.open((message) => heard.push(message) && (window.state = message.state ?? window.state));
}
</script>"""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments):
        super().__init__(*arguments, directory=HERE.parents[1] / "src/yam/web/static/js")

    def do_GET(self):
        if self.path != "/":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(_PAGE)
        return None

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
