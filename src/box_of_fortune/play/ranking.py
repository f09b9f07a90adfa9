"""Which high-score table a game belongs on. A local INI must be no way to cheat."""

from pathlib import Path

from ..settings.game import Settings
from ..store import config, files, scores
from ..store.access import to_play
from ..store.puzzle_store import locate
from ..store.site import Account, Site


def differences(site: Site, account: Account, settings: Settings) -> list[str]:
    """The keys that keep this account's games off the shared table."""
    house = config.read(site, None).settings
    ours, theirs = settings.stakes(), house.stakes()
    ours["DATA"], theirs["DATA"] = (
        str(to_play(site, account, settings.data).path),
        str(locate(site, None, house.data).path),
    )
    differing = [name for name in ours if ours[name] != theirs[name]]
    if "TIMEOUT" in differing:
        differing = [name for name in differing if not name.endswith("TIM") and name != "ATTEMPTS"]
    return differing + (["GLOBAL"] if house.global_ and not settings.global_ else [])


def warning(site: Site, account: Account, settings: Settings, hosted: bool = False) -> str:
    """What to tell a player whose score will not go where they might expect; else nothing."""
    if not settings.global_ and not config.read(site, None).settings.global_:
        return ""
    if hosted:
        return "Unranked: with a host, scores go on your own table, not the shared one."
    if keys := differences(site, account, settings):
        return f"Unranked ({account.name}'s own {', '.join(keys)}): scores go on your own table."
    return ""


def shared_scores(site: Site) -> Path:
    return locate(site, None, config.read(site, None).settings.data).beside(scores.FILE_NAME)


def own_scores(folder: Path) -> Path:
    return files.find(folder, scores.FILE_NAME)


def usual_scores(site: Site, account: Account) -> Path | None:
    """Returns the shared table, unless the account's settings keep scores to itself."""
    if config.read(site, account).settings.global_:
        return shared_scores(site)
    return account.folder and own_scores(account.folder)


def sites_scores(site: Site, caller: Account) -> Path | None:
    """Returns the table that the shell means. With GLOBAL off, accounts that turned it on may still share one."""
    return (
        shared
        if (shared := shared_scores(site)).exists() or config.read(site, None).settings.global_
        else usual_scores(site, caller)
    )
