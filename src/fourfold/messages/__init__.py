"""Every sentence that users read, in English and Korean. One module per topic holds the sentences."""

from fourfold.messages.text import InputError, Language, Message, Text, Voice, listed, printable

__all__ = ["InputError", "Language", "Message", "Text", "Voice", "listed", "printable"]
