"""The programs that CHAIN may name: what each may touch, and how it is started."""
