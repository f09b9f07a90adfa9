"""Giving a command the caller's terminal: over SSH the session does it, and in the shell it is done here."""

import asyncio
import io
import logging
import os
import selectors
import signal
from pathlib import Path

from ..play.lobby import Lobby
from ..screens.entry import Interactive, attend
from ..screens.visit import Visit
from ..store import files
from ..store.site import Account, shell_account
from ..terminal.local import LocalTerminal
from .caller import Caller


def interact(caller: Caller, request: Interactive, folder: Path | None = None) -> Interactive | int:
    if folder or request.any_chain:
        caller.needs_shell("--account" if folder else "--any-chain")
    if not caller.on_the_files:
        return request
    # A ForceCommand cannot be told from a command typed in a shell, so under sshd a game gives no sysop's powers.
    maybe_forced = request.chains and "SSH_CONNECTION" in os.environ and not request.any_chain
    account = caller.account or shell_account(folder, sysop=not maybe_forced)
    assert account.folder
    files.make_folder(account.folder, files.SHARED_FOLDER if folder else files.PRIVATE_FOLDER)
    # The screens tell of everything but a crash, which is printed once the terminal is free.
    crashes = io.StringIO()
    handler = logging.StreamHandler(crashes)
    handler.addFilter(lambda record: bool(record.exc_info))
    logging.getLogger().handlers = [handler]
    # Not epoll, which refuses a plain file as standard input.
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(selectors.SelectSelector())) as runner:
        try:
            return runner.run(_attend(Lobby(caller.site), account, request))
        finally:
            caller.errors.write(crashes.getvalue())


async def _attend(lobby: Lobby, account: Account, request: Interactive) -> int:
    with LocalTerminal() as console:
        visit = asyncio.create_task(attend(Visit(lobby, account, console), request))
        for number in (signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, visit.cancel)
        try:
            return await visit
        except asyncio.CancelledError:
            return 130
        finally:
            await lobby.settle()
