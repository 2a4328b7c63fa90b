# Each NAME.c is a libFuzzer target, built only by tests/fuzz/run. A target may stand in for some
# functions of the product.
stand_ins = {
  'sources': ['sb_isolate'],
  'documents': ['sb_child_start', 'sb_child_exchange', 'sb_child_part', 'sb_child_free'],
  'replies': ['sb_socket_connect'],
}

if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  foreach source : run_command(find, '.', '-name', '*.c', check: true).stdout().split()
    name = source.replace('./', '').replace('.c', '')
    link_args = ['-fsanitize=fuzzer']
    foreach function : stand_ins.get(name, [])
      link_args += '-Wl,--wrap=' + function
    endforeach
    executable(name, source,
      dependencies: [support, server], link_with: cli_lib, link_args: link_args)
  endforeach
endif
