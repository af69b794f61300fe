"""What a merge needs from the library: the kinds of record, their differences, and open questions."""
