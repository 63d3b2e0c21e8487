"""Documents for tests that go through the whole product."""

import numpy as np

from gaussviz.controllers.loading import example_document, new_document, starting_document, with_topic
from gaussviz.topics import TOPICS, active_topic


def every_topic():
    """Each with every line of its derivation."""
    own = {"data": "faithful", "mixture": "iris", "spectrum": "wine"}
    starts = [
        with_topic(example_document(own[name]) if name in own else starting_document(), name)
        for name in TOPICS
    ]
    others = map(
        example_document, ("chain", "ellipsoid", "iris-4d", "not-a-covariance", "impossible-correlations")
    )
    for document in (*starts, *others, new_document(np.eye(1))):
        for line in range(len(active_topic(document).lines_now(document)) or 1):
            yield document.amended("view", line=line)
