"""The log: rotated, written off the event loop, and one line an entry whatever users type."""

import logging
import logging.handlers
import queue
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..store.site import Site
from ..text import harmless

FILE_BYTES, OLD_FILES = 5_000_000, 5


class _OneLine(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return harmless(super().formatMessage(record))


@contextmanager
def logging_to(site: Site) -> Iterator[None]:
    file = logging.handlers.RotatingFileHandler(
        site.private / "vanna.log", maxBytes=FILE_BYTES, backupCount=OLD_FILES, encoding="utf-8"
    )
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
    try:
        yield
    finally:
        writer.stop()
        logging.getLogger().handlers = []
