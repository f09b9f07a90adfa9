"""When the whole heap is searched for cycles.

That stops everyone for about 0.1 ms a player, and Python would do it many times while a crowd logs in. The only
old cycle that the service leaves is inside asyncssh, one for each closed connection, so those are counted instead.
"""

import gc

_WHEN_QUIET, _QUIET = 100, 20  # closed connections worth a search, with no more than this many open
_REGARDLESS = 2000  # about 50 MB


class GarbageCollector:
    """Decides when to run a full collection."""

    def __init__(self) -> None:
        self._closed = 0

    def take_over(self) -> None:
        gc.collect()
        gc.freeze()  # what has been imported is never walked again
        gc.set_threshold(700, 3, 2**31 - 1)

    def connection_closed(self, still_open: int) -> None:
        self._closed += 1
        if self._closed >= (_WHEN_QUIET if still_open <= _QUIET else max(_REGARDLESS, 2 * still_open)):
            self._closed = 0
            gc.collect()
