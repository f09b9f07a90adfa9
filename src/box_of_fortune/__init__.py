"""Box of Fortune. docs/architecture.md is the tour."""
