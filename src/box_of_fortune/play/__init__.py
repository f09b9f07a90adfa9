"""Tables in progress: this carries out what the `table` machine asks for, and connects screens to it."""
