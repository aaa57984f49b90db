"""The grader of a handout. Once installed, it runs the copy in the folder that it was installed from.

So a `git pull` needs no new install. No other folder is ever run, since it may be somebody else's.
"""

import json
import os
from pathlib import Path
from urllib.parse import unquote, urlsplit


def _home() -> list[str]:
    for name in ("laby_maze_course", "grader_course"):
        for record in Path(__file__).parent.parent.glob(f"{name}-*.dist-info/direct_url.json"):
            url = urlsplit(json.loads(record.read_bytes())["url"])
            path = f"//{url.netloc}{url.path}" if url.netloc else url.path[os.name == "nt" :]
            engine = Path(unquote(path), ".grader", "grader")
            if url.scheme == "file" and (engine / "__init__.py").is_file():
                return [str(engine)]
    return []


__path__ = _home() or [str(Path(__file__).parent)]
