"""A site on disk. Everything here blocks, so the server calls it in a thread."""
