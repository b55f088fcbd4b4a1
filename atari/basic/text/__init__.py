"""Tokens to text: as LIST prints them (`lister`), as briefly as they can be typed (`short`), or
as their author spelled them (`typed`).
"""
