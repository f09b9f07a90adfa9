"""What may be believed of a request: where it is from, and whether it was sent by our own page."""

import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from ...settings.service import ServiceSettings
from ...store.bans import is_within


def _is_proxy(address: str, settings: ServiceSettings) -> bool:
    return any(is_within(address, network) for network in settings.proxy.split(",") if network)


def _is_loopback(host: str | None) -> bool:
    return host == "localhost" or any(is_within(host or "", network) for network in ("127.0.0.0/8", "::1"))


def visitors_address(peer: str, forwarded_for: list[str], settings: ServiceSettings) -> str:
    """Each proxy adds the address that it saw, so the list is believed from its end, for as long as that is a proxy."""
    address, hops = peer, ",".join(forwarded_for).split(",")
    with suppress(ValueError):
        while hops and _is_proxy(address, settings):
            address = str(ipaddress.ip_address(hops.pop().strip()))
    return address


def is_our_page(origin: str, host: str, peer: str, settings: ServiceSettings) -> bool:
    with suppress(ValueError):
        page, public = urlsplit(origin.lower()), urlsplit(settings.weburl.lower())
        if settings.weburl and page[:2] == public[:2]:
            return True
        # Another site can point its own name at 127.0.0.1, to reach a server that listens only there.
        rebound = _is_loopback(peer) and not _is_proxy(peer, settings) and not _is_loopback(page.hostname)
        return bool(host) and page.netloc == host.lower() and not rebound
    return False


def is_private(origin: str, peer: str) -> bool:
    """Says whether a password from that page has crossed no network unencrypted."""
    page = urlsplit(origin)
    return page.scheme == "https" or (_is_loopback(page.hostname) and _is_loopback(peer))
