"""Play by post, outside a fight: writing a post, and copying rolls and the party's status."""
