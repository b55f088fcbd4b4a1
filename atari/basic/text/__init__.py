"""Tokens to text: as LIST prints them (`lister`), or as briefly as they can be typed (`short`)."""
