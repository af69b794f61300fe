"""The user's settings, which are the same for every library."""

from PySide6.QtCore import QSettings

from rolecall import folders


def user_settings() -> QSettings:
    """Returns the settings. All that this returns see one another's changes at once."""
    return QSettings(str(folders.settings_file()), QSettings.Format.IniFormat)
