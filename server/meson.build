# Each folder adds to these lists.
server_sources = files('daemon.c', 'registry.c')
server_deps = [common, dependency('libuv'), dependency('sqlite3'), dependency('threads')]

subdir('store')
subdir('ledger')
subdir('play')
subdir('contest')
subdir('classroom')
subdir('replay')
subdir('net')
subdir('http')
subdir('web')

# All but main.c, so that tests and fuzzers can link it too.
server_lib = static_library('server', server_sources, dependencies: server_deps)
server = declare_dependency(link_with: server_lib, dependencies: server_deps)

sibyld = executable('sibyld', 'main.c', dependencies: server, install: true)
