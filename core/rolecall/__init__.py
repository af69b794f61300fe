"""Rolecall's rules and storage. Only `rolecall.api` is public."""

__version__ = "0.3.0"
