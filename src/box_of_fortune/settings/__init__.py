"""Settings as text and values: the tables of keys, the INI syntax and the cascade. No files here."""
