"""Failures that are the user's to hear about, as one clear line."""

import os


class Refusal(Exception):
    """What was asked cannot be done. The message says why and, where there is one, the way out."""


def explain(error: Refusal | OSError, whole_path: bool = False) -> str:
    """A file is named without its folders unless asked: the host's paths are not for players to see."""
    if not isinstance(error, OSError):
        return str(error)
    cause = error.strerror or str(error)
    if not error.filename:
        return cause
    return f"{error.filename if whole_path else os.path.basename(str(error.filename))}: {cause}"


def complaint(error: Refusal | OSError, whole_path: bool = False) -> str:
    """Returns the line for standard error."""
    first, space, rest = explain(error, whole_path).partition(" ")
    line = (first.lower() if first.istitle() and first.isalpha() else first) + space + rest
    return f"vanna: {line if '. ' in line else line.removesuffix('.')}"
