"""The Encounter Critical parts of the fight window."""
