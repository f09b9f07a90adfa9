"""Running a program on this process's own terminal."""

import signal
import subprocess
from collections.abc import Mapping
from pathlib import Path


def run_in_foreground(command: list[str], variables: Mapping[str, str], folder: Path | None) -> int:
    """Returns its exit status, as a shell would give it."""
    previous = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the program's now
    try:
        status = subprocess.call(command, env=dict(variables), cwd=folder)
    finally:
        signal.signal(signal.SIGINT, previous)
    return status if status >= 0 else 128 - status
