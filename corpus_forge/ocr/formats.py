"""Which files are scans. Cheap to import."""

from pathlib import Path

from corpus_forge.text.files import files_under

SCAN_SUFFIXES = (".pdf", ".tif", ".tiff", ".png", ".jpg", ".jpeg", ".jp2", ".bmp", ".webp", ".pbm", ".pgm", ".ppm")


def scan_files(path: Path) -> list[Path]:
    """The file itself, or the PDFs and images under a folder in reading order."""
    return [file for file in files_under(path) if file == path or file.suffix.lower() in SCAN_SUFFIXES]


def is_scan(path: Path) -> bool:
    """A PDF, an image, or a folder in which these outnumber text files."""
    suffixes = [file.suffix.lower() for file in files_under(path)]
    return sum(suffix in SCAN_SUFFIXES for suffix in suffixes) > suffixes.count(".txt")
