"""How many may come in, and how often they may try."""

import ipaddress
from collections import Counter
from collections.abc import Callable
from typing import Literal

from ..settings.service import ServiceSettings
from .allowance import Allowance, SlowLane

MOST_LOGGING_IN = 1000
_MOST_REMEMBERED = 10_000
# Each is a burst and the seconds in which it comes back. With MAXPERIP above 64 they grow in step.
_RATES = {"password": (60, 600), "account": (128, 3600)}
Attempt = Literal["password", "account"]


def source_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    return (
        str(ipaddress.ip_network((address.partition("%")[0], 64), strict=False))
        if ":" in address and "." not in address
        else address
    )


class Gate:
    def __init__(self, settings: ServiceSettings) -> None:
        self.settings = settings
        self.connections = 0
        self.slow_lane = SlowLane()
        self._from: Counter[str] = Counter()
        self._logging_in: dict[Callable[[], None], None] = {}  # a way to drop each, oldest first
        self._allowances: dict[tuple[Attempt, str], Allowance] = {}

    def admit(self, source: str, drop: Callable[[], None]) -> str:
        """Why not, or nothing."""
        if self.connections >= self.settings.maxusers:
            return "The service is full. Try again soon."
        if 0 < self.settings.maxperip <= self._from[source]:
            return "Too many connections from your address."
        if len(self._logging_in) >= MOST_LOGGING_IN:
            # The oldest goes, not the newest, or stalled handshakes could keep everyone out.
            oldest = next(iter(self._logging_in))
            del self._logging_in[oldest]
            oldest()
        self.connections += 1
        self._from[source] += 1
        self._logging_in[drop] = None
        return ""

    def logged_in(self, drop: Callable[[], None]) -> None:
        self._logging_in.pop(drop, None)

    def release(self, source: str, drop: Callable[[], None]) -> None:
        self.logged_in(drop)
        self.connections -= 1
        self._from[source] -= 1
        if not self._from[source]:
            del self._from[source]

    def take(self, kind: Attempt, source: str) -> bool:
        if not self.settings.maxperip:
            return True
        burst, seconds = _RATES[kind]
        burst *= max(self.settings.maxperip // 64, 1)
        allowance = self._allowances.pop((kind, source), None) or Allowance(burst / seconds, burst)
        self._allowances[kind, source] = allowance
        if len(self._allowances) > _MOST_REMEMBERED:
            del self._allowances[next(iter(self._allowances))]
        return allowance.take()

    def give_back(self, kind: Attempt, source: str) -> None:
        if allowance := self._allowances.get((kind, source)):
            allowance.take(-1)
