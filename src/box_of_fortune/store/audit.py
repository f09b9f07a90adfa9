"""A line in the site's log for each thing that a sysop does, whether or not a server is running."""

import os
import time
from contextlib import suppress

from ..text import excerpt
from . import files
from .site import Account, Site, unix_user


def note(site: Site, account: Account | None, what: str) -> None:
    """With no account, it is whoever has given the command in the shell."""
    who = account.name if account and not account.in_shell else f"{unix_user(os.getuid())} on the host"
    if not account and (sudoer := os.environ.get("SUDO_USER")):
        who = f"{sudoer}, by sudo as {who}"
    line = f"{time.strftime('%Y-%m-%d %H:%M:%S')} INFO sysop {excerpt(who)}: {excerpt(what, 300)}\n"
    with suppress(OSError), site.log_path.open("a", encoding="utf-8") as log:
        log.write(line)
        files.adopt(site.log_path)
