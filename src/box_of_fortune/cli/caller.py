"""Who has given a command, and where its output goes."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeVar

import click

from ..errors import Refusal, complaint
from ..frames import SENT_FILE
from ..text import harmless

if TYPE_CHECKING:
    from ..store.site import Account, Site

T = TypeVar("T")
STANDARD_INPUT = "standard input"
_LONG = 50_000  # lines, about a third of a second

json_option = click.option("--json", "as_json", is_flag=True, help="Report in JSON.")
plain_option = click.option("--plain", is_flag=True, help="Sentences, for screen readers and scripts.")
yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")
user_option = click.option("--user", metavar="NAME", help="That account's, not the site's. For the sysop.")


class Caller:
    """Who gave a command, the site that they mean, and where its output goes."""

    def __init__(self, out: TextIO, errors: TextIO, root: Path | None = None, account: "Account | None" = None) -> None:
        self.out, self.errors, self.root = out, errors, root
        self.account = account  # who is logged in; None in the shell

    @cached_property
    def site(self) -> "Site":
        """Refuses where there is no site, or a command would seem to work on an empty one."""
        from ..store.site import find_site

        site = find_site(self.root)
        if not (site.exists or (site.root.is_dir() and not any(site.root.iterdir()))):
            raise Refusal(f"there is no site at {site.root}; name yours with --root DIR, or make one with `vanna init`")
        return site

    def allow_new_site(self) -> "Site":
        """For a command that makes a site, or needs none."""
        from ..store.site import find_site

        if self.on_the_files:
            self.site = find_site(self.root, may_make=True)
        return self.site

    def become_player(self) -> None:
        """For someone whom sshd has confined to the game: they may do only what a player may over SSH."""
        from ..store.site import shell_account

        self.account = shell_account(None, sysop=False)

    @property
    def on_the_files(self) -> bool:
        """Says whether this is the caller's own process, and not the server or a child of its."""
        return not self.account or self.account.in_shell

    @property
    def is_off_the_hosts_site(self) -> bool:
        """Says whether the site is the caller's own only because they cannot write the host's."""
        from ..store.site import INSTALLED, Site, named_site

        return not named_site(self.root) and Site(INSTALLED).exists and self.site.root != INSTALLED

    def write(self, text: Iterable[str]) -> None:
        with suppress(BrokenPipeError):  # as after `| head`; the exit status must still be the command's own
            self.out.writelines(text)

    def print(self, *lines: str) -> None:
        self.write(harmless(line) + "\n" for line in lines)

    def log(self, what: str) -> None:
        """Notes what a sysop has done. What players do to their own things is not logged."""
        from ..store import audit

        if not self.account or self.account.sysop:
            audit.note(self.site, self.account, f"{click.get_current_context().command_path[6:]}: {what}")

    def changed(self, *lines: str, logged: str = "", quietly: bool = False) -> None:
        """Reports a change and, in the shell, the site. `logged` replaces a first line that holds an answer."""
        self.log(logged or lines[0])
        self.print(*filter(None, lines), *([] if self.account or quietly else [f"The site is {self.site.root}."]))

    def warn(self, *lines: str) -> None:
        self.errors.writelines(harmless(line) + "\n" for line in lines)

    def complain(self, error: Refusal | OSError) -> None:
        site = vars(self).get("site")  # only if the command has got as far as finding one
        if (
            isinstance(error, PermissionError)
            and site
            and site.puzzles.exists()
            and not os.access(site.puzzles, os.X_OK)
        ):
            error = Refusal("only the sysop can use the site's files, and a player's commands need the server running")
        self.warn(complaint(error, whole_path=not self.account))

    def report(self, as_json: bool, data: object, lines: Iterable[str]) -> None:
        self.write([json.dumps(data, indent=2), "\n"] if as_json else (harmless(line) + "\n" for line in lines))

    def confirm(self, question: str) -> None:
        """Raises Refusal unless the answer is yes. A script has nobody to ask, and must say --yes."""
        try:
            if not click.confirm(question):
                raise Refusal("nothing was deleted")
        except click.Abort:
            self.print("")
            raise Refusal("nothing was deleted; give --yes to go ahead unasked") from None

    def needs_shell(self, what: str) -> None:
        if self.account:
            raise Refusal(f"{what} works only from the command line on the host")

    def needs_sysop(self, what: str) -> None:
        if self.account and not self.account.sysop:
            raise Refusal(f"{what} is for the sysop")
        if not self.account and self.is_off_the_hosts_site and not self.site.has_been_served:
            raise Refusal(f"{what} is for the sysop, under sudo; for your own site, give --root {self.site.root}")

    def needs_power_over(self, name: str, what: str) -> None:
        from ..store import credentials

        self.needs_sysop(what)
        if self.account and (known := credentials.read(self.site, name)) and known.sysop:
            self.needs_shell("changing another sysop's account")

    def subject(self, user: str | None) -> "Account | None":
        """Whose settings or files are meant. None is the site's."""
        if not user or (self.account and self.account.name == user.lower()):
            return self.account
        self.needs_sysop("--user")
        account = self.site.account(user)
        if not account.folder:
            raise Refusal("guests keep nothing")
        if not (account.folder.exists() or os.path.exists(self.site.login_path(user))):
            self.warn(f"vanna: there is no account named {account.name} yet")  # settings may be made ready for one
        return account

    def read(self, name: str) -> tuple[bytes, str]:
        """A file's bytes and what to call it. Over SSH there is only standard input."""
        from ..puzzles.file import read_bytes
        from ..puzzles.rules import MOST_BYTES

        sent = bool(self.account) and name == os.environ.get(SENT_FILE)
        if name != "-" and not sent:
            if self.account:
                raise Refusal("over SSH, give - and send the file on standard input: ssh ... - < FILE")
            return read_bytes(Path(name)), name
        limit = min(self.site.service().settings.quota * 1_000_000, MOST_BYTES) if self.account else MOST_BYTES
        data = sys.stdin.buffer.read(limit + 1)
        if len(data) > limit:
            raise Refusal(f"{STANDARD_INPUT}: over the limit of {limit // 1_000_000} MB")
        return data, name if sent else STANDARD_INPUT

    def progress(self, doing: str, long: int = _LONG) -> Callable[[Sequence[T]], Iterable[T]]:
        def track(items: Sequence[T]) -> Iterable[T]:
            if len(items) < long or not self.errors.isatty():
                return items
            import rich.console
            import rich.progress

            return rich.progress.track(items, doing, console=rich.console.Console(file=self.errors), transient=True)

        return track
