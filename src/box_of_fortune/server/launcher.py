"""The first thing that a program on a pty runs:  python -I -S launcher.py PROGRAM ARGUMENT...

It is a program of its own because preexec_fn is unsafe where there are threads. It imports nothing of ours.
"""

import ctypes
import os
import signal
import sys

_PR_CAP_AMBIENT, _PR_CAP_AMBIENT_CLEAR_ALL = 47, 4


def main() -> None:
    os.login_tty(0)  # the pty must be the controlling terminal, or Ctrl-C does nothing
    for number in (signal.SIGPIPE, signal.SIGXFSZ, signal.SIGINT, signal.SIGHUP):  # which Python or nohup ignores
        signal.signal(number, signal.SIG_DFL)
    # The service may have been given a capability, to listen on port 22.
    ctypes.CDLL(None).prctl(_PR_CAP_AMBIENT, *map(ctypes.c_ulong, (_PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0)))
    os.execv(sys.argv[1], sys.argv[1:])


if __name__ == "__main__":
    main()
