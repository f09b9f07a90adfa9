"""The page, as one response. With its style and scripts inside it, a visitor needs one request and no more."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).with_name("page")
_MODULES = ("screen.js", "controls.js", "main.js")  # each comes after those that it imports


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


@cache
def document() -> tuple[dict[str, str], bytes]:
    """Returns the headers and the body."""
    html, style, *modules = ((_FOLDER / name).read_text("utf-8") for name in ("index.html", "page.css", *_MODULES))
    script = re.sub(r"(?m)^import .*\n", "", "".join(modules))
    body = html.replace("<style>", f"<style>{style}").replace("</script>", f"{script}</script>").encode()
    policy = (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return headers, body
