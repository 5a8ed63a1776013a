"""The Moodle plugin, as the ZIP that Moodle installs."""

import io
import zipfile
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the plugin inside the package; a checkout has it in deploy.
_PLACES = _PACKAGE / "plugin", _PACKAGE.parent / "deploy" / "moodle" / "quizmark"


def plugin_zip() -> bytes:
    folder = next(place for place in _PLACES if place.is_dir())
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.mkdir("quizmark", 0o755)
        for path in sorted(folder.rglob("*")):
            archive.write(path, Path("quizmark", path.relative_to(folder)))
    return content.getvalue()
