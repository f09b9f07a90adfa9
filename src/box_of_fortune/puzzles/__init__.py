"""Puzzle and prize files as text and bytes: what may be in them, reading, checking and importing."""
