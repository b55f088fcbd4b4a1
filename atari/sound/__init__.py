"""POKEY's sound: from its registers, frame by frame, to notes (`notes`) and to audio (`wav`)."""
