"""Text from outside, made safe to show; and the few ways we word numbers."""

from anyascii import anyascii

from .errors import Refusal


def decode(data: bytes, name: str) -> str:
    import charset_normalizer  # slow to import, and many commands read no text

    matches = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    # Not best(), which takes the UTF-8 of PIñATA for Windows-1252 because that looks more like capitals.
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None:
        raise Refusal(f"{name}: the encoding is not UTF-8, marked UTF-16 or Windows-1252; save it as UTF-8")
    return str(match)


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
