"""Holds the translation of structured source to what the real Turbo-BASIC XL does with it."""
