"""The library file. Every write is one named operation, one transaction and one undo step."""
