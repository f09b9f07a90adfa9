"""The log: rotated, written off the event loop, and one line an entry whatever users type."""

import io
import logging
import logging.handlers
import os
import queue
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..store import files
from ..store.site import Site
from ..text import harmless

FILE_BYTES, OLD_FILES = 5_000_000, 5


class _OneLine(logging.Formatter):
    """Keeps what users typed from breaking a line of the log."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return harmless(super().formatMessage(record))


class _OwnersFile(logging.handlers.RotatingFileHandler):
    """Opened at the first entry, so that a log which cannot be written stops no game."""

    def _open(self) -> io.TextIOWrapper:
        stream = super()._open()
        files.adopt(self.baseFilename)  # or after one `sudo vanna serve` the service could not write it
        return stream


@contextmanager
def logging_to(site: Site) -> Iterator[None]:
    path = site.log_path
    file = _OwnersFile(path, maxBytes=FILE_BYTES, backupCount=OLD_FILES, encoding="utf-8", delay=True)
    terminal = logging.StreamHandler(sys.stderr)
    terminal.setLevel(logging.WARNING)
    entries: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    handler = logging.handlers.QueueHandler(entries)
    handler.setFormatter(_OneLine("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.raiseExceptions = False  # a full disk must not fill the terminal too
    logging.getLogger().handlers = [handler]
    logging.getLogger("vanna").setLevel(logging.INFO)
    logging.getLogger("asyncssh").setLevel(logging.ERROR)
    writer = logging.handlers.QueueListener(entries, file, terminal, respect_handler_level=True)
    writer.start()
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        logging.getLogger("vanna").warning("%s cannot be written, so nothing is logged; see `vanna check`", path)
    try:
        yield
    finally:
        writer.stop()
        logging.getLogger().handlers = []
