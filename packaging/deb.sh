#!/usr/bin/env bash
# Builds the Debian packages into build-deb, from a copy of the tree that has debian/ at its top.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n "s/^  version: '\(.*\)',/\1/p" meson.build)
maintainer="${DEBFULLNAME:-Sibyl} <${DEBEMAIL:-nobody@sibyl.invalid}>"
packages=$(sed -n 's/^build: *//p' .ci/packages | xargs | sed 's/ /, /g')

rm -rf build-deb
mkdir -p build-deb/source
cp -r client common docs packaging proto server meson.build meson_options.txt ./*.md \
    packaging/debian build-deb/source
cp LICENSE build-deb/source/debian/copyright
cd build-deb/source
sed -i "s|@MAINTAINER@|$maintainer|; s|@BUILD_PACKAGES@|$packages|" debian/control
cat >debian/changelog <<END
sibyl ($version) unstable; urgency=medium

  * See CHANGELOG.md.

 -- $maintainer  $(date -R)
END
dpkg-buildpackage --build=binary --no-sign >&2
ls "$(dirname "$PWD")"/*sibyl_*.deb
