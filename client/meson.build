# Each folder adds to these lists.
client_sources = []
client_deps = [common]

subdir('import')
subdir('remote')
subdir('log')
subdir('program')
subdir('bench')
subdir('contest')

client_lib = static_library('client', client_sources, dependencies: client_deps)
client = declare_dependency(link_with: client_lib, dependencies: client_deps)

subdir('cli')

sibyl = executable('sibyl', cli_sources, dependencies: [client, cli_deps], install: true)
