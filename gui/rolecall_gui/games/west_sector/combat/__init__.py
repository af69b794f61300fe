"""The West Sector parts of the fight window."""
