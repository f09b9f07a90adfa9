"""How long a person waits. Computers' moves go faster the longer it is since a person's."""

from collections.abc import Iterator

from ...game.view import View

Frames = Iterator[float]  # the seconds to hold each frame

_AT_LEISURE = 2.0  # seconds of waiting before the speeding up begins
_DOUBLING = 2.0  # seconds more, by which it is twice as fast
_FASTEST = 4


class Reading(float):
    """The seconds of a frame that has something to read, so it is never shortened."""


class Pace:
    """Counts in an animation's own seconds, not by the clock, so that every screen at a table keeps step."""

    __slots__ = ("_hurried", "_waited")

    def __init__(self) -> None:
        self._waited, self._hurried = 0.0, False

    def hurry(self) -> None:
        """A key has skipped an animation. If it was a computer's, the rest go at full speed."""
        self._hurried = self._waited > 0

    def apply(self, frames: Frames, before: View) -> Frames:
        if before.rules.is_party or before.is_race or (before.phase != "deal" and not before.player.level):
            self._waited, self._hurried = 0, False
            return frames
        return frames if before.in_bonus else self._quickened(frames)

    def _quickened(self, frames: Frames) -> Frames:
        for seconds in frames:
            if not isinstance(seconds, Reading):
                seconds /= (
                    _FASTEST if self._hurried else min(1 + max(self._waited - _AT_LEISURE, 0) / _DOUBLING, _FASTEST)
                )
            self._waited += seconds
            yield seconds
