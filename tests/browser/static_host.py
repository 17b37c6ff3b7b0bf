"""A plain static host, which serves the app from a sub-path and can be stopped."""

import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from yam.i18n import language
from yam.rules import rules_from_dict
from yam.web.assets import Assets
from yam.web.site import write_site

SUB_PATH = "jeux/yam"
# Three turns, for the tests that are about something else than a game's length.
SHORT = {
    "name": "Éclair",
    "columns": ["libre"],
    "rows": [
        {"name": "6", "pattern": "face", "face": 6},
        {"name": "chance", "pattern": "any", "add": "sum"},
        {"name": "yam", "pattern": "alike", "count": 5, "points": 50},
    ],
}


class _Files(SimpleHTTPRequestHandler):
    wbufsize = -1

    def end_headers(self):
        if self.path != f"/{SUB_PATH}":  # A browser may keep the redirect to the folder.
            self.send_header("Cache-Control", self.server.cache_control)
        super().end_headers()

    def send_head(self):
        del self.headers["If-Modified-Since"]  # Two versions may be published within one second.
        return super().send_head()

    def log_message(self, *_):
        pass


class _Listener(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        pass  # Browsers hang up.


@cache
def _assets(*house_rules):
    return Assets(house_rules)


class StaticHost:
    def __init__(self, root, cache_control="no-store"):
        """By default, only the app's own keeping can work offline."""
        self._cache_control = cache_control
        self.root, self.folder, self.port, self._listener = root, root / SUB_PATH, 0, None

    @property
    def url(self):
        """Browsers trust this address as they trust HTTPS."""
        return f"http://127.0.0.1:{self.port}/{SUB_PATH}/"

    def publish(self, *house_rules):
        assets = _assets(*map(rules_from_dict, house_rules))
        write_site(self.folder, assets, language("fr"))
        return assets.version

    def start(self):
        self._listener = _Listener(("127.0.0.1", self.port), partial(_Files, directory=self.root))
        self.port, self._listener.cache_control = self._listener.server_port, self._cache_control
        threading.Thread(target=self._listener.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def stop(self):
        self._listener.shutdown()
        self._listener.server_close()
