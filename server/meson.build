# Each folder adds to these lists.
server_sources = files('daemon.c', 'registry.c')
server_deps = [common, dependency('libuv'), dependency('sqlite3'), dependency('threads')]
extensions = []

subdir('store')
subdir('ledger')
subdir('play')
subdir('contest')
subdir('classroom')
subdir('replay')
subdir('net')
subdir('http')
subdir('web')

extension_rows = ''
foreach name : extensions
  extension_rows += 'X(@0@)'.format(name)
endforeach
configure_file(output: 'extension_list.h', configuration: {'SB_EXTENSIONS': extension_rows + '/**/'})

# All but main.c, so that tests and fuzzers can link it too.
server_lib = static_library('server', server_sources, dependencies: server_deps)
server = declare_dependency(link_with: server_lib, dependencies: server_deps)

sibyld = executable('sibyld', 'main.c', dependencies: server, install: true)
