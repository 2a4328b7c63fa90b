libsibyl = shared_library('sibyl', 'attempt.c', 'queries.c',
  dependencies: client,
  link_args: ['-Wl,--gc-sections',
              '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'],
  link_depends: 'exports.map',
  version: meson.project_version(), soversion: 0, install: true)
install_headers('sibyl.h')
import('pkgconfig').generate(name: 'sibyl', libraries: ['-L${libdir}', '-lsibyl'],
  description: 'Membership and equivalence queries, to a Sibyl server or in process')

# Built here so that it is compiled and linted with the rest.
executable('tree_learner', '../../../docs/examples/tree_learner.c', link_with: libsibyl,
  include_directories: '.')
