"""The SSH service. A connection passes through wire, gate, login and session, in that order."""
