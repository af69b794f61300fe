"""Roles, a space-opera variant of Risus."""
