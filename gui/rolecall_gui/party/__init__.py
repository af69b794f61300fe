"""The party overview."""
