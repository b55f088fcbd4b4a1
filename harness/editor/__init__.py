"""The ways in for an editor. They translate, and what they know comes from the packages below."""

__all__: list[str] = []
