"""The keys and addresses that are kept out. An account's own ban is in its login file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from pathlib import Path

from msgspec import Struct, field

from ..errors import Refusal
from ..text import excerpt
from . import credentials, files
from .checked_json import CheckedJson
from .credentials import Credentials, lasts
from .site import Site


class KeyBan(Struct):
    account: str
    until: float | None  # None is for good
    proved: bool  # if not, the account may have listed a key of somebody else's


class Bans(Struct):
    """Everything that is banned on a site, apart from accounts."""

    keys: dict[str, KeyBan] = field(default_factory=dict)
    addresses: dict[str, float | None] = field(default_factory=dict)  # each network, and until when

    def covers_address(self, address: str) -> bool:
        return any(lasts(until) and is_within(address, network) for network, until in self.addresses.items())

    def covers_key(self, key: str, registering: bool) -> bool:
        ban = self.keys.get(key)
        return bool(ban and lasts(ban.until) and (ban.proved or registering))

    def set_keys(self, name: str, known: Credentials) -> None:
        """Makes the ban on this account's keys agree with the account's own."""
        self.keys = {key: ban for key, ban in self.keys.items() if ban.account != name}
        for key in known.keys if known.is_banned else ():
            if key not in self.keys or key not in known.unproved:
                self.keys[key] = KeyBan(name, known.banned_until, key not in known.unproved)


FORMAT = CheckedJson("BANS", 1, Bans, files.PRIVATE_FILE)


def network_of(text: str) -> IPv4Network | IPv6Network:
    """A lone IPv6 address stands for its /64, which is one subscriber."""
    try:
        return ip_network(text + "/64" if ":" in text and "/" not in text else text, strict=False)
    except ValueError:
        raise Refusal(f"'{excerpt(text, 50)}' is not an address, or a range such as 192.0.2.0/24") from None


def is_within(address: str, network: str) -> bool:
    with suppress(ValueError):  # a Unix user has no address
        parsed = ip_address(address)
        return ((parsed.ipv4_mapped if isinstance(parsed, IPv6Address) else None) or parsed) in ip_network(network)
    return False


def _path(site: Site) -> Path:
    return site.private / "vanna.bans"


def read(site: Site) -> Bans:
    """With no file, as on a site from version 1.0, they are worked out from the accounts."""
    if found := FORMAT.read(_path(site)):
        return found
    bans = Bans()
    for name in credentials.names(site):
        with suppress(files.Damaged):
            if (known := credentials.read(site, name)) and known.is_banned:
                bans.set_keys(name, known)
    return bans


@contextmanager
def changing(site: Site) -> Iterator[Bans]:
    files.make_folder(site.private, files.PRIVATE_FOLDER)
    with site.locked(_path(site)):
        bans = read(site)
        yield bans
        bans.addresses = {network: until for network, until in bans.addresses.items() if lasts(until)}
        FORMAT.write(_path(site), bans)
