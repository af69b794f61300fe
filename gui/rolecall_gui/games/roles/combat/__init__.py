"""The Roles parts of the fight window."""
