"""Which puzzle file a command means, and who may list or change it."""

from ..errors import Refusal
from ..settings.cascade import checked_value
from ..settings.game import OWN_OR_SHARED
from . import config
from .puzzle_store import PuzzleStore, locate
from .site import Account, Site


def requested(site: Site, account: Account | None, data: str | None) -> PuzzleStore:
    """The file that someone has named or, if they named none, the one that their DATA means."""
    if data:
        checked_value("DATA", data, local=account is not None)
    return locate(site, account, data or config.read(site, account).settings.data)


def to_manage(site: Site, account: Account | None, data: str | None, own: bool = False) -> PuzzleStore:
    """The file to list or edit. Shared ones are for the shell (no account) and sysops; others get their own."""
    store = requested(site, account, data)
    if not account or store.owner or (account.sysop and not own):
        return store
    if not account.folder:
        raise Refusal("guests keep no files; log in with a name of your own")
    if data and not OWN_OR_SHARED.fullmatch(data):
        raise Refusal("the shared puzzle files are the sysop's")
    return PuzzleStore(site, account.folder, store.name, account)


def to_play(site: Site, account: Account, data: str) -> PuzzleStore:
    """The file that a game would draw from. An account's own does not hide one that the sysop has pinned."""
    return locate(site, None if "DATA" in site.service().pinned else account, data)
