"""Lints and type-checks every script that runs in a browser. With --write, it formats the workbench's first."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from grader.core.install.package import PACKAGE
from grader.core.texts import Texts
from grader.teacher.material.workbench.compiling import SCRIPTS
from grader.teacher.material.workbench.tools import Tools

COMPILER = {
    **dict.fromkeys(("strict", "noEmit", "allowJs", "checkJs", "skipLibCheck", "noUnusedLocals"), True),
    **dict.fromkeys(("allowImportingTsExtensions", "resolveJsonModule"), True),
    "moduleDetection": "force",  # each script has names of its own
    "module": "preserve",
    "target": "es2024",
    "types": ["node", "emscripten"],
}
FINE_IN_PLAIN = ("noRedundantUseStrict", "noAssignInExpressions")  # these scripts are no modules


def main() -> int:
    tools = Tools(lambda message: print(Texts("en").say(message)), for_checking=True)

    def run(tool: str, *arguments: object, folder: Path = PACKAGE.parent) -> int:
        return subprocess.run([tools.program, tools.modules / tool, *map(str, arguments)], cwd=folder).returncode

    biome, plain = "@biomejs/biome/bin/biome", sorted(PACKAGE.rglob("*.js"))
    codes = [
        run(biome, "check", "--error-on-warnings", "--indent-style=space", "--line-width=120", *sys.argv[1:], SCRIPTS),
        run(biome, "lint", "--error-on-warnings", *(f"--skip=suspicious/{rule}" for rule in FINE_IN_PLAIN), *plain),
    ]
    with tempfile.TemporaryDirectory(dir=tools.folder) as scratch:  # from there, the packages' types are found
        for path in (*plain, *SCRIPTS.rglob("*.ts")):
            copy = Path(scratch, path.relative_to(PACKAGE.parent))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
        Path(scratch, "tsconfig.json").write_text(json.dumps({"compilerOptions": COMPILER}))
        codes.append(run("typescript/bin/tsc", folder=Path(scratch)))
    return int(any(codes))


if __name__ == "__main__":
    sys.exit(main())
