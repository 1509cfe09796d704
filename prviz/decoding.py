"""Bytes as text, for scenes and tables alike."""

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decoded(content: bytes) -> str:
    """A byte that fits no encoding stays as an escape, so that different labels stay different."""
    import chardet  # slow to start

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    return content.decode(found["encoding"] or "utf-8", errors="backslashreplace")
