"""For test_interruptions.py: the app saves and autosaves, and is killed at its nth change to a file."""

import os
import signal
import sys
from itertools import count
from pathlib import Path

from gaussviz import app
from gaussviz.controllers.loading import example_document, starting_document
from gaussviz.controllers.scenes import open_scene
from gaussviz.files.scene import scene_bytes


def work(folder, fatal):
    os.environ["XDG_STATE_HOME"] = str(folder)
    app.application("en")
    old, new = folder / "old.gaussviz", folder / "new.gaussviz"
    window = app.open_window(open_scene(old), starting_document(), old)
    window.autosave.flush()
    events = count()

    def watch(event, arguments):
        writes = event in ("os.rename", "os.remove") or (event == "open" and arguments[1] in ("w", "x"))
        if writes and str(folder) in str(arguments[0]) and next(events) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    window.scenes.open(new)
    window.autosave.flush()
    window.session.do(lambda document: document.amended("samples", count=77))
    window.scenes.save()
    window.autosave.flush()


if __name__ == "__main__":
    files = {
        name: scene_bytes(example_document(each)) for name, each in (("old", "negative"), ("new", "faithful"))
    }
    for fatal in count():
        (folder := Path(sys.argv[1], str(fatal))).mkdir()
        for name, content in files.items():
            (folder / f"{name}.gaussviz").write_bytes(content)
        if not (child := os.fork()):  # which spares each run the imports
            work(folder, fatal)
            os._exit(0)
        if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
            sys.exit(status)
