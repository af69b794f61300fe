"""General widgets, which depend on no particular game and never open the library."""
