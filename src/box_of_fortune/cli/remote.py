"""The way in from SSH. Run as a module, it is the child process that does a long command for an account."""

import fcntl
import io
import os
import re
import shlex
import sys
import termios
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..child import limit_memory
from ..errors import Refusal
from ..store.site import Account, Site
from .caller import Caller
from .main import finish, run

if TYPE_CHECKING:
    from ..screens.entry import Interactive
    from ..server.requests import InChild, Printed

LONGEST_COMMAND = 4000
_HELP = re.compile(r"--help|-[^-]*h")
_QUICK = ("play", "resume", "daily", "table", "join", "watch", "edit", "config", "scores", "stats", "results")


def split(line: str) -> list[str]:
    try:
        if len(line) > LONGEST_COMMAND or "\0" in line:
            raise ValueError(f"it must be text, {LONGEST_COMMAND} characters at most")
        arguments = shlex.split(line)
    except ValueError as fault:
        raise Refusal(f"the command cannot be read: {fault}") from None
    arguments = arguments[os.path.basename("".join(arguments[:1])) == "vanna" :]
    return ["--help"] if arguments in ([], ["help"]) else arguments


def interpret(site: Site, account: Account, line: str) -> "Printed | InChild | Interactive":
    from ..screens.entry import Interactive
    from ..server.requests import InChild, Printed

    try:
        arguments = split(line)
    except Refusal as refusal:
        return Printed(2, "", f"vanna: {refusal}\n")
    # The child also takes what needs a process's own streams: standard input, and click's help.
    if arguments[0] not in _QUICK or arguments[:2] == ["config", "load"] or any(map(_HELP.match, arguments)):
        return InChild(
            [
                sys.executable,
                "-P",
                "-m",
                __name__,
                str(site.root),
                account.name,
                "sysop" if account.sysop else "user",
                *arguments,
            ]
        )
    out, errors = io.StringIO(), io.StringIO()
    caller = Caller(out, errors, account=account)
    caller.site = site
    result = run(arguments, caller)
    if isinstance(result, Interactive):
        return result
    return Printed(result if isinstance(result, int) else 0, out.getvalue(), errors.getvalue())


if __name__ == "__main__":
    root, name, rank, *words = sys.argv[1:]
    limit_memory()
    with suppress(OSError), open("/dev/tty", "rb") as servers_terminal:  # or a password would be asked for there
        fcntl.ioctl(servers_terminal, termios.TIOCNOTTY)
    finish(run(words, Caller(sys.stdout, sys.stderr, Path(root), Site(Path(root)).account(name, rank == "sysop"))))
