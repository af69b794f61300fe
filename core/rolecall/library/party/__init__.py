"""The party: its members, their money and gear, and what they do together."""
