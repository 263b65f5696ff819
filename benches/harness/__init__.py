"""Runs Tiltyard beside its peers, and beside itself on harder work."""
