"""Failures that are the user's to hear about, as one clear line."""


class Refusal(Exception):
    """What was asked cannot be done. The message says why and, where there is one, the way out."""


def complaint(error: Refusal | OSError) -> str:
    """The line for standard error."""
    first, space, rest = explain(error).partition(" ")
    line = (first.lower() if first.istitle() and first.isalpha() else first) + space + rest
    return f"vanna: {line if '. ' in line else line.removesuffix('.')}"


def explain(error: Refusal | OSError) -> str:
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        return f"{error.filename}: {cause}" if error.filename else cause
    return str(error)
