common_sources += files('bit_memory.c', 'cache.c', 'counter.c', 'local.c', 'trace_memory.c')
