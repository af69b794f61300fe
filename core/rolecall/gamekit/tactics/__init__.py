"""Playing turns without a person: weighing abilities against a plain attack, and playing real turns so."""
