"""Random tables, read as books print them."""
