"""A fight's inbox: the pasted posts, their reading, and resolving the round."""
