"""Rolecall's window and command line. Its modules are internal."""
