#!/bin/sh
# Prints a row of the table in assets.c for each file under pages/.
set -eu
for file; do
    printf '{"/%s", %d, (const unsigned char[]){\n' "${file##*/web/pages/}" "$(wc -c <"$file")"
    xxd -i <"$file"
    echo '}},'
done
