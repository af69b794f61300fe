"""Tables of records that can be edited."""
