"""Turns a file's bytes into text."""

import codecs
import re

from rolecall.errors import RolecallError

MAX_BYTES = 20 * 1024 * 1024
# What Windows, Excel and old Macs save in, with what each is for. Rarer ones would only draw wrong guesses.
ENCODINGS = {
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


def decode(name: str, data: bytes) -> str:
    """Returns a file's text with plain line feeds, or raises RolecallError if it is not text."""
    return decode_with_guess(name, data)[0]


def decode_with_guess(name: str, data: bytes, chosen: str = "") -> tuple[str, str]:
    """Returns what `decode` does, and which of `ENCODINGS` it was read in, or "" for Unicode."""
    import chardet

    check_size(name, data)
    allowed = (*_UNICODE, *ENCODINGS)
    encoding = chosen or chardet.detect(data, include_encodings=allowed, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise RolecallError(f"{name} is not a text file.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        cause = f"is not in {ENCODINGS[chosen]}" if chosen else "is cut short or damaged"
        raise RolecallError(f"{name} {cause}.") from None
    if "\0" in text or len(_CONTROL.findall(text)) > 2 + len(text) // 100:
        raise RolecallError(f"{name} is not a text file.")
    text = re.sub(r"\x1b\[[0-9;]{0,30}m", "", text)  # colours, from a terminal or a chat's code block
    text = re.sub("\r{1,2}\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    codec = codecs.lookup(encoding).name
    return text, next((each for each in ENCODINGS if codecs.lookup(each).name == codec), "")


def unfenced(text: str) -> str:
    """Removes the code fence that a chat or forum puts round text, without changing line numbers."""
    first, _, rest = text.partition("\n")
    if first.startswith("```") and rest.rstrip().endswith("```"):
        return "\n" + rest.rstrip().removesuffix("```")
    return text


def check_size(name: str, data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise RolecallError(f"{name} is over the limit of 20 MB for text and tables.")
