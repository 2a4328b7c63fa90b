# Every unit/**/NAME_test.c is a cmocka program, and every support/*.c is linked into each.
find = find_program('find')
cmocka = dependency('cmocka')

support_sources = run_command(find, 'support', '-name', '*.c', check: true).stdout().split()
support_lib = static_library('support', support_sources, dependencies: [common, cmocka])
support = declare_dependency(link_with: support_lib, dependencies: [client, cmocka])

foreach source : run_command(find, 'unit', '-name', '*_test.c', check: true).stdout().split()
  name = source.replace('unit/', '').replace('_test.c', '').underscorify()
  deps = [support, source.startswith('unit/server/') ? get_variable('server', []) : []]
  libraries = source.startswith('unit/library/') ? [libsibyl] : []
  libraries += source.startswith('unit/cli/') ? [cli_lib] : []
  test(name, executable(name + '_test', source, dependencies: deps, link_with: libraries),
    workdir: meson.project_source_root(), timeout: 600)
endforeach

subdir('contract')
subdir('bench')
subdir('fuzz')
