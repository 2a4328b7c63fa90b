# Each NAME.c is a libFuzzer target, built only by tests/fuzz/run. With --wrap, a target stands in
# for a function of the product.
linker_options = {
  'sources': ['--wrap=sb_isolate',
    '--defsym=counters=__start___sancov_cntrs', '--defsym=counters_end=__stop___sancov_cntrs'],
  'documents': ['--wrap=sb_child_start', '--wrap=sb_child_exchange', '--wrap=sb_child_part',
    '--wrap=sb_child_free'],
  'replies': ['--wrap=sb_socket_connect'],
}

if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  foreach source : run_command(find, '.', '-name', '*.c', check: true).stdout().split()
    name = source.replace('./', '').replace('.c', '')
    executable(name, source, dependencies: [support, server], link_with: cli_lib,
      link_args: ['-fsanitize=fuzzer', ','.join(['-Wl,--as-needed'] + linker_options.get(name, []))])
  endforeach
endif
