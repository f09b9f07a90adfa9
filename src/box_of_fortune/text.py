"""Text from outside, made safe to show; and the few ways we word numbers."""

from anyascii import anyascii


def decode(data: bytes) -> str:
    """Goes by the byte-order mark, then tries UTF-8, then Windows-1252."""
    from bs4.dammit import UnicodeDammit  # slow to import, and many commands read no text

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def count_lines(text: str) -> int:
    """Counts line ends without splitting, which for a huge file would take gigabytes."""
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them, without a final Ctrl-Z."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    del lines[len(lines) - (not lines[-1]) :]
    if lines and lines[-1].endswith("\x1a"):
        lines[-1:] = filter(None, [lines[-1].rstrip("\x1a")])
    return lines


def harmless(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def to_ascii(text: str) -> str:
    """Harmless ASCII with single spaces: one cell a character on every terminal."""
    return harmless(" ".join(anyascii(text).split()))


def one_cell_each(text: str) -> str:
    """The nearest ASCII character for each one, so that a cursor can be placed in it."""
    return text if text.isascii() else "".join(anyascii(character)[:1] or " " for character in text)


def excerpt(text: str, most: int = 60) -> str:
    return harmless(text if len(text) <= most else text[: most - 3] + "...")


def dollars(amount: int) -> str:
    return f"${amount:,}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def as_sentence(text: str) -> str:
    """A refusal worded for after `vanna:`, to stand alone on a screen."""
    first = text.partition(" ")[0]
    return (text[0].upper() + text[1:] if first.isalpha() else text) + ("" if text.endswith((".", "!", "?")) else ".")
