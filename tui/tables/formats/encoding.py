"""Which encoding a user's file is in."""

_RARE = frozenset({"IBM866", *(f"ISO-8859-{part}" for part in (2, 4, 5, 6, 7, 8, 13))})
"""Spreadsheets save in Windows' code pages, which these would often be taken for."""
_PYTHON_NAMES = {
    "UTF-16LE": "UTF-16", "UTF-16BE": "UTF-16", "windows-874": "cp874",
    "Shift_JIS": "cp932", "EUC-KR": "cp949", "GBK": "gb18030", "Big5": "cp950",
}  # fmt: skip
"""Where Python means less by a name than a browser does, or would keep the byte order mark."""


def encoding_of(data: bytes) -> str:
    """The verdict of Firefox's detector. chardet is swayed by a table's digits."""
    from turbohtml.detect import Detection, detect  # Our own files never need it.

    name = detect(data, Detection(excluded=_RARE)).encoding or "UTF-8"
    return _PYTHON_NAMES.get(name, name)
