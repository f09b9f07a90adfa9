"""Keeps the account `hog` at every limit until it is killed.  hog.py PORT KEY

It is a process of its own, at the lowest priority, so that its work as a client does not count against the server.
"""

import asyncio
import os
import sys

import asyncssh
import load
from harness import tag

# Each command, with how many sessions run it and what they type.
WORK = {
    "config set BEEP off": (16, b""),
    "play --bots hard,hard,hard,hard,hard": (8, b""),
    "play --players X": (8, b"ax\x7f" * 300_000),
    "play --players Y": (4, b"?q" * 500_000),
    "play --players Z --plain": (8, b"solve\nno\n" * 100_000),
    "edit BIG": (4, b"".join(b"\x0eNEW %s\rX\rAB\x15" % tag(n).encode() for n in range(200))),
    "simulate --bots hard,hard --games 2000": (2, b""),
    "user passwd": (6, b""),
    "watch BBBBB": (8, b""),
}


async def again_and_again(options, command, keys):
    while True:
        async with asyncssh.connect("127.0.0.1", int(sys.argv[1]), username="hog", options=options) as connection:
            channel, _ = await connection.create_session(
                asyncssh.SSHClientSession, command, term_type="xterm", encoding=None
            )
            if not channel.is_closing():
                channel.write(keys)
            await channel.wait_closed()


async def main():
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    options = asyncssh.SSHClientConnectionOptions(load.OPTIONS, client_keys=[sys.argv[2]])
    print("starting", flush=True)
    await asyncio.gather(
        *(again_and_again(options, command, keys) for command, (many, keys) in WORK.items() for _ in range(many))
    )


load.run(main())
