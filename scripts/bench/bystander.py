"""Types at an answer prompt through OpenSSH, and prints when each key was sent and how long its echo took.

It is a process of its own, so that it does not wait behind the load that the benchmark is making.
"""

import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle

pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "bufsize": 0}
with suppress(BrokenPipeError), subprocess.Popen(sys.argv[1:], env={"TERM": "xterm-256color"}, **pipes) as ssh:
    for keys, awaited in ((b"", b"move"), (b"a", b"answer")):
        ssh.stdin.write(keys)
        while awaited not in (ssh.stdout.read(65536) or sys.exit()):
            pass
    for key in cycle((b"x", b"\x7f")):
        time.sleep(0.028)  # just within the limit on keys
        sent = time.monotonic()
        ssh.stdin.write(key)
        if not ssh.stdout.read(65536):
            break
        print(sent, 1000 * (time.monotonic() - sent), flush=True)
