"""What watches a run without changing it: coverage, the profile, and films."""
