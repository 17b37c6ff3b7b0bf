"""`yam`, started afresh each time that it is killed.

Forking after the imports spares each life a second of them. SIGTERM ends the current life and the series.
"""

import os
import signal

import yam.server.app
import yam.server.running  # noqa: F401
from yam.cli import main

while life := os.fork():
    signal.signal(signal.SIGTERM, lambda *_: os.kill(life, signal.SIGTERM))
    if os.waitstatus_to_exitcode(os.waitpid(life, 0)[1]) != -signal.SIGKILL:
        raise SystemExit
signal.signal(signal.SIGTERM, signal.SIG_DFL)
main()
