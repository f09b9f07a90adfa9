"""The command tree, for the shell and for SSH alike. Thin, and it imports only what a command needs."""
