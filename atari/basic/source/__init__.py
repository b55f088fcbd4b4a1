"""A file to numbered lines."""
