"""Keys in and cells out, for any terminal. Knows nothing of the game."""
