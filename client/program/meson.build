client_sources += files('batch.c', 'child.c', 'process_pool.c', 'process_tree.c',
  'line_buffer.c', 'program.c')
client_deps += dependency('yajl', include_type: 'system')
