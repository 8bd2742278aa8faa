"""Brings a result that an earlier release pickled up to date."""

from typing import Any


def migrated(state: dict[str, Any]) -> dict[str, Any]:
    """A config's result cannot be made again, and an older pickle of one holds only its whole page."""
    state = {"_title": [], **state}
    rendered: dict[str, bytes] = state["_rendered"]
    if "html-fragment" in rendered or "html" not in rendered:
        return state
    body = rendered["html"].partition(b"<body>\n")[2].rpartition(b"</body>")[0]
    body = body.replace(b"<h1>", b"<h3>").replace(b"</h1>", b"</h3>")
    body = body.replace(b"<svg ", b'<svg style="max-width: 100%; height: auto" ')
    return {**state, "_rendered": {**rendered, "html-fragment": body}}
