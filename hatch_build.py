"""Compile the default sememe store whenever a wheel is built, for an editable install too."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileStore(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # The store must be written with the same folding and container that will read it.
        sys.path.insert(0, self.root)
        from semsieve.knowledge.compile.store import write_default_store

        store = write_default_store().resolve()
        # Files that git ignores stay out of a wheel unless they are named here.
        build_data["artifacts"].append(f"/{store.relative_to(Path(self.root).resolve()).as_posix()}")
