# Each folder under pages/ adds its files to this list. pages/lab/play.js is served as
# /lab/play.js, and pages/lab/index.html as /lab.
page_files = []
subdir('pages')

server_sources += files('assets.c', 'snapshot.c')
server_sources += custom_target('assets.inc',
  input: page_files,
  output: 'assets.inc',
  command: [find_program('sh'), files('embed.sh'), '@INPUT@'],
  capture: true)
