"""The plain face: sentences and prompts, for screen readers and scripts."""
