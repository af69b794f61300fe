"""Turns a file's bytes into text."""

import codecs
import re

from rolecall.errors import RolecallError

MAX_BYTES = 20 * 1024 * 1024
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# What Windows, Excel and old Macs save in. Rarer encodings would only draw wrong guesses on short files.
_LIKELY_ENCODINGS = (
    *("utf-16-le", "utf-16-be", "cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "cp1253", "cp1254"),
    *("cp1255", "cp1256", "koi8-r", "cp932", "gb18030", "cp949", "big5hkscs"),
)
_GARBLED = re.compile(
    "\\ufffd|[a-z][À-ÖØ-ÞŠŽŸŒ]|[À-ÖØ-öø-ÿ]{4}|Ã[\\xa0-¿]|â€"
    "|[A-Za-z][\\u201a„ƒ\\u02c6\\u02dc‰‘¯¨¤¦¬±¶¥£][A-Za-z ,]|[£¥¯¤¦³¹¾][a-zà-ÿ]|[a-zà-ÿ]–[a-z]"
)
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


def decode(name: str, data: bytes) -> str:
    """Returns a file's text with plain line feeds, or raises RolecallError if it is not text."""
    return decode_with_guess(name, data)[0]


def decode_with_guess(name: str, data: bytes) -> tuple[str, str]:
    """Returns what `decode` does, and the name of the encoding if it is not Unicode and had to be guessed."""
    check_size(name, data)
    declared = next((encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)), "")
    encoding = declared or _detect_encoding(name, data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        cause = "is cut short or damaged" if declared else "is not a text file"
        raise RolecallError(f"{name} {cause}.") from None
    if "\0" in text or len(_CONTROL.findall(text)) > 2 + len(text) // 100:
        raise RolecallError(f"{name} is not a text file.")
    text = re.sub(r"\x1b\[[0-9;]{0,30}m", "", text)  # colours, from a terminal or a chat's code block
    text = re.sub("\r{1,2}\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    return text, "" if encoding.lower().startswith("utf") else encoding


def unfenced(text: str) -> str:
    """Removes the code fence that a chat or forum puts round text, without changing line numbers."""
    first, _, rest = text.partition("\n")
    if first.startswith("```") and rest.rstrip().endswith("```"):
        return "\n" + rest.rstrip().removesuffix("```")
    return text


def check_size(name: str, data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise RolecallError(f"{name} is over the limit of 20 MB for text and tables.")


def _detect_encoding(name: str, data: bytes) -> str:
    """Returns the encoding of data that has no byte order mark."""
    try:
        data.decode("utf-8")
        if b"\0" not in data:
            return "utf-8"
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data" and not data[: error.start].isascii():
            raise RolecallError(f"{name} is cut short, in the middle of a character.") from None
    if b"\0" not in data and _reads_well(data, "cp1252"):
        return "cp1252"  # by far the commonest, and a few accents give a guesser too little to go on
    import chardet

    ranked = chardet.detect_all(data, ignore_threshold=True, include_encodings=_LIKELY_ENCODINGS)
    guesses = [each["encoding"] for each in ranked if each["encoding"]]
    if not guesses:
        raise RolecallError(f"{name} is not a text file.")
    return next((each for each in guesses if _reads_well(data, each)), guesses[0])


def _reads_well(data: bytes, encoding: str) -> bool:
    return not garbled_word(data.decode(encoding, errors="replace"))


def garbled_word(text: str) -> str:
    """Returns the first word that looks as if it was decoded with the wrong encoding, or ""."""
    found = None if text.isascii() else _GARBLED.search(text)
    if not found:
        return ""
    before, after = text[max(0, found.start() - 20) : found.start()], text[found.start() :][:20]
    return re.split(r"[\s,;]", before)[-1] + re.split(r"[\s,;]", after)[0]
