# Builds a file into a program. Add `embed.process('page.html')` to its sources, and in C write
#
#     static const unsigned char page[] = {
#     #include "page.html.inc"
#         , 0};
embed = generator(find_program('sh'),
  arguments: ['-c', '"$0" -i <"$1"', find_program('xxd').full_path(), '@INPUT@'],
  output: '@PLAINNAME@.inc',
  capture: true)
