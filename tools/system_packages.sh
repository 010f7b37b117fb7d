#!/bin/sh
# Installs the programs that are missing: Tesseract with Turkish, and with `test` also what the tests drive.
set -eu

debian='' homebrew=''
need() {
    debian="$debian $1"
    homebrew="$homebrew $2"
}

languages=$(tesseract --list-langs 2>/dev/null || true)
if ! echo "$languages" | grep -qx tur || ! echo "$languages" | grep -q 'Latin$'; then
    need 'tesseract-ocr tesseract-ocr-tur tesseract-ocr-script-latn' 'tesseract tesseract-lang'
fi
python3 -c 'import ensurepip' 2>/dev/null || need python3-venv python
if [ "${1:-}" = test ]; then
    command -v chromium >/dev/null || need chromium chromium
    command -v git >/dev/null || need git git
    fc-list 2>/dev/null | grep -q DejaVuSerif || need 'fontconfig fonts-dejavu-core' 'fontconfig font-dejavu'
fi

[ -n "$debian" ] || exit 0
if command -v apt-get >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $debian >/dev/null
elif command -v brew >/dev/null; then
    brew install $homebrew
else
    echo "Install your system's packages for these, then run make again:$debian" >&2
    exit 1
fi
