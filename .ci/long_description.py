"""A build hook that turns the README into the package's description.

PyPI can't follow a link to a file of the repository. The publish workflow sets
BOARDKIT_REPOSITORY to the repository's address, and links then lead to the release's tag there.
In any other build they become plain text, and pictures are left out.
"""

import os
import re
from pathlib import Path

from hatchling.metadata.plugin.interface import MetadataHookInterface

RELATIVE_LINK = re.compile(r"(?P<picture>!?)\[(?P<text>[^\]]*)\]\((?!\w+:)(?P<path>[^)]+)\)")


class LongDescription(MetadataHookInterface):
    def update(self, metadata):
        repository = os.environ.get("BOARDKIT_REPOSITORY")
        source = Path(self.root, "src/boardkit/__init__.py").read_text("utf-8")
        tag = "v" + re.search(r'__version__ = "(.+)"', source)[1]

        def rewritten(link):
            picture, text, path = link.groups()
            if not repository:
                return "" if picture else text
            return f"{picture}[{text}]({repository}/{'raw' if picture else 'blob'}/{tag}/{path})"

        readme = Path(self.root, "README.md").read_text("utf-8")
        text = RELATIVE_LINK.sub(rewritten, readme)
        metadata["readme"] = {"content-type": "text/markdown", "text": text}
