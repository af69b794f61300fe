"""Rolecall's rules and storage. Its modules are internal: programs use the command line."""

__version__ = "0.1.0"
