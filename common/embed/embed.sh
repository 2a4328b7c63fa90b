#!/bin/sh
# embed.sh XXD FILE: prints the file as a C array that is named after it.
set -e
echo "static const unsigned char $(basename "$2" | tr .- __)[] = {"
"$1" -i <"$2"
echo ', 0};'
