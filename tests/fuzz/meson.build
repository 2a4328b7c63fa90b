# Each NAME.c is a libFuzzer target, built only by tests/fuzz/run.
if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  foreach source : run_command(find, '.', '-name', '*.c', check: true).stdout().split()
    executable(source.replace('./', '').replace('.c', ''), source,
      dependencies: [support, server], link_args: '-fsanitize=fuzzer')
  endforeach
endif
