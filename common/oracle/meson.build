common_sources += files(
  'bit_store.c', 'cache.c', 'counter.c', 'local.c', 'prefix_tree.c', 'trace_store.c')
