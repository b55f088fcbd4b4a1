"""`check` for a text that is being typed: again after each edit, and while lines are broken.

`reviewer` runs the tokenizer and the checks. If lines are broken, `recovery` leaves them out so
that the rest can be judged. `memory` keeps what was worked out about each line. `extents` says how
much text a finding is about, and `fixes` how to mend it where that is certain.
"""

from atari.basic.review.extents import extent
from atari.basic.review.fixes import Fix, fix
from atari.basic.review.reviewer import Review, Reviewer

__all__ = ["Fix", "Review", "Reviewer", "extent", "fix"]
