# Each NAME.c is a libFuzzer target, built only by tests/fuzz/run. A target stands in for these
# functions (SB_FUZZ_WRAP).
wrapped = {
  'commands': ['getaddrinfo', 'glob64', 'sb_file_read', 'sb_source_load', 'sb_export', 'sb_generate'],
  'documents': ['sb_child_start', 'sb_child_exchange', 'sb_child_part', 'sb_child_free'],
  'replies': ['sb_socket_connect'],
  'sources': ['sb_isolate'],
}

if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  foreach source : run_command(find, '.', '-name', '*.c', check: true).stdout().split()
    name = source.replace('./', '').replace('.c', '')
    linker = ['-Wl,--as-needed', '--defsym=counters=__start___sancov_cntrs',
      '--defsym=counters_end=__stop___sancov_cntrs']
    foreach function : wrapped.get(name, [])
      linker += '--wrap=' + function
    endforeach
    executable(name, source, dependencies: [support, server, cli_deps], link_with: cli_lib,
      link_args: ['-fsanitize=fuzzer', ','.join(linker)])
  endforeach
endif
