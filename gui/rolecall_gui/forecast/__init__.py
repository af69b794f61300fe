"""How a fight is likely to go, and the encounters that a GM prepares with that in view."""
