"""Other people's lists. `reader` is the way in; `text` and `documents` bring each kind of file down to rows."""
