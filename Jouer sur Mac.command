#!/bin/bash
# Double-click to start Yam.

stay_open() {
  printf '%s\n' "" "$@" "" "Appuyez sur Entrée pour fermer. / Press Return to close."
  read -r
  exit 1
}

is_suitable() {
  # Without the developer tools, Apple's python3 only offers to install them, and theirs is too old.
  if [ "$1" = /usr/bin/python3 ] && command -v xcode-select && ! xcode-select -p; then return 1; fi
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))'
} >/dev/null 2>&1

run="$(dirname "$0")/scripts/run"
[ -f "$run" ] || stay_open \
  "Ce fichier doit rester dans le dossier de Yam. Pour l’avoir sur le bureau, créez un alias." \
  "This file must stay in Yam's folder. To have it on the desktop, make an alias."

[ "$(uname)" = Darwin ] && PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"
# Python 3.13 comes first: it is the last for which an Intel Mac has Numba, and so the bots.
for name in python3.13 python3.12 python3.11 python3.14 python3; do
  if python=$(command -v "$name") && is_suitable "$python"; then
    "$python" "$run" "$@" && exit
    stay_open "Yam s’est arrêté. La raison est écrite plus haut." "Yam has stopped. The reason is given above."
  fi
done

stay_open \
  "Yam a besoin de Python 3.11 ou plus récent, qui est gratuit." \
  "  1. Téléchargez Python 3.13 sur https://www.python.org/downloads/macos/ et installez-le." \
  "  2. Double-cliquez de nouveau sur ce fichier." \
  "" \
  "Yam needs Python 3.11 or later, which is free." \
  "  1. Download Python 3.13 from https://www.python.org/downloads/macos/ and install it." \
  "  2. Double-click this file again."
