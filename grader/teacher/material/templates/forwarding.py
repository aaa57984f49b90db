"""The grader of a handout. Once installed, it runs the copy in the folder that it was installed from.

So a `git pull` needs no new install. No other folder is ever run, since it may be somebody else's.
"""

import json
import os
from pathlib import Path
from urllib.parse import unquote, urlsplit


def _engine() -> Path:
    here = Path(__file__).parent
    # Handouts of two courses replace each other's files, and leave both records.
    records = sorted(here.parent.glob("*_course-*.dist-info/direct_url.json"), key=os.path.getmtime)
    url = urlsplit(json.loads(records[-1].read_bytes())["url"] if records else "")
    path = f"//{url.netloc}{url.path}" if url.netloc else url.path[os.name == "nt" :]
    engine = Path(unquote(path), ".grader", "grader")
    return engine if url.scheme == "file" and (engine / "__init__.py").is_file() else here


__path__ = [str(_engine())]
