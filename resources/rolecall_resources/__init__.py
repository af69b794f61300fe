"""Rolecall's data: rule packs, sample campaigns and icons."""

from pathlib import Path

FOLDER = Path(__file__).parent
