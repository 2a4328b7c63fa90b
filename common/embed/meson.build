# Builds a file into a program. Add `embed.process('page.html')` to its sources, and in C
# `#include "page.html.inc"`. That defines `page_html`: its bytes, and then a NUL.
embed = generator(find_program('sh'),
  arguments: [meson.current_source_dir() / 'embed.sh', find_program('xxd').full_path(), '@INPUT@'],
  output: '@PLAINNAME@.inc',
  capture: true)
