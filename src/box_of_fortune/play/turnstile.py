"""Keeps a burst of work from holding up everyone's keys."""

import asyncio
from collections import deque

_AT_A_TIME = 4  # each is a move or a redraw, of well under a millisecond


class Turnstile:
    """Lets a few tasks through in each pass of the event loop, which reads its sockets between passes."""

    def __init__(self) -> None:
        self._passed = 0
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def wait(self) -> None:
        loop = asyncio.get_running_loop()
        if not self._passed:
            loop.call_soon(self._next_pass)
        if self._passed < _AT_A_TIME:
            self._passed += 1
        else:
            self._waiting.append(turn := loop.create_future())
            await turn

    def _next_pass(self) -> None:
        self._passed = 0
        while self._waiting and self._passed < _AT_A_TIME:
            if not (turn := self._waiting.popleft()).done():
                turn.set_result(None)
                self._passed += 1
        if self._passed:
            asyncio.get_running_loop().call_soon(self._next_pass)
