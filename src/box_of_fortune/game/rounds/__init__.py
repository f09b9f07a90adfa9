"""How each kind of round is played. A new kind is a module here and a line in `engine._KINDS`."""
