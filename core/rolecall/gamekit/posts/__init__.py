"""Play by post: what a game lets a player post, the inbox, and resolving a round."""
