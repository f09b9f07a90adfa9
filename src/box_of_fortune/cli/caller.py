"""Who has given a command, and where its output goes."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeVar

import click

from ..errors import Refusal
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
    def __init__(self, out: TextIO, errors: TextIO, root: Path | None = None, account: "Account | None" = None) -> None:
        self.out, self.errors, self.root = out, errors, root
        self.account = account  # who is logged in over SSH; None in the shell

    @cached_property
    def site(self) -> "Site":
        from ..store.site import Site

        return Site.discover(self.root)

    def print(self, *lines: str) -> None:
        self.out.writelines(harmless(line) + "\n" for line in lines)

    def warn(self, *lines: str) -> None:
        self.errors.writelines(harmless(line) + "\n" for line in lines)

    def report(self, as_json: bool, data: object, lines: Iterable[str]) -> None:
        if as_json:
            self.out.write(json.dumps(data, indent=2) + "\n")
        else:
            self.print(*lines)

    def needs_shell(self, what: str) -> None:
        if self.account:
            raise Refusal(f"{what} works only from the command line on the host")

    def needs_sysop(self, what: str) -> None:
        if self.account and not self.account.sysop:
            raise Refusal(f"{what} is for the sysop")

    def subject(self, user: str | None) -> "Account | None":
        """Whose settings or files are meant. None is the site's."""
        if not user or (self.account and self.account.name == user.lower()):
            return self.account
        self.needs_sysop("--user")
        account = self.site.account(user)
        if not account.folder:
            raise Refusal("guests keep nothing")
        return account

    def read(self, name: str) -> tuple[bytes, str]:
        """A file's bytes and what to call it. Over SSH there is only standard input."""
        from ..puzzles.file import read_bytes
        from ..puzzles.rules import MOST_BYTES

        if name != "-":
            if self.account:
                raise Refusal("over SSH, give - and send the file on standard input: ssh ... - < FILE")
            return read_bytes(Path(name)), name
        limit = min(self.site.service().settings.quota * 1_000_000, MOST_BYTES) if self.account else MOST_BYTES
        data = sys.stdin.buffer.read(limit + 1)
        if len(data) > limit:
            raise Refusal(f"{STANDARD_INPUT}: over the limit of {limit // 1_000_000} MB")
        return data, STANDARD_INPUT

    def progress(self, doing: str, long: int = _LONG) -> Callable[[Sequence[T]], Iterable[T]]:
        def track(items: Sequence[T]) -> Iterable[T]:
            if len(items) < long or not self.errors.isatty():
                return items
            import rich.console
            import rich.progress

            return rich.progress.track(items, doing, console=rich.console.Console(file=self.errors), transient=True)

        return track
