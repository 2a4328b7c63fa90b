# Each folder adds to these lists.
client_sources = []
client_deps = [common]

subdir('import')
subdir('remote')
subdir('log')
subdir('arguments')
subdir('program')
subdir('system')
subdir('bench')
subdir('grade')
subdir('contest')

# A section for each function lets libsibyl leave out those that only commands call.
client_lib = static_library('client', client_sources, dependencies: client_deps,
  c_args: '-ffunction-sections')
client = declare_dependency(link_with: client_lib, dependencies: client_deps)

subdir('cli')

cli_lib = static_library('cli', cli_sources, dependencies: [client, cli_deps])
sibyl = executable('sibyl', link_whole: cli_lib, dependencies: [client, cli_deps], install: true)

subdir('bindings/c')
