"""Turkish casing: İ pairs with i, and I with ı."""


def lower(text: str) -> str:
    return text.replace("İ", "i").replace("I", "ı").lower()


def upper(text: str) -> str:
    return text.replace("i", "İ").upper()


def capitalize(text: str) -> str:
    return upper(text[:1]) + text[1:]
