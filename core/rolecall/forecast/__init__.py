"""Estimates how a fight will go, by playing it many times under the real rules."""
